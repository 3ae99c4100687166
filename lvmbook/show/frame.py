"""The box round every widget, which keeps its keys and fits it in the window."""

from collections.abc import Sequence

import anywidget
import ipywidgets

from ..keys import DECIDE


class _InTheBrowser(anywidget.AnyWidget):
    """Shows nothing. It carries what ipywidgets has no traits for."""

    _esm = f"""
    export default {{
      initialize({{ signal }}) {{
        const inWidgets = (type, act) => addEventListener(
          type,
          (event) => event.target.closest?.(".lvmbook-widget") && act(event),
          {{ capture: true, signal }},
        );
        inWidgets("keydown", (event) => event.target.{DECIDE});
        // A click on a slider's track moves its handle, but would leave the keys with JupyterLab.
        inWidgets("click", ({{ target }}) => target.closest(".noUi-handle")
          || target.closest(".noUi-target")?.querySelector(".noUi-handle").focus());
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
    """


def frame(rows: Sequence[ipywidgets.Widget], *, width: int) -> ipywidgets.VBox:
    """The rows, one under another, in a box of at most this many pixels across."""
    box = ipywidgets.VBox([*rows, _InTheBrowser()], layout={"max_width": f"{width}px"})
    box.add_class("lvmbook-widget")
    return box
