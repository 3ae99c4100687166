"""Words to the reader, under a cell."""

import html
import re

RUN_ALL = "Run ▸ Run All Cells"


def banner(text: str, colour: str) -> str:
    """Text as HTML, with code between backticks.

    It can quote the reader's own words, which must not turn into HTML or mathematics.
    """
    escaped = html.escape(text).replace("$", "&#36;")
    message = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escaped).replace("\n", "<br>")
    return (
        f'<div class="mathjax_ignore" style="border-left:4px solid {colour};padding:4px 10px">'
        f"{message}</div>"
    )
