"""A keyboard and a mouse. Their events go through Processing's own code, as real ones do.

The keyboard is an American one. OpenGL's windows report some keys differently from Java's own.
"""

from collections.abc import Callable
from typing import Any

from jpype import JChar, JClass

from classroom.running.advice import WrongCallError

CODED, ESCAPE = "\uffff", "\x1b"
NAMED_KEYS = {  # each one's `key`, its `key_code`, and the code of OpenGL's own event
    "left": (CODED, 37, 149),
    "up": (CODED, 38, 150),
    "right": (CODED, 39, 151),
    "down": (CODED, 40, 152),
    "shift": (CODED, 16, 15),
    "control": (CODED, 17, 17),
    "alt": (CODED, 18, 18),
    "space": (" ", 32, 32),
    "enter": ("\n", 10, 13),
    "tab": ("\t", 9, 9),
    "backspace": ("\b", 8, 8),
    "delete": ("\x7f", 127, 147),
    "escape": (ESCAPE, 27, 27),
}
MODIFIERS = {"shift": 1, "control": 2, "alt": 8}  # Java's own events have these 64 times as large
SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
UNSHIFTED = {upper: lower for lower, upper in SHIFTED.items()}
JAVA_CODES = {"'": 222, "`": 192}
PRESS, RELEASE, TYPE = 1, 2, 3  # Processing's numbers for what a key or a button does
CLICK, DRAG, MOVE, ENTER, EXIT, WHEEL = 3, 4, 5, 6, 7, 8
BUTTONS = {"left": 37, "middle": 3, "right": 39}
REPEAT_AFTER, REPEAT_EVERY, DOUBLE_CLICK = 0.5, 0.03, 0.3  # seconds, as on most computers


