# ruff: noqa: F821
"""It prints each event. Its argument is the renderer.

The circle turns green when the sketch has the keyboard, and blue when the mouse has left.
"""

has_left = False


def settings():
    size(200, 200, P2D if "P2D" in pargs else JAVA2D)


def draw():
    background(255)
    fill("#0000FF" if has_left else "#00FF00" if focused else "#FF0000")
    circle(100, 100, 150)


def note(what, event, *values):
    print("EVENT", what, *values, event.is_shift_down(), event.is_control_down(), flush=True)


def key_pressed(event):
    note("press", event, ord(key), key_code, event.get_native().getKeyCode())


def key_typed(event):
    note("type", event, ord(key), key_code)


def key_released(event):
    note("release", event, ord(key), key_code)


def mouse_entered(event):
    note("enter", event)


def mouse_exited(event):
    global has_left
    note("exit", event)
    has_left = True


def mouse_clicked(event):
    note("click", event, mouse_x, mouse_button, event.get_count())
