"""What a kernel shows, in place of widgets and verdicts, when it runs a chapter for a page."""

from IPython.core.interactiveshell import InteractiveShell

from ..exercises.verdict import Verdict
from ..show.shell import Widget
from ..show.studio.panel import Studio


def install(shell: InteractiveShell) -> None:
    """Show each widget as a still, and each unanswered exercise as its hints alone."""
    formatter = shell.display_formatter.mimebundle_formatter  # type: ignore[union-attr]
    for kind in Widget, Studio:
        formatter.for_type(kind, lambda widget: {"text/html": widget.still()})
    formatter.for_type(Verdict, lambda verdict: {"text/markdown": verdict.help})
