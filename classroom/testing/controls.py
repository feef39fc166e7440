"""A keyboard and a mouse. Their events go through Processing's own code, as real ones do."""

from typing import Any

from jpype import JChar, JClass

from classroom.running.advice import WrongCallError
from classroom.testing.surface import APPLET, private_method

CODED = "\uffff"
NAMED_KEYS = {  # each one's `key` and `key_code`
    "left": (CODED, 37),
    "up": (CODED, 38),
    "right": (CODED, 39),
    "down": (CODED, 40),
    "shift": (CODED, 16),
    "control": (CODED, 17),
    "alt": (CODED, 18),
    "space": (" ", 32),
    "enter": ("\n", 10),
    "tab": ("\t", 9),
    "backspace": ("\b", 8),
    "delete": ("\x7f", 127),
    "escape": ("\x1b", 27),
}
PRESS, RELEASE, TYPE = 1, 2, 3  # Processing's numbers for what a key or a button does
CLICK, DRAG, MOVE, WHEEL = 3, 4, 5, 8
BUTTONS = {"left": 37, "right": 39, "middle": 3}
REPEAT_AFTER, REPEAT_EVERY = 0.5, 0.03  # seconds, as on most keyboards


class KeysAndMouse:
    def __init__(self, applet: Any):
        self.applet = applet
        self.key_event = JClass("processing.event.KeyEvent")
        self.mouse_event = JClass("processing.event.MouseEvent")
        self.handle_key = private_method(APPLET, "handleKeyEvent", self.key_event)
        self.handle_mouse = private_method(APPLET, "handleMouseEvent", self.mouse_event)
        self.held: list[str] = []
        self.next_repeat: float | None = None
        self.button = 0  # the one that is down
        self.last_mouse = 0, 0
        self.intercepts_escape = False  # for the key that is being handled
        applet.focused = True

    def restart(self) -> None:
        for name in self.held:
            self.release(name)
        self.send_mouse(RELEASE, 0, 0)
        self.send_mouse(MOVE, 0, 0)
        self.applet.key, self.applet.keyCode, self.applet.firstMouse = JChar(0), 0, True
        self.button, self.last_mouse = 0, (0, 0)

    def begin_frame(self) -> None:
        self.applet.pmouseX, self.applet.pmouseY = self.last_mouse
        self.last_mouse = self.applet.mouseX, self.applet.mouseY

    def press(self, name: str, now: float) -> None:
        self.send_press(name)
        self.held = [*(other for other in self.held if other != name), name]
        self.next_repeat = now + REPEAT_AFTER

    def release(self, name: str) -> None:
        if self.held[-1:] == [name]:
            self.next_repeat = None
        self.held = [other for other in self.held if other != name]
        self.send_key(RELEASE, *key_and_code(name))

    def repeat(self, now: float) -> None:
        """The key that was pressed last is pressed again and again while it is held."""
        if self.next_repeat is not None and now >= self.next_repeat:
            self.next_repeat = now + REPEAT_EVERY
            # Only OpenGL windows say that it is a repeat, and Processing then leaves it out.
            self.send_press(self.held[-1], is_repeat=bool(self.applet.g.isGL()))

    def send_press(self, name: str, is_repeat: bool = False) -> None:
        key, code = key_and_code(name)
        self.send_key(PRESS, key, code, is_repeat)
        if key != CODED and (key.isprintable() or not self.applet.g.isGL()):
            self.send_key(TYPE, key, 0, is_repeat)  # this is why key_code is 0 by the next draw()

    def send_key(self, action: int, key: str, code: int, is_repeat: bool = False) -> None:
        event = self.key_event(None, 0, action, 0, JChar(key), code, is_repeat)
        self.applet.key = JChar(key)
        self.applet.interceptEscape()  # or Processing would end the whole process
        self.handle_key.invoke(self.applet, event)
        if action == PRESS and key == NAMED_KEYS["escape"][0]:
            self.exit()
        self.intercepts_escape = False

    def intercept_escape(self) -> None:
        self.intercepts_escape = self.applet.key == NAMED_KEYS["escape"][0]

    def exit(self) -> None:
        self.applet.finished |= not self.intercepts_escape

    def move_mouse(self, x: float, y: float) -> None:
        if self.applet.firstMouse:
            self.last_mouse = round(x), round(y)
        self.send_mouse(DRAG if self.button else MOVE, x, y)

    def press_button(self, name: str) -> None:
        if name not in BUTTONS:
            raise WrongCallError(f"There is no button {name!r}: choose from {', '.join(BUTTONS)}.")
        self.button, self.pressed_at = BUTTONS[name], (self.applet.mouseX, self.applet.mouseY)
        self.send_mouse(PRESS, *self.pressed_at)

    def release_button(self) -> None:
        place = self.applet.mouseX, self.applet.mouseY
        self.send_mouse(RELEASE, *place)
        if place == self.pressed_at:
            self.send_mouse(CLICK, *place)
        self.button = 0

    def scroll(self, notches: int) -> None:
        self.send_mouse(WHEEL, self.applet.mouseX, self.applet.mouseY, notches)

    def send_mouse(self, action: int, x: float, y: float, count: int = 1) -> None:
        event = self.mouse_event(None, 0, action, 0, round(x), round(y), self.button, count)
        self.handle_mouse.invoke(self.applet, event)


def key_and_code(name: str) -> tuple[str, int]:
    if isinstance(name, str) and len(name) == 1:
        return name, ord(name.upper()[0])
    if str(name).lower() not in NAMED_KEYS:
        raise WrongCallError(
            f"There is no key called {name!r}: give one letter, or one of {', '.join(NAMED_KEYS)}."
        )
    return NAMED_KEYS[name.lower()]
