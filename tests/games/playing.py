"""Start a game from its real sketch file, with a stand-in for py5, and play it by key names."""

import sys
from pathlib import Path
from unittest import mock

from sketches.common.game import STEP

SKETCHES = Path(__file__).resolve().parents[2] / "sketches"
GAMES = sorted(path.stem for path in SKETCHES.glob("*/*.py") if path.stem == path.parent.name)


def sketch_file(game):
    return SKETCHES / game / f"{game}.py"


def load_sketch(game, *options):
    """The globals of the sketch file, as they are just before py5 would open the window."""
    path = sketch_file(game)
    names = {"__file__": str(path), "__name__": game}
    with (
        mock.patch.object(sys, "argv", [str(path), *options]),
        mock.patch.object(sys, "path", list(sys.path)),
    ):
        sys.modules["py5"] = mock.MagicMock()
        try:
            exec(compile(path.read_text(encoding="utf-8"), path, "exec"), names)
        finally:
            del sys.modules["py5"]
    return names


def start(game, *options):
    return load_sketch(game, "seed=1", *options)["session"]


def wait(session, seconds):
    """Let time pass, and return the events of that time."""
    for _ in range(round(seconds / STEP)):
        session.advance(STEP)
    events = list(session.events)
    session.events.clear()
    return events


def hold(session, keys, seconds):
    for key in keys.split():
        session.press(key)
    events = wait(session, seconds)
    for key in keys.split():
        session.release(key)
    return events


def tap(session, *keys):
    return [event for key in keys for event in hold(session, key, STEP)]


def click(session, label):
    menu = session.menu()
    buttons = menu.buttons if menu else session.hud_buttons()
    (button,) = [each for each in buttons if each.label.startswith(label)]
    session.click(*button.box.centre)


def play_until(session, done, seconds):
    """Play until done() is true, for at most this much game time, and say whether it came true."""
    for _ in range(round(seconds / STEP)):
        if done():
            break
        session.advance(STEP)
        session.events.clear()
    return bool(done())


def messages(events):
    return [event.message for event in events if event.message]


def sounds(events):
    return [event.sound for event in events]


def written(pen):
    return [call.args[0] for call in pen.method_calls if call[0] in ("text", "label")]


def stand(session, spot):
    """Set the scene by putting the hero somewhere, and play one step."""
    session.game.player.posx, session.game.player.posy = spot
    return wait(session, STEP)
