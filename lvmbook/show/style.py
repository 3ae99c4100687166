"""The look of every figure, in colours that colour-blind readers can tell apart."""

from contextlib import AbstractContextManager

lazy import matplotlib as mpl

RED, BLUE, TEAL, ORANGE, PURPLE, CYAN = (
    "#CC3311",
    "#0077BB",
    "#009988",
    "#EE7733",
    "#AA3377",
    "#33BBEE",
)
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"

# The z-th die or urn has the z-th colour and, so that colour is never the only cue, hatching.
COLOURS = (RED, BLUE, TEAL, ORANGE, PURPLE, CYAN)
HATCHES = ("", "///", "...", "xx", "\\\\\\", "++")
DASHES = ("-", "--", "-.", ":")
MARKERS = ("o", "s", "^", "D", "v", "P")
NAMES = ("red", "blue", "teal", "orange", "purple", "cyan")


def style() -> AbstractContextManager[None]:
    """Draw in the book's style for a while, and leave the reader's own settings as they were."""
    return mpl.rc_context(
        {
            "font.size": 10,
            "axes.titlesize": 10.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "hatch.color": "white",
            "hatch.linewidth": 0.7,
            "legend.frameon": False,
            "legend.fontsize": 9.5,
            "lines.linewidth": 2,
        }
    )
