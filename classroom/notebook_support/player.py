"""A picture in a notebook, under its controls and the buttons that play it. It needs ipywidgets."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

from lib.drawing import Drawing

Arguments = dict[str, tuple[Any, Any]]  # for each one: its first value, and its choices


class Player:
    """`redraw` makes new frames from the values of the controls."""

    def __init__(
        self,
        frames: list[Drawing],
        milliseconds: float,
        arguments: Arguments,
        redraw: Callable[..., list[Drawing]],
    ) -> None:
        self.redraw = redraw
        self.controls = {name: self.make_control(name, *arguments[name]) for name in arguments}
        self.problem = widgets.Label(style={"text_color": "var(--jp-error-color1)"})
        self.image = widgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        self.play = widgets.Play(min=1, interval=milliseconds)
        self.slider = widgets.IntSlider(min=1, description="frame", layout={"width": "420px"})
        self.slider.observe(self.show_frame, "value")
        widgets.jslink((self.play, "value"), (self.slider, "value"))
        back, forward = self.make_button("backward", -1), self.make_button("forward", 1)
        self.buttons = widgets.HBox([self.play, back, forward, self.slider])
        self.load(frames)
        # The browser ignores an order to play until it shows the buttons, so wait for that.
        self.image._view_count = 0
        self.image.observe(self.start_playing, "_view_count")

    def display(self, hide: str) -> None:
        """Put the widgets under the cell. While they are there, the HTML class `hide` is hidden."""
        style = widgets.HTML(f"<style>.{hide} {{ display: none }}</style>")
        controls = widgets.HBox([*self.controls.values()], layout={"flex_flow": "row wrap"})
        box = widgets.VBox([controls, self.problem, self.buttons, self.image, style])
        words = {"text/plain": "Run this cell in JupyterLab to get its controls."}
        publish_display_data(box._repr_mimebundle_() | words)

    def make_control(self, name: str, first: object, choices: object) -> widgets.Widget:
        control = widgets.interactive.widget_from_abbrev(choices, first)
        if control is None or control.value != first:
            raise ValueError(f"{name} starts as {first!r}: give a range or a list that has it")
        control.description, control.continuous_update, control.layout.width = name, False, "250px"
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
        self.play.playing = False
        values = {name: control.value for name, control in self.controls.items()}
        try:
            self.load(self.redraw(**values))
            self.start_playing()
        except Exception as error:  # noqa: BLE001 (JupyterLab would hide it in its log)
            self.problem.value = f"{type(error).__name__}: {error}"
            self.problem.layout.display = None

    def load(self, frames: list[Drawing]) -> None:
        self.frames = frames
        self.slider.value = self.play.value = 1
        self.slider.max = self.play.max = len(frames)
        self.buttons.layout.display = None if len(frames) > 1 else "none"
        self.problem.layout.display = "none"
        self.show_frame()

    def start_playing(self, _: object = None) -> None:
        self.play.playing = self.slider.value == 1 and len(self.frames) > 1

    def show_frame(self, _: object = None) -> None:
        self.image.value = self.frames[self.slider.value - 1].png()
