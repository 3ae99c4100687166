"""Tables of counts and of probabilities: one histogram or distribution in each column."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Table = NDArray[np.floating]

# No product of two or three floors is a denormal number, which can slow a processor many times.
FLOORS = {np.dtype(np.float32): 1e-12, np.dtype(np.float64): 1e-100}


def normalise(table: ArrayLike, *, axis: int = 0) -> Table:
    """Scale each column to sum to 1. An empty column favours nothing, so it becomes uniform.

    >>> normalise([[1, 0], [3, 0]])
    array([[0.25, 0.5 ],
           [0.75, 0.5 ]])
    """
    values = np.asarray(table)
    totals = values.sum(axis=axis, keepdims=True)
    if not totals.all():
        values = values + (totals == 0)
        totals = values.sum(axis=axis, keepdims=True)
    return values / totals


def floored(table: Table) -> Table:
    """The table, with whatever is nearly zero raised to a floor."""
    return np.maximum(table, FLOORS[table.dtype])


def at_random(shape: tuple[int, ...], rng: np.random.Generator) -> Table:
    """Random distributions, one in each column, with no entry at zero."""
    return normalise(1 - rng.random(shape))


def as_table(values: ArrayLike, name: str) -> Table:
    """Return a finite, non-negative 2-D table: float32 if it came so, and otherwise float64."""
    try:
        table = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if table.dtype.kind == "c":
        raise ValueError(f"{name} is complex. Pass its magnitudes: np.abs({name}).")
    if table.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be an array of numbers, not {type(values).__name__}.")
    if table.ndim != 2 or table.size == 0:
        advice = f" For a single column, pass {name}[:, None]." if table.ndim == 1 else ""
        raise ValueError(
            f"{name} must be a 2-D table with at least one row and one column, "
            f"but its shape is {table.shape}.{advice}"
        )
    table = table if table.dtype == np.float32 else table.astype(np.float64, copy=False)
    if not (table.min() >= 0 and table.max() < np.inf):
        row, column = np.argwhere(~np.isfinite(table) | (table < 0))[0]
        value = table[row, column]
        advice = (
            "Nothing can be negative: if these are decibels or samples, pass magnitudes instead."
            if np.isfinite(value)
            else "Replace every NaN or infinite entry: look for a 0/0 or a log(0) upstream."
        )
        raise ValueError(f"{name}[{row}, {column}] is {value:g}. {advice}")
    return table


def as_column(values: ArrayLike, name: str) -> Table:
    """Return a list of finite, non-negative numbers as a table with one column."""
    if np.ndim(values) != 1:
        raise ValueError(f"{name} must be a list of numbers, but its shape is {np.shape(values)}.")
    return as_table(np.asarray(values)[:, None], name)


def as_distributions(values: ArrayLike, name: str, shape: tuple[int, int] | None = None) -> Table:
    """Return a table of the given shape with its columns scaled to sum to 1."""
    table = as_table(values, name)
    if shape is not None and table.shape != shape:
        advice = f" Try {name}.T." if table.shape == shape[::-1] else ""
        raise ValueError(
            f"{name} must have shape {shape}, with one distribution in each column, "
            f"but its shape is {table.shape}.{advice}"
        )
    totals = table.sum(axis=0)
    if not totals.all():
        raise ValueError(
            f"Column {totals.argmin()} of {name} is all zeros, so it is not a distribution. "
            "Give it at least one positive entry."
        )
    return table / totals
