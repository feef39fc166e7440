"""Which key a py5 key event is about, on any keyboard layout and in both renderers.

A key's character can change while it is down: "d" is released as "D" after Shift, and as a control
character after Ctrl. So a release is matched to its press by a number, the key's identity.
"""

import re
import sys

import py5
from py5 import Py5KeyEvent

CODED = "\uffff"  # Processing's character for a key that types nothing
ARROW_CODES = {37: "left", 38: "up", 39: "right", 40: "down"}
NAMED_KEYS = {9: "tab", 10: "enter", 27: "escape", 32: "space"}

# A scan code says where a key is on the keyboard, whatever is printed on it.
US_ROWS = {16: "qwertyuiop", 30: "asdfghjkl;", 44: "zxcvbnm,./"}  # by the scan code of the first
US_KEYS = {first + i: name for first, row in US_ROWS.items() for i, name in enumerate(row)}
KEY_CODES = {ord(name.upper()): name for name in US_KEYS.values()}

# In P3D, Shift and Num Lock turn the number pad's 4, 8, 6, 2 and point into the arrows and Delete.
NUMBER_PAD_TWINS = {132: 149, 136: 150, 134: 151, 130: 152, 138: 147, 127: 147}


def press_of(event: Py5KeyEvent) -> tuple[int, str, str]:
    """The key's identity, its name, and the name of the key in that place on a US keyboard.

    Both names are "" for a key that the game should ignore.
    """
    character, code = event.get_key(), event.get_key_code()
    if character == "\x1b":  # Esc, or Ctrl+[
        py5.intercept_escape()  # or Processing would quit
    identity = identity_of(event)
    if is_shortcut(event):
        return identity, "", ""
    if code in NAMED_KEYS:
        return identity, NAMED_KEYS[code], NAMED_KEYS[code]
    if character == CODED and code in ARROW_CODES:  # in P3D some keys that type share these codes
        return identity, ARROW_CODES[code], ARROW_CODES[code]

    # P3D gives no scan codes, but on Windows and macOS its key codes are places on a US keyboard.
    by_code = KEY_CODES.get(code, "")
    place = US_KEYS.get(scan_code(event), by_code)
    typed = character.lower() if character.isprintable() else ""
    if typed in ("<", ">") and by_code in (",", "."):  # Shift is down on a US keyboard
        name = by_code
    elif typed and typed.isascii():
        name = typed
    else:  # Ctrl is down, or the alphabet is not Latin
        name = by_code or place or typed
    return identity, name, place or name


def release_of(event: Py5KeyEvent) -> int | None:
    """The key's identity, or None if it is still down: in P3D a held key keeps sending releases."""
    return None if event.is_auto_repeat() else identity_of(event)


def is_shortcut(event: Py5KeyEvent) -> bool:
    """Alt+Tab and the like are not for the game. But Windows reports AltGr as Ctrl and Alt."""
    typed_with_alt_gr = event.is_control_down() and event.get_key().isprintable()
    return event.is_meta_down() or (event.is_alt_down() and not typed_with_alt_gr)


def identity_of(event: Py5KeyEvent) -> int:
    if scan := scan_code(event):  # best, as JAVA2D gives every Russian letter the key code 0
        return -scan  # negative, so that it is no other key's key code
    # Processing gives ' and Right one code in P3D. The event that it was made from does not.
    native = event.get_native()  # None if a program made the event
    code = int(native.getKeyCode()) if native else event.get_key_code()
    return NUMBER_PAD_TWINS.get(code, code)


def scan_code(event: Py5KeyEvent) -> int:
    """The key's scan code in JAVA2D on Linux and Windows, and otherwise 0.

    Java has no method for it, and shows it only when the event is printed.
    """
    field, offset = ("rawCode", 8) if sys.platform == "linux" else ("scancode", 0)
    found = re.search(rf"{field}=([1-9]\d*)", str(event.get_native()))
    return int(found[1]) - offset if found else 0
