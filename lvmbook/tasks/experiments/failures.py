"""Tell the reader which pairs could not be scored, and why."""

import os
import sysconfig
import traceback
import warnings
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

_BOOK = f"{Path(__file__).parents[2]}{os.sep}"
_LIBRARIES = (_BOOK, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class FailedPairsWarning(UserWarning):
    """Some pairs could not be scored, so their rows of the table hold NaN."""


def describe(error: Exception) -> str:
    """The error, and the last line of the reader's own code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.line and not frame.filename.startswith(_LIBRARIES)]
    place = f" in {own[-1].name}, at `{own[-1].line}`" if own else ""
    return f"{type(error).__name__}{place}: {error}"


def report(reasons: Mapping[tuple[str, str, str], str]) -> None:
    """Give one warning for all of {(method, speaker, other): why it failed}."""
    pairs = defaultdict(list)
    for (label, speaker, other), reason in reasons.items():
        pairs[label, reason].append(f"{speaker} + {other}")
    lines = [f"{label!r} on {', '.join(each)}:\n  {why}" for (label, why), each in pairs.items()]
    warn(
        "These pairs failed, so their scores are NaN. A mean skips them, which can flatter a "
        "method. Mend them, or use experiments.compare.\n" + "\n".join(lines)
    )


def warn(message: str) -> None:
    """Warn of failed pairs, at the reader's own line."""
    warnings.warn(message, FailedPairsWarning, skip_file_prefixes=(_BOOK,))
