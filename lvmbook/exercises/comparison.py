"""Compare what a reader's function returns with what it should, and put the difference in words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

MOST_SHOWN = 15
# Wide enough for float32, and for a division or a logarithm that is guarded with 1e-6.
RELATIVE, ABSOLUTE = 2e-4, 1e-4


def as_numbers(value: object) -> np.ndarray | None:
    """The value as an array of real numbers, if it can be one."""
    try:
        return None if is_complex(value) else np.asarray(np.real(np.asarray(value)), float)
    except TypeError, ValueError:
        return None


def is_complex(value: Any) -> bool:
    """Whether the value has imaginary parts that are more than rounding errors."""
    try:
        return np.iscomplexobj(np.real_if_close(value))
    except ValueError:  # its rows differ in length
        return False


def agree(result: Any, expected: Any) -> bool:
    """Whether the shapes are the same and the numbers near. A tuple stands for several results."""
    return not any(_differences(result, expected, "", reveal=False))


def is_group_of(size: int, value: object) -> bool:
    """Whether the value is a list or a tuple of this many things."""
    return isinstance(value, list | tuple) and len(value) == size


def brief(value: Any) -> str:
    """A few numbers in full, and only the shape of many."""
    if np.size(value) > MOST_SHOWN:
        return f"an array of shape {np.shape(value)}"
    return str(np.round(value, 4).tolist())


def difference(result: Any, expected: Any, *, reveal: bool = True) -> str:
    """How a result differs from the right one, or "" if they agree.

    Without `reveal` it gives only the kind of fault, and no value or size.
    """
    return "\n".join(_differences(result, expected, "Your result", reveal))


def _differences(result: Any, expected: Any, subject: str, reveal: bool) -> Iterator[str]:
    if result is None:
        yield f"{subject} is None. Is a `return` missing?"
    elif not isinstance(expected, tuple):
        if fault := _table_fault(result, np.asarray(expected, float), reveal):
            yield f"{subject} {fault}"
    elif not is_group_of(len(expected), result):
        yield f"Return {len(expected)} things, with commas between them."
    else:
        for index, (given, wanted) in enumerate(zip(result, expected, strict=True)):
            place = ("first", "second", "third")[index] if index < 3 else f"{index + 1}th"
            yield from _differences(given, wanted, f"Your {place} result", reveal)


def _table_fault(result: Any, expected: np.ndarray, reveal: bool) -> str | None:
    given = as_numbers(result)
    if callable(result):
        return "is a function. Call it, with brackets after its name."
    if is_complex(result):
        return "holds complex numbers, where real ones were expected."
    if given is None:
        return f"is a {type(result).__name__}, where numbers were expected."
    if given.shape != expected.shape:
        return _shape_fault(given, expected, reveal)
    if _near(given, expected).all():
        return None
    if not np.isfinite(given).all():
        return "holds NaN or infinity. Look for a 0/0 or a log(0)."
    if not reveal:
        return _kind_of_fault(given, expected)
    if given.size <= MOST_SHOWN:
        return f"is {brief(given)}, but it should be {brief(expected)}."
    errors = np.where(_near(given, expected), 0, np.abs(given - expected))
    place = np.unravel_index(errors.argmax(), given.shape)
    return (
        f"has {given[place]:.5g} at {list(map(int, place))}, "
        f"where it should have {expected[place]:.5g}."
    )


def _shape_fault(given: np.ndarray, expected: np.ndarray, reveal: bool) -> str:
    if reveal:
        wanted = f"have shape {expected.shape}" if expected.ndim else "be a single number"
        return f"has shape {given.shape}, but it should {wanted}."
    if given.T.shape == expected.shape:
        return "has its rows and columns swapped."
    return "has the wrong shape." if expected.ndim else "should be a single number."


def _kind_of_fault(given: np.ndarray, expected: np.ndarray) -> str:
    if _near(-given, expected).all():
        return "has the wrong sign."
    for axis in range(expected.ndim):
        if np.allclose(expected.sum(axis), 1) and not _near(given.sum(axis), 1).all():
            return f"should sum to 1 along axis {axis}, and does not."
    if given.size == 1:
        return "is too high." if given > expected else "is too low."
    if _near(given * np.abs(expected).sum() / (np.abs(given).sum() or 1), expected).all():
        return "is out by a constant factor."
    share = "some" if _near(given, expected).any() else "all"
    return f"has the right shape, but {share} of its entries are wrong."


def _near(given: np.ndarray, expected: np.ndarray | float) -> np.ndarray:
    return np.isclose(given, expected, rtol=RELATIVE, atol=ABSOLUTE)
