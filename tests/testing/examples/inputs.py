# ruff: noqa: F821
"""It prints each event. Its argument is the renderer."""


def settings():
    size(200, 200, P2D if "P2D" in pargs else JAVA2D)


def draw():
    background(255)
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
    note("exit", event)


def mouse_clicked(event):
    note("click", event, mouse_x, mouse_button, event.get_count())
