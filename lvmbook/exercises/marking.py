"""Assertions for homework: `verify` for a student's visible checks, and `score` for hidden tests.

Both insist that a function does its own work, and comes to an end. nbgrader does all the rest.
"""

import copy
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .cases import distributions, pickers
from .comparison import difference, is_group_of
from .watching import Refused, unaided

__all__ = ["Part", "Refused", "distributions", "pickers", "score", "unaided", "verify"]


@dataclass(frozen=True)
class Part:
    """Points that are earned if a function is right on all these tuples of arguments."""

    label: str
    points: int
    cases: Sequence[tuple[Any, ...]]
    result: int | None = None
    """Which of several results to look at. By default, all."""


def verify(function: Callable[..., Any], arguments: tuple[Any, ...], expected: Any) -> None:
    """Raise an AssertionError that says what is wrong, unless the function returns `expected`.

    >>> verify(max, (1, 2), 2)
    Right, for this input.
    """
    result = unaided(function, prints=True)(*copy.deepcopy(arguments))
    if fault := difference(result, expected):
        raise AssertionError(fault)
    print("Right, for this input.")


def score(function: Callable[..., Any], reference: Callable[..., Any], *parts: Part) -> int:
    """The points of the parts on which the function agrees with `reference`. Says why it lost any.

    A function that is `Refused` on any part earns nothing at all. Students read the reasons, so
    these hold no input, no expected value, and nothing that the function printed.

    >>> score(abs, float, Part("positive", 2, [(1,), (2,)]), Part("negative", 1, [(-1,)]))
    2 of 2 for positive.
    0 of 1 for negative. Your result has the wrong sign.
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
            return _crash(error)
        if part.result is not None and is_group_of(len(expected), result):
            result, expected = result[part.result], expected[part.result]
        if fault := difference(result, expected, reveal=False):
            return fault
    return ""


def _crash(error: Exception) -> str:
    """The kind of error and its line. Its message could quote the inputs."""
    frames = traceback.extract_tb(error.__traceback__)[2:]  # under this module and the watch
    line = f" at `{frames[0].line}`" if frames and frames[0].line else ""
    return f"Your function raised {type(error).__name__}{line}."
