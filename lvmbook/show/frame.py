"""The box round every widget, which keeps its keys and fits it in the window."""

from collections.abc import Sequence

import anywidget
import ipywidgets

from ..keys import DECIDE


class _InTheBrowser(anywidget.AnyWidget):
    """Shows nothing. It carries what ipywidgets has no traits for."""

    _esm = f"""
    export default {{
      initialize() {{
        const decide = (event) => event.target.closest?.(".lvmbook-widget")?.{DECIDE};
        addEventListener("keydown", decide, true);
        return () => removeEventListener("keydown", decide, true);
      }},
    }};
    """
    # In a low window the picture gives way, so that the controls and players stay in view.
    _css = """
    .lvmbook-widget:has(> .widget-image) { max-height: max(440px, 100vh - 160px); }
    .lvmbook-widget > * { flex: none; }
    .lvmbook-widget > .widget-image { flex: 0 1 auto; min-height: 0; }
    .lvmbook-widget .widget-html-content p { margin: 0; }
    .lvmbook-widget .players { gap: 0 8px !important; max-width: none !important; }
    .lvmbook-widget audio { width: 244px; height: 32px !important; vertical-align: top; }
    .lvmbook-widget .players:has(> :nth-child(4)) audio { width: 184px; }
    """


def frame(rows: Sequence[ipywidgets.Widget], *, width: int) -> ipywidgets.VBox:
    """The rows, one under another, in a box of at most this many pixels across."""
    box = ipywidgets.VBox([*rows, _InTheBrowser()], layout={"max_width": f"{width}px"})
    box.add_class("lvmbook-widget")
    return box
