"""Compare what a reader's function returns with what it should, and put the difference in words."""

from typing import Any

import numpy as np

MOST_SHOWN = 15


def as_numbers(value: object) -> np.ndarray | None:
    """The value as an array of floats, if it can be one."""
    try:
        return np.asarray(value, float)
    except (TypeError, ValueError):
        return None


def agree(result: Any, expected: Any, tolerance: float) -> bool:
    """Whether the shapes are the same and the numbers near. A tuple stands for several results."""
    if isinstance(expected, tuple):
        return is_group_of(len(expected), result) and all(
            agree(given, wanted, tolerance) for given, wanted in zip(result, expected, strict=True)
        )
    given = as_numbers(result)
    return (
        given is not None
        and given.shape == np.shape(expected)
        and np.allclose(given, expected, rtol=0, atol=tolerance)
    )


def is_group_of(size: int, value: object) -> bool:
    """Whether the value is a list or a tuple of this many things."""
    return isinstance(value, list | tuple) and len(value) == size


def brief(value: Any) -> str:
    """A few numbers in full, and only the shape of many."""
    if np.size(value) > MOST_SHOWN:
        return f"an array of shape {np.shape(value)}"
    return str(np.round(value, 4).tolist())


def difference(result: Any, expected: Any, subject: str = "Your result") -> str:
    """How a result differs from the right one."""
    if result is None:
        return f"{subject} is None. Is a `return` missing?"
    if isinstance(expected, tuple):
        if not is_group_of(len(expected), result):
            return f"Return {len(expected)} things, with commas between them."
        places = ["first", "second", "third", *(f"{n}th" for n in range(4, len(expected) + 1))]
        differences = (
            difference(given, wanted, f"Your {place} result")
            for given, wanted, place in zip(result, expected, places, strict=False)
        )
        return "\n".join(filter(None, differences))
    given = as_numbers(result)
    if given is None:
        return f"{subject} is a {type(result).__name__}, where numbers were expected."
    if given.shape != np.shape(expected):
        wanted = f"have shape {np.shape(expected)}" if np.ndim(expected) else "be a single number"
        return f"{subject} has shape {given.shape}, but it should {wanted}."
    if not np.isfinite(given).all():
        return f"{subject} holds NaN or infinity. Look for a 0/0 or a log(0)."
    if np.allclose(given, expected, rtol=0, atol=1e-9):
        return ""
    if given.size > MOST_SHOWN or brief(given) == brief(expected):
        place = np.unravel_index(np.abs(given - expected).argmax(), given.shape)
        return (
            f"{subject} has {given[place]:.7g} at {list(map(int, place))}, "
            f"where it should have {np.asarray(expected)[place]:.7g}."
        )
    return f"{subject} is {brief(given)}, but it should be {brief(expected)}."
