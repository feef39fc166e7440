"""A picture in a notebook, beside its controls and its play buttons. It needs ipywidgets."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

from lib.drawing import Drawing

Arguments = dict[str, tuple[Any, Any, Any]]  # for each one: its first value, choices and value now

CONTROL_WIDTH = "360px"
PICTURE_HEIGHT = "calc(100vh - 160px)"  # at most: the browser's page, less JupyterLab's own bars
AFTER_A_RESTART = (
    "To get the controls back, click this cell and choose "
    "<b>Run &gt; Run All Above Selected Cell</b>. Then press Shift+Enter."
)
# JupyterLab marks widgets as disconnected when their kernel has gone.
STYLE = """
.out-of-date { opacity: 0.25 }
.after-a-restart { display: none }
.jupyter-widgets-disconnected .after-a-restart { display: block }
"""


class Player:
    """`redraw` makes new frames from the values of the controls."""

    def __init__(
        self,
        frames: Sequence[Drawing],
        milliseconds: float,
        arguments: Arguments,
        redraw: Callable[..., Sequence[Drawing]],
    ) -> None:
        self.frames, self.redraw = frames, redraw
        self.controls = {name: self.make_control(name, *arguments[name]) for name in arguments}
        self.message = widgets.HTML(layout={"width": CONTROL_WIDTH})
        self.image = widgets.Image(layout={"max_width": "100%", "max_height": PICTURE_HEIGHT})
        self.play = widgets.Play(min=1, interval=milliseconds)
        self.slider = widgets.IntSlider(min=1, description="frame", layout={"width": CONTROL_WIDTH})
        self.slider.observe(self.show_frame, "value")
        widgets.jslink((self.play, "value"), (self.slider, "value"))
        back, forward = self.make_button("backward", -1), self.make_button("forward", 1)
        self.buttons = widgets.VBox([self.slider, widgets.HBox([self.play, back, forward])])
        self.load(frames)
        # The browser ignores an order to play until it shows the buttons, so wait for that.
        self.image._view_count = 0
        self.image.observe(self.start_playing, "_view_count")

    def display(self, hide: str) -> None:
        """Put the widgets under the cell. While they are there, the HTML class `hide` is hidden."""
        style = f"<style>{STYLE} .{hide} {{ display: none }}</style>"
        advice = f'<p class="after-a-restart">{AFTER_A_RESTART}</p>'
        note = widgets.HTML(style + advice, layout={"width": CONTROL_WIDTH})
        controls = widgets.VBox([*self.controls.values(), self.buttons, self.message, note])
        side_by_side = {"flex_flow": "row wrap", "align_items": "flex-start"}
        box = widgets.HBox([controls, self.image], layout=side_by_side)
        words = {"text/plain": "Run this cell in JupyterLab to get its controls."}
        publish_display_data(box._repr_mimebundle_() | words)

    def make_control(
        self, name: str, first: object, choices: object, now: object
    ) -> widgets.Widget:
        control = widgets.interactive.widget_from_abbrev(choices, first)
        if control is None or control.value != first:
            raise ValueError(f"{name} starts as {first!r}: give a range or a list that has it")
        control.description, control.continuous_update, control.value = name, False, now
        control.layout.width = CONTROL_WIDTH
        control.observe(self.control_changed, "value")
        return control

    def make_button(self, way: str, steps: int) -> widgets.Button:
        def take_step(_: object) -> None:
            self.play.playing = False
            self.slider.value += steps

        tooltip = f"One step {way}"
        button = widgets.Button(icon=f"step-{way}", tooltip=tooltip, layout={"width": "44px"})
        button.on_click(take_step)
        return button

    def control_changed(self, _: object) -> None:
        self.play.playing, self.frames = False, []
        self.message.value = "<b>Drawing...</b>"
        self.image.add_class("out-of-date")
        values = {name: control.value for name, control in self.controls.items()}
        try:
            self.load(self.redraw(**values))
            self.start_playing()
        except Exception as error:  # noqa: BLE001 (JupyterLab would hide it in its log)
            self.buttons.layout.display = "none"
            self.show_problem(error)

    def show_problem(self, error: Exception, where: str = "") -> None:
        """It stays until a control changes, since the browser may ask for a few more frames."""
        self.play.playing = False
        self.image.add_class("out-of-date")
        words = escape(f"{where}{type(error).__name__}: {error}")
        self.problem = f'<span style="color: var(--jp-error-color1)">{words}</span>'
        self.message.value = self.problem

    def load(self, frames: Sequence[Drawing]) -> None:
        self.frames, self.problem = frames, ""
        self.slider.value = self.play.value = 1
        self.slider.max = self.play.max = len(frames)
        self.buttons.layout.display = None if len(frames) > 1 else "none"
        self.show_frame()

    def start_playing(self, _: object = None) -> None:
        self.play.playing = self.slider.value == 1 and len(self.frames) > 1

    def show_frame(self, _: object = None) -> None:
        if not self.frames:  # the controls have a bad value
            return
        try:
            with redirect_stderr(io.StringIO()) as warning:  # such as that of missing letters
                self.image.value = self.frames[self.slider.value - 1].png()
        except Exception as error:  # noqa: BLE001 (as above: a frame may be drawn only now)
            self.show_problem(error, f"Frame {self.slider.value}: ")
        else:
            self.message.value = self.problem or f"<b>{escape(warning.getvalue())}</b>"
            self.image.remove_class("out-of-date")
