"""A job for the runner: play a sketch as the marker does, and send back its pictures."""

import pickle

from classroom.running import inside
from classroom.testing.playing import Play, window_for


def pictures(file, frames):
    window = window_for(file, [], 0, postpones=True)

    def job():
        play = Play(window)
        window.start()
        play.frames(frames)
        seen = {"marker": play.pixels()}
        play.restart()
        play.frames(frames)
        seen["restarted"] = play.pixels()
        play.restart()
        for _ in range(frames):
            assert play.drawn
            play.frames()
        seen["watched"] = play.pixels()
        window.canvas.postponer.restart = lambda: None
        window.canvas.postponer.catch_up(for_good=True)
        play.restart()
        play.frames(frames)
        seen["test"] = play.pixels()  # in which nothing is postponed
        inside.send(pickle.dumps(seen))

    window.load(1)
    window.open(job)
