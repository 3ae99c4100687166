"""What a kernel shows, in place of widgets and verdicts, when it runs a chapter for a page."""

import math

from IPython.core.interactiveshell import InteractiveShell

from .. import progress
from ..exercises.verdict import Verdict
from ..show.studio.panel import Studio
from ..show.widget import Widget


def install(shell: InteractiveShell) -> None:
    """Show each widget as a still, each exercise as its hints alone, and no progress bar."""
    progress.PATIENCE_SECONDS = math.inf
    formatter = shell.display_formatter.mimebundle_formatter  # type: ignore[union-attr]
    for kind in Widget, Studio:
        formatter.for_type(kind, lambda widget: {"text/html": widget.still()})
    formatter.for_type(Verdict, lambda verdict: {"text/markdown": verdict.help})
