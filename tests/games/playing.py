"""Start a game from its real sketch file, with a stand-in for py5, and play it by key names."""

import sys
from pathlib import Path
from unittest import mock

from sketches.common.play import inputs
from sketches.common.play.game import STEP
from sketches.common.play.inputs import buttons_of, menu_of
from tests.games.fake_py5 import in_place_of_py5, py5

SKETCHES = Path(__file__).resolve().parents[2] / "sketches"
GAMES = ["collectibles", "keymaster", "quest"]  # a student's own sketch may stand beside them


def sketch_file(game):
    return SKETCHES / game / f"{game}.py"


def load_sketch(game, *options):
    """The globals of the sketch file, as they are after its setup()."""
    path = sketch_file(game)
    names = {"__file__": str(path), "__name__": game}
    with (
        mock.patch.object(sys, "argv", [str(path), *options]),
        mock.patch.object(sys, "path", list(sys.path)),
        in_place_of_py5(),
    ):
        exec(compile(path.read_text(encoding="utf-8"), path, "exec"), names)
    names["setup"]()
    names["session"].sketch = names
    return names


def start(game, *options):
    return load_sketch(game, "seed=1", *options)["session"]


def advance(session, seconds):
    """Play one frame that took this long, as the sketch's draw() does."""
    for controls in session.steps_due(seconds):
        session.game.step(controls)


def drawn(session):
    """The marks that the sketch's draw() makes, in a frame in which no time passes."""
    session.events.clear()  # there is no Java to play them
    with mock.patch.object(session.clock, "tick", return_value=0):
        session.sketch["draw"]()
    return list(py5.marks)


def written(session):
    return [
        mark.args[0]
        for mark in drawn(session)
        if mark.call == "image" and isinstance(mark.args[0], str)
    ]


def placed(session, shape):
    """A mark for each time that this shape is drawn."""
    return [mark for mark in drawn(session) if mark.call == "shape" and mark.args[0] is shape]


def press(session, key):
    inputs.press_key(session, key, key, key)


def release(session, key):
    inputs.release_key(session, key)


def close(session):
    session.mode.before_leaving()


def wait(session, seconds):
    """Let time pass, and return the events of that time."""
    for _ in range(round(seconds / STEP)):
        advance(session, STEP)
    events = list(session.events)
    session.events.clear()
    return events


def hold(session, keys, seconds):
    for key in keys.split():
        press(session, key)
    events = wait(session, seconds)
    for key in keys.split():
        release(session, key)
    return events


def tap(session, *keys):
    return [event for key in keys for event in hold(session, key, STEP)]


def click(session, label):
    menu = menu_of(session)
    buttons = menu.buttons if menu else buttons_of(session)
    (button,) = [each for each in buttons if each.label.startswith(label)]
    inputs.click(session, *button.box.centre)


def play_until(session, done, seconds):
    """Play until done() is true, for at most this much game time, and say whether it came true."""
    for _ in range(round(seconds / STEP)):
        if done():
            break
        advance(session, STEP)
        session.events.clear()
    return bool(done())


def messages(events):
    return [event.message for event in events if event.message]


def sounds(events):
    return [event.sound for event in events]


def stand(session, spot):
    """Set the scene by putting the hero somewhere, and play one step."""
    session.game.player.posx, session.game.player.posy = spot
    return wait(session, STEP)
