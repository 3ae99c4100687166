"""Typeset the mathematics on the marking form, and in the feedback, with no network."""

import re
from pathlib import Path

from lvmbook.publish.assets import MATHJAX

TEMPLATE = Path(__file__).with_name("offline.html.j2")
REMOTE = re.compile(r'<script src="https://[^"]*mathjax[^"]*">\s*</script>')
SETTINGS = 'MathJax = {tex: {inlineMath: [["$", "$"], ["\\\\(", "\\\\)"]]}};'


def with_local_mathjax(header: str) -> str:
    """Put MathJax in the page, since feedback travels as one file. This build needs no fonts."""
    script = (MATHJAX / "tex-svg-full.js").read_text(encoding="utf-8")
    return REMOTE.sub(lambda _: f"<script>{SETTINGS}</script><script>{script}</script>", header)
