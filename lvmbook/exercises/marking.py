"""Assertions for homework: `verify` for a student's visible checks, and `score` for hidden tests.

Both insist that a function does its own work, and in good time. nbgrader does all the rest.
"""

import copy
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from types import FrameType
from typing import Any

from .cases import distributions, pickers
from .comparison import agree, difference, is_group_of

__all__ = ["Part", "Refused", "distributions", "pickers", "score", "unaided", "verify"]

TOLERANCE = 1e-5
LIBRARIES = ("lvmbook", "sklearn", "mir_eval")
ALLOWED = ("lvmbook.models.tables.normalise",)


class Refused(AssertionError):
    """The function had a library do its work, or ran for too long."""


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in a student's loop does not swallow it."""


@dataclass(frozen=True)
class Part:
    """Points that are earned if a function is right on all these tuples of arguments."""

    label: str
    points: int
    cases: Sequence[tuple[Any, ...]]
    result: int | None = None
    """Which of several results to look at. By default, all."""


def unaided(
    function: Callable[..., Any], *, banned: tuple[str, ...] = LIBRARIES, seconds: float = 5
) -> Callable[..., Any]:
    """The function, but raising `Refused` if it calls into a banned module or runs too long."""

    @wraps(function)
    def watched(*arguments: Any) -> Any:
        deadline, faults, last_line = time.monotonic() + seconds, [], 0

        def each_line(frame: FrameType, event: str, _: object) -> Any:
            nonlocal last_line
            # At the head of a loop, no `except` inside it can swallow the stop.
            going_back, last_line = event == "line" and frame.f_lineno <= last_line, frame.f_lineno
            if going_back and time.monotonic() > deadline:
                faults.append(f"was stopped after {seconds:g} s. Does one of its loops never end?")
                raise _Stop
            return each_line

        def each_call(frame: FrameType, event: str, _: object) -> Any:
            module, caller = _module(frame), _module(frame.f_back)
            name = f"{module}.{frame.f_code.co_name}"
            by_the_student = caller == __name__ or not caller.startswith((*LIBRARIES, "importlib"))
            if name.startswith(banned) and name not in ALLOWED and by_the_student:
                faults.append(f"calls {name}. Write that part yourself.")
                raise _Stop
            # Following a library line by line would only slow it down.
            return None if "__file__" in frame.f_globals and module != own_module else each_line

        own_module, tracer = getattr(function, "__module__", None), sys.gettrace()
        # nbgrader gives nothing for a cell that warns, even of a harmless log(0).
        with warnings.catch_warnings(action="ignore"):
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

    return watched


def verify(function: Callable[..., Any], arguments: tuple[Any, ...], expected: Any) -> None:
    """Raise an AssertionError that says what is wrong, unless the function returns `expected`.

    >>> verify(max, (1, 2), 2)
    Right, for this input.
    """
    result = unaided(function)(*copy.deepcopy(arguments))
    if not agree(result, expected, TOLERANCE):
        raise AssertionError(difference(result, expected))
    print("Right, for this input.")


def score(function: Callable[..., Any], reference: Callable[..., Any], *parts: Part) -> int:
    """The points of the parts on which the function agrees with `reference`. Says why it lost any.

    A function that is `Refused` on any part earns nothing at all.

    >>> score(abs, float, Part("positive", 2, [(1,), (2,)]), Part("negative", 1, [(-1,)]))
    2 of 2 for positive.
    0 of 1 for negative. Your result is 1.0, but it should be -1.0.
    2
    """
    try:
        faults = [_fault(unaided(function), reference, part) for part in parts]
    except Refused as refusal:
        print(f"No marks. {refusal}")
        return 0
    earned = [0 if fault else part.points for part, fault in zip(parts, faults, strict=True)]
    for part, points, fault in zip(parts, earned, faults, strict=True):
        print(f"{points} of {part.points} for {part.label}. {fault}".strip())
    return sum(earned)


def _fault(function: Callable[..., Any], reference: Callable[..., Any], part: Part) -> str:
    for case in part.cases:
        expected = reference(*copy.deepcopy(case))
        try:
            result = function(*copy.deepcopy(case))
        except Refused:
            raise
        except Exception as error:
            return f"Your function raised {error!r}."
        if part.result is not None and is_group_of(len(expected), result):
            result, expected = result[part.result], expected[part.result]
        if not agree(result, expected, TOLERANCE):
            return difference(result, expected)
    return ""


def _module(frame: FrameType | None) -> str:
    return frame.f_globals.get("__name__", "") if frame else ""
