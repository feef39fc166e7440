"""Make the frames that nobody looks at cheap, since a marker plays thousands of them.

A call that sets a colour reaches py5 at once. But after background(), a call that paints or moves
the origin is only written down, because the next background() will probably cover it. If the
picture is needed after all, we go back to how that frame began, and make its calls again.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

import py5

from classroom.testing.sight import Notes, State

Call = tuple[str, tuple[Any, ...], dict[str, Any]]

UNCHANGING = Number, str, py5.Py5Image  # a layer or an array may have changed by the next frame
UNMADE = "a push_matrix() that was only written down"
MOST_PUSHES = 30  # Processing refuses more than 32, and must get the chance to say so


@dataclass
class Frame:
    start: State
    calls: list[Call] = field(default_factory=list)


class Pushed:
    """What push_matrix() returns, for `with push_matrix():`."""

    def __init__(self, sketch: Any):
        self.sketch = sketch

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.sketch.pop_matrix()


class Postponer:
    def __init__(self, notes: Notes, do: Callable[..., Any]):
        self.notes, self.do = notes, do
        self.tried: set[tuple[Any, ...]] = set()
        self.restart()

    def restart(self) -> None:
        self.is_on = self.takes_moves = True
        self.tried = {kind for kind in self.tried if kind[0] != "text"}  # it may make the font
        self.waiting: Frame | None = None  # the frame that has not been painted
        self.is_noted = False
        self.pushes: list[str] = []
        self.begin_frame()

    def end_frame(self) -> None:
        if self.pushes:  # a push with no pop: we could not go back to the start of the next frame
            self.catch_up(for_good=True)

    def begin_frame(self) -> None:
        self.frame = Frame(self.notes.state())
        self.last_fill: tuple[Any, ...] | None = None

    def takes(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> bool:
        """Write down a call that paints, if it can wait."""
        if not self.is_on or (self.waiting is not self.frame and name != "background"):
            self.catch_up()
            return False
        if (kind := (name, *map(type, args))) not in self.tried:
            if not all(isinstance(arg, UNCHANGING) for arg in args):
                self.catch_up()
                return False
            self.do(name, args, options)  # py5 sees each kind of call once, and can refuse it
            self.tried.add(kind)
        self.frame.calls.append((name, args, options))
        self.waiting, self.is_noted = self.frame, False
        return True

    def takes_move(self, name: str, args: tuple[Any, ...]) -> bool:
        """Write down a call that moves the origin, if it can wait."""
        if self.waiting is not self.frame or not self.takes_moves:
            return False
        if args:
            if (kind := (name, *map(type, args))) not in self.tried:
                if not all(isinstance(arg, Number) for arg in args):
                    return False
                self.do(name, args, {})
                self.tried.add(kind)
        elif name == "push_matrix" and len(self.pushes) < MOST_PUSHES:
            self.pushes.append(UNMADE)
        elif name == "pop_matrix" and self.pushes[-1:] == [UNMADE]:
            self.pushes.pop()
        else:
            if name == "push_matrix":
                self.make_moves()
            return False
        self.frame.calls.append((name, args, {}))
        return True

    def make_moves(self) -> None:
        """The sketch needs to know where its origin is, so no move waits any more in this game."""
        if self.takes_moves:
            self.takes_moves = False
            self.replay(paints=False)

    def repeats(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> bool:
        """Call this before a setting. It says whether that only chooses the same fill again."""
        is_plain_fill = name == "fill" and len(args) == 3 and type(args[0]) is int
        if is_plain_fill and self.last_fill == args:
            return True
        self.last_fill = args if is_plain_fill else None
        if name == "begin_camera":  # the moves after this one move the camera, which stays moved
            self.make_moves()
        if name[:3] == "pop" and self.pushes[-1:] != ["push" + name[3:]]:
            self.catch_up(for_good=True)
        return False

    def after_setting(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> None:
        if self.is_on:
            self.frame.calls.append((name, args, options))
            if name[:4] == "push":
                self.pushes.append(name)
            elif name[:3] == "pop":
                self.pushes.pop()

    def catch_up(self, for_good: bool = False) -> None:
        """Paint what is waiting. With `for_good`, paint everything at once from now on."""
        self.replay(paints=True)
        self.waiting = None
        if for_good:
            self.is_on, self.pushes = False, []

    def paint_only(self) -> None:
        """Notes are slow to take. So the frame goes on waiting, in case they are wanted."""
        self.notes.takes_shapes = False
        self.replay(paints=True)
        self.notes.takes_shapes = True

    def take_notes(self) -> None:
        if not self.is_noted:
            self.replay(paints=False)
            self.is_noted = True

    def replay(self, paints: bool) -> None:
        """Making all the calls again leaves py5 as it was."""
        if self.waiting is None:
            return
        for push in reversed(self.pushes):
            if push != UNMADE:
                self.do("pop" + push[4:], (), {})
        self.pushes = ["push_matrix" if push == UNMADE else push for push in self.pushes]
        for frame in [self.frame] if self.waiting is self.frame else [self.waiting, self.frame]:
            self.notes.go_back_to(frame.start)
            self.notes.begin_frame()
            for call in frame.calls:
                if frame is self.waiting or call[0] not in self.notes.SHAPES:
                    self.do(*call, paints)
