"""Stepping back in time. The history is kept in memory, not in a file.

The same controls always make the same game. So it is enough to keep a copy of the game every
few seconds, with the controls since then: any moment between can be played again.
"""

from collections import deque
from copy import deepcopy

from sketches.common.play.game import Controls, Game

CHAPTER_STEPS = 180  # three seconds
CHAPTERS = 6  # so the last 15 to 18 seconds are kept


class History:
    """After changing a game in any way except step(), call forget()."""

    def __init__(self) -> None:
        self.chapters: deque[tuple[Game, list[Controls]]] = deque(maxlen=CHAPTERS)
        self.undone: list[Controls] = []  # the steps that were taken back, the earliest last

    def record(self, game: Game, controls: Controls) -> None:
        """Call this just before game.step(controls)."""
        if not self.chapters or len(self.chapters[-1][1]) == CHAPTER_STEPS:
            self.chapters.append((deepcopy(game), []))
        self.chapters[-1][1].append(controls)

    def forget(self) -> None:
        self.chapters.clear()
        self.undone.clear()

    def go_back(self, steps: int) -> Game:
        """The game as it was so many steps ago, or at the earliest moment that is kept."""
        for _ in range(steps):
            if not self.chapters[-1][1] and len(self.chapters) > 1:
                self.chapters.pop()
            if self.chapters[-1][1]:
                self.undone.append(self.chapters[-1][1].pop())
        beginning, all_controls = self.chapters[-1]
        game = deepcopy(beginning)
        for controls in all_controls:
            game.step(controls)
        return game