class KeysAndMouse:
    def __init__(self, applet: Any, send: Callable[[Any], None], now: Callable[[], float]):
        self.applet, self.send, self.now = applet, send, now
        self.source = None  # what Java's own events say that they come from
        self.held: list[str] = []
        self.intercepts_escape = False  # for the key that is being handled
        applet.focused = True
        self.restart()

    def restart(self) -> None:
        """Call this while the sketch has no hooks."""
        self.buttons: list[int] = []  # those that are down
        self.next_repeat: float | None = None
        self.place: tuple[int, int] | None = None  # until the mouse first moves
        self.last_press: tuple[object, float] = None, 0  # its button and place, and its time
        self.clicks, self.last_mouse, self.is_inside, self.held = 0, (0, 0), False, []
        if self.applet.g:
            self.applet.focusLost()  # which lets go of every key
            self.send_mouse(RELEASE)
            self.send_mouse(MOVE)
            self.applet.key, self.applet.keyCode, self.applet.firstMouse = JChar(0), 0, True

    def begin_frame(self) -> None:
        self.applet.pmouseX, self.applet.pmouseY = self.last_mouse
        self.last_mouse = self.applet.mouseX, self.applet.mouseY

    def press(self, name: str) -> None:
        name = checked_key(name)
        self.held = [*(other for other in self.held if other != name), name]
        self.next_repeat = self.now() + REPEAT_AFTER
        self.send_key(PRESS, name)

    def release(self, name: str) -> None:
        name = checked_key(name)
        if self.held[-1:] == [name]:
            self.next_repeat = None
        self.held = [other for other in self.held if other != name]
        self.send_key(RELEASE, name)

    def repeat(self) -> None:
        """The key that was pressed last is pressed again and again while it is held."""
        if self.next_repeat is not None and self.now() >= self.next_repeat:
            self.next_repeat = self.now() + REPEAT_EVERY
            # Only OpenGL windows say that it is a repeat, and Processing then leaves it out.
            self.send_key(PRESS, self.held[-1], is_repeat=bool(self.applet.g.isGL()))

    @property
    def modifiers(self) -> int:
        return sum(MODIFIERS.get(name, 0) for name in self.held)

    def send_key(self, action: int, name: str, is_repeat: bool = False) -> None:
        is_gl, modifiers = bool(self.applet.g.isGL()), self.modifiers
        if len(name) == 1 and (name.isupper() or name in UNSHIFTED):
            modifiers |= MODIFIERS["shift"]
        if is_gl:  # which counts a modifier as down even as it comes up
            modifiers |= MODIFIERS.get(name, 0)
        key, code, own_code = key_and_codes(name, modifiers, is_gl)
        if is_gl:
            event = JClass("com.jogamp.newt.event.KeyEvent")
            own = event.create(299 + action, name, 0, modifiers, own_code, own_code, JChar(key))
        else:
            self.source = self.source or JClass("java.awt.Canvas")()
            event = JClass("java.awt.event.KeyEvent")
            own = event(self.source, 400 + action, 0, 64 * modifiers, code, JChar(key))
        event = JClass("processing.event.KeyEvent")
        self.applet.key, self.intercepts_escape = JChar(key), False
        self.applet.interceptEscape()  # or Processing would end the whole process
        self.send(event(own, 0, action, modifiers, JChar(key), code, is_repeat))
        if action == PRESS and key == ESCAPE:
            self.exit()
        self.intercepts_escape = False
        if action == PRESS and key != CODED and (key.isprintable() or not is_gl):
            # This is why key_code is 0 by the next draw().
            self.send(event(own, 0, TYPE, modifiers, JChar(key), 0, is_repeat))

    def intercept_escape(self) -> None:
        self.intercepts_escape = self.applet.key == ESCAPE

    def exit(self) -> None:
        self.applet.finished |= not self.intercepts_escape

    def move_mouse(self, x: float, y: float) -> None:
        if self.place == (place := (round(x), round(y))):
            return
        if self.place is None:
            self.last_mouse = place
        self.place = place
        if self.is_inside != (0 <= x < self.applet.width and 0 <= y < self.applet.height):
            self.is_inside, is_first = not self.is_inside, self.applet.firstMouse
            self.send_mouse(ENTER if self.is_inside else EXIT)
            self.applet.firstMouse = is_first
        self.send_mouse(DRAG if self.buttons else MOVE, *self.buttons[:1])

    def press_button(self, name: str) -> None:
        button, (last, when) = checked_button(name), self.last_press
        is_again = last == (button, self.place) and self.now() - when < DOUBLE_CLICK
        self.clicks = self.clicks + 1 if is_again else 1
        self.last_press = (button, self.place), self.now()
        self.buttons = [*(other for other in self.buttons if other != button), button]
        self.send_mouse(PRESS, button, self.clicks)

    def release_button(self, name: str) -> None:
        if (button := checked_button(name)) in self.buttons:
            self.buttons.remove(button)
            self.send_mouse(RELEASE, button, self.clicks)
            if self.last_press[0] == (button, self.place):
                self.send_mouse(CLICK, button, self.clicks)

    def scroll(self, notches: int) -> None:
        self.send_mouse(WHEEL, 0, notches)

    def send_mouse(self, action: int, button: int = 0, count: int = 0) -> None:
        event, (x, y) = JClass("processing.event.MouseEvent"), self.place or (0, 0)
        self.send(event(None, 0, action, self.modifiers, x, y, button, count))


def checked_button(name: str) -> int:
    if name not in BUTTONS:
        raise WrongCallError(f"There is no button {name!r}: choose from {', '.join(BUTTONS)}.")
    return BUTTONS[name]


def checked_key(name: str) -> str:
    if isinstance(name, str) and len(name) == 1:
        return name
    if str(name).lower() not in NAMED_KEYS:
        raise WrongCallError(
            f"There is no key called {name!r}: give one letter, or one of {', '.join(NAMED_KEYS)}."
        )
    return name.lower()


def key_and_codes(name: str, modifiers: int, is_gl: bool) -> tuple[str, int, int]:
    if name in NAMED_KEYS:
        key, code, own_code = NAMED_KEYS[name]
        return key, own_code if is_gl and name == "delete" else code, own_code
    plain = UNSHIFTED.get(name, name.upper()[0])  # as it is printed on the key
    key = SHIFTED.get(plain, plain) if modifiers & MODIFIERS["shift"] else name
    if modifiers & MODIFIERS["control"] and "A" <= plain <= "Z":
        key = CODED if is_gl else chr(ord(plain) - ord("A") + 1)
    return key, ord(plain) if is_gl else JAVA_CODES.get(plain, ord(plain)), ord(plain)
