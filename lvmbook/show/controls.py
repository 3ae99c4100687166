"""The sliders, menus and buttons with which a reader sets a widget."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

_LOOK = {"style": {"description_width": "110px"}, "layout": {"width": "370px", "max_width": "100%"}}


def slider(label: str, values: Sequence[Any], start: Any) -> ipywidgets.SelectionSlider:
    """A slider over a list of numbers, or of (name, value) pairs."""
    options = [item if isinstance(item, tuple) else (f"{item:,g}", item) for item in values]
    return ipywidgets.SelectionSlider(description=label, options=options, value=start, **_LOOK)


def steps(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced values for a slider, free of rounding error.

    >>> steps(0.1, 0.3, 0.1)
    [0.1, 0.2, 0.3]
    """
    return [round(first + i * step, 10) for i in range(round((last - first) / step) + 1)]


def menu(label: str, values: Sequence[Any], start: Any) -> ipywidgets.Dropdown:
    """A menu of names, or of (name, value) pairs."""
    return ipywidgets.Dropdown(description=label, options=values, value=start, **_LOOK)


class Switches(ipywidgets.Box, ipywidgets.ValueWidget):
    """A row of buttons that stay down. Its value holds the numbers of those that are down."""

    def __init__(self, labels: Sequence[str]) -> None:
        buttons = [
            ipywidgets.ToggleButton(description=label, layout={"width": "64px"}) for label in labels
        ]
        super().__init__(buttons, layout={"flex_flow": "row wrap", "width": "100%"})
        for button in buttons:
            button.observe(self._read_buttons, "value")
        self._read_buttons(None)
        self.description = "buttons down"

    def _read_buttons(self, _: object) -> None:
        for button in self.children:
            button.button_style = "warning" if button.value else ""
        self.value = tuple(i for i, button in enumerate(self.children) if button.value)


def chosen_label(control: Any) -> str:
    """What a control is set to, in the words that it shows."""
    if isinstance(control, Switches):
        return ", ".join(control.children[i].description for i in control.value) or "none"
    option = control.options[control.index]  # its `label` is empty until it has moved
    return str(option[0] if isinstance(option, tuple) else option)
