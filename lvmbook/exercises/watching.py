"""Run a student's function under watch: it must do its own work, and must come to an end.

Work is counted in lines of the student's code that run, and never by a clock, so the verdict is
the same on a slow or busy machine.
"""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import FrameType
from typing import Any

from IPython.utils.capture import capture_output

LIBRARIES = ("lvmbook", "sklearn", "mir_eval")
ALLOWED = ("lvmbook.models.tables.normalise",)
LINES_A_SECOND = 1_000_000


class Refused(AssertionError):
    """The function had a library do its work, or did not come to an end."""

    stops_experiments = True


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in a student's loop does not swallow it."""


def unaided(
    function: Callable[..., Any],
    *,
    banned: tuple[str, ...] = LIBRARIES,
    seconds: float = 5,
    prints: bool = False,
) -> Callable[..., Any]:
    """The function, but raising `Refused` if it calls into a banned module or runs too long.

    `seconds` are those of an imagined machine that runs a million lines in each. What the function
    prints or displays is dropped, unless `prints` is true. Its warnings always are.
    """
    most_lines, own_module = seconds * LINES_A_SECOND, getattr(function, "__module__", None)

    @wraps(function)
    def watched(*arguments: Any) -> Any:
        faults, lines, last_line = [], 0, 0

        def each_line(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines, last_line
            lines += event == "line"
            # At the head of a loop, no `except` inside it can swallow the stop.
            if lines > most_lines and event == "line" and frame.f_lineno <= last_line:
                faults.append(
                    f"was stopped after {most_lines:,.0f} lines. Does one of its loops never end?"
                )
                raise _Stop
            last_line = frame.f_lineno
            return each_line

        def each_call(frame: FrameType, event: str, _: object) -> Any:
            module = _module(frame)
            name = f"{module}.{frame.f_code.co_name}"
            if name.startswith(banned) and name not in ALLOWED and _is_student(frame.f_back):
                faults.append(f"calls {name}. Write that part yourself.")
                raise _Stop
            # Following a library line by line would only slow it down.
            return None if "__file__" in frame.f_globals and module != own_module else each_line

        tracer = sys.gettrace()
        with _hushed(prints):
            sys.settrace(each_call)
            try:
                result = function(*arguments)
            except _Stop:
                pass
            finally:
                sys.settrace(tracer)
        if faults:
            raise Refused(f"Your function {faults[0]}")
        return result

    # An experiment would go on past a failed pair, which the marker's mean would then skip.
    watched.stops_experiments = True  # type: ignore[attr-defined]
    return watched


@contextmanager
def _hushed(prints: bool) -> Iterator[None]:
    """nbgrader gives nothing for a cell that writes to stderr, and a print can show its inputs."""
    level = logging.root.manager.disable
    logging.disable()  # a handler keeps the stream that it was made with
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            capture_output(stdout=not prints, display=not prints),
        ):
            yield
    finally:
        logging.disable(level)


def _is_student(caller: FrameType | None) -> bool:
    module = _module(caller)
    return module == __name__ or not module.startswith((*LIBRARIES, "importlib"))


def _module(frame: FrameType | None) -> str:
    return frame.f_globals.get("__name__", "") if frame else ""
