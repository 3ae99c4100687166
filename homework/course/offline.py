"""Typeset the mathematics on the marking form, and in the feedback, with no network."""

import re
from pathlib import Path

from lvmbook.publish.assets import MATHJAX

TEMPLATE = Path(__file__).with_name("offline.html.j2")
REMOTE = re.compile(r'<script src="https://[^"]*mathjax[^"]*">\s*</script>')
SETTINGS = 'MathJax = {tex: {inlineMath: [["$", "$"], ["\\\\(", "\\\\)"]]}};'
# nbgrader's form waits for the typesetting in the way that MathJax 2 offered.
HUB = """MathJax.Hub = {Startup: {signal: {
    Interest: tell => MathJax.startup.promise.then(() => tell("End")),
}}};"""


def with_local_mathjax(header: str) -> str:
    """Put MathJax in the page, since feedback travels as one file. This build needs no fonts."""
    script = (MATHJAX / "tex-svg-full.js").read_text()
    return REMOTE.sub(
        lambda _: "".join(f"<script>{code}</script>" for code in (SETTINGS, script, HUB)), header
    )
