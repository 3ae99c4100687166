"""Turn a plain function of some settings into a widget."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets

from .. import progress
from .advice import RUN_ALL
from .canvas import Canvas, Picture, styled
from .controls import chosen_label
from .frame import frame
from .players import Players, player
from .remembered import Remembered
from .style import RED

NARROWEST = 760  # pixels; two controls side by side


@dataclass(frozen=True)
class View:
    """What a widget shows for one choice of its settings."""

    picture: Picture
    caption: str
    players: Players | None = None


class Widget:
    """Controls, and a view that follows them. Each control is named for an argument of `view`.

    `view` draws on `canvas`, whose background is frozen here. A `slow` view is computed when a
    slider is let go, and says that it is working. `telling` gives the settings for a page with no
    kernel, if the opening ones show too little.
    """

    def __init__(
        self,
        canvas: Canvas,
        view: Callable[..., View],
        *,
        slow: bool = False,
        telling: Mapping[str, Any] | None = None,
        **controls: ipywidgets.ValueWidget,
    ) -> None:
        canvas.freeze()
        self.canvas, self.view, self.controls, self._slow = canvas, styled(view), controls, slow
        self._telling, self._player = telling or {}, Remembered(player)
        self.image = ipywidgets.Image(layout={"max_width": "100%", "object_fit": "contain"})
        self.caption = ipywidgets.HTML()
        self.players = ipywidgets.HTML()
        self._show(self.view(**self.settings))  # bad data should fail here, with a traceback
        for control in controls.values():
            control.observe(self._redraw, "value")
            if slow and control.has_trait("continuous_update"):
                control.continuous_update = False
        panel = ipywidgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        rows = [panel, self.image, self.caption, self.players]
        self.box = frame(rows, width=max(self.shown.picture.width + 10, NARROWEST))

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def _redraw(self, _: object) -> None:
        if self._slow:
            self.caption.value = paragraph("Working…")
        try:
            with progress.unseen():  # a bar has no cell to appear under
                self._show(self.view(**self.settings))
        except Exception as error:  # otherwise it would go to a log that no reader opens
            self.canvas.wipe()
            self.caption.value = paragraph(f"Cannot show this. {error}", alarm=True)
            self.players.value = ""
            self.image.layout.visibility = "hidden"

    def _show(self, view: View) -> None:
        self.shown = view
        with self.image.hold_sync():
            self.image.value = view.picture.png
            self.image.width = view.picture.width
        self.image.layout.visibility = "visible"
        # An Image widget cannot carry alt text, so an empty element beside it does.
        described = f'<div role="img" aria-label="{html.escape(view.picture.alt)}"></div>'
        self.caption.value = described + paragraph(view.caption)
        self.players.value = view.players.markup(self._player) if view.players else ""

    def still(self) -> str:
        """Move the controls to their telling settings, and return HTML that needs no kernel."""
        for name, value in self._telling.items():
            self.controls[name].value = value
        return still(self._shown_html(), self._note(), self.players.value)

    def _shown_html(self) -> str:
        return self.shown.picture._repr_html_() + paragraph(self.shown.caption, spacious=False)

    def _note(self) -> str:
        settings = "; ".join(f"{c.description}: {chosen_label(c)}" for c in self.controls.values())
        return f"A still of a widget ({settings}). It moves when you run the chapter."

    def __repr__(self) -> str:
        return f"[Widget: {self.shown.picture.alt}]"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # Once the kernel has gone, a saved notebook falls back on the still.
        saved = still(self._shown_html(), f"{self._note()} Choose {RUN_ALL}.")
        live = self.box._repr_mimebundle_(**options)
        return live | {"text/plain": repr(self), "text/html": saved}


def still(markup: str, note: str, players: str = "", *, kind: str = "still") -> str:
    """HTML that stands in for a widget, with a note that says so."""
    said = f'<p class="still-note" style="font-style:italic">{html.escape(note)}</p>'
    return f'<div class="{kind}">{markup}{said}{players}</div>'


def paragraph(text: str, *, alarm: bool = False, spacious: bool = True) -> str:
    """Text as HTML. A spacious one keeps room for two lines, so that what is under it stays put."""
    css = (
        "line-height:1.4;"
        + ("min-height:2.8em" if spacious else "margin:0")
        + f";color:{RED}" * alarm
    )
    return f'<p role="status" style="{css}">{html.escape(text)}</p>'
