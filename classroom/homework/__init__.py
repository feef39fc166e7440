'''Read an assignment's folder, mark an answer to it, hand it out, and mark a class.

These names are what a teacher's checks.py imports. See docs/assignments.md.

    @step("The paddle")
    def moves_right(play):
        """The right arrow moves the paddle to the right."""
        before = play["paddle_x"]
        play.hold("right", frames=10)
        expect(play["paddle_x"] > before, "I held the right arrow, but paddle_x did not grow.")
'''

from classroom.homework.tools import expect, expect_names, film, picture, step
from classroom.running.advice import WrongAnswerError

__all__ = ["WrongAnswerError", "expect", "expect_names", "film", "picture", "step"]
