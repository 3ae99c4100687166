"""An IPython extension that says what to do about a reader's two usual NameErrors."""

import re
import traceback
from types import TracebackType
from typing import Any

from IPython.display import HTML, display

from .advice import RUN_ALL, banner
from .style import ORANGE


def load_ipython_extension(shell: Any) -> None:
    """Handle NameErrors in this shell, unless the reader has a handler of their own."""
    if not shell.custom_exceptions:
        shell.set_custom_exc((NameError,), _advise)


def _advise(
    shell: Any, kind: type, error: NameError, trace: TracebackType, tb_offset: int | None = None
) -> None:
    frame, name = traceback.extract_tb(trace)[-1], error.name or ""
    if re.fullmatch("[a-dA-D]", name) and re.match(rf"check\(.*,\s*\(?{name}\b", frame.line or ""):
        advice = (
            f'Put the letter in quotes: `"{name}"`. Without them, Python looks for a variable, '
            "and stops. Any cells that were waiting their turn have not run."
        )
    else:
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
        if not name or isinstance(error, UnboundLocalError):
            return
        advice = (
            f"If an earlier cell defines `{name}`, that cell has not run yet. Choose {RUN_ALL}."
        )
    display(HTML(banner(advice, ORANGE)))
