"""Tables of counts and of probabilities: one histogram or distribution in each column."""

from numbers import Real
from typing import Any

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
    return table.clip(FLOORS[table.dtype], np.inf)  # twice as fast as np.maximum


def at_random(shape: tuple[int, ...], rng: np.random.Generator) -> Table:
    """Random distributions, one in each column, with no entry at zero."""
    return normalise(1 - rng.random(shape))


def as_table(values: ArrayLike, name: str) -> Table:
    """Return a finite, non-negative 2-D table: float32 if it came so, and otherwise float64."""
    values = unframed(values, name)
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has missing entries. Only the counts of plca.fit may have any.")
    if is_sparse(values):
        raise ValueError(f"{name} cannot be a sparse table. Pass {name}.toarray().")
    try:
        table = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if table.dtype.kind == "c":
        raise ValueError(f"{name} is complex. Pass its magnitudes: np.abs({name}).")
    if table.dtype.kind not in "biuf":
        odd = next((x for x in table.ravel().tolist() if not isinstance(x, Real)), table.dtype)
        raise ValueError(f"{name} must be an array of numbers, but it holds {odd!r:.40}.")
    if table.ndim != 2 or table.size == 0:
        advice = f" For a single column, pass np.c_[{name}]." if table.ndim == 1 else ""
        raise ValueError(
            f"{name} must be a 2-D table with at least one row and one column, "
            f"but its shape is {table.shape}.{advice}"
        )
    table = table if table.dtype == np.float32 else table.astype(np.float64, copy=False)
    if not (table.min() >= 0 and table.max() < np.inf):
        row, column = np.argwhere(~np.isfinite(table) | (table < 0))[0]
        raise bad_entry(name, row, column, table[row, column])
    return table


def bad_entry(name: str, row: int, column: int, value: float) -> ValueError:
    """The error for an entry that is negative, infinite or NaN."""
    advice = (
        "Nothing can be negative: if these are decibels or samples, pass magnitudes instead."
        if np.isfinite(value)
        else "Replace every NaN or infinite entry: look for a 0/0 or a log(0) upstream."
    )
    if name == "counts" and np.isnan(value):
        advice += " If they were not observed, give plca.fit np.ma.masked_invalid(counts)."
    return ValueError(f"{name}[{row}, {column}] is {value:g}. {advice}")


def is_sparse(values: object) -> bool:
    """Whether it is one of SciPy's sparse tables. Asking SciPy would slow the first sound."""
    return hasattr(values, "tocsc")


def unframed(values: Any, name: str) -> Any:
    """A DataFrame, or a list of masked rows, as an array with its missing entries masked."""
    if isinstance(values, list | tuple) and any(map(np.ma.is_masked, values)):
        return np.ma.stack(values)
    if not hasattr(values, "columns") or not hasattr(values, "isna"):
        return values
    for column, dtype in values.dtypes.items():
        if dtype.kind not in "biufc":
            raise ValueError(
                f"The column {column!r} of {name} holds {dtype}, not numbers. "
                f"If it labels the rows, pass {name}.set_index({column!r}). "
                f"If it is numbers and pd.NA, pass {name}.convert_dtypes()."
            )
    nullable = [not isinstance(dtype, np.dtype) for dtype in values.dtypes]
    if not any(nullable):
        return values.to_numpy()
    hidden = values.isna().to_numpy() & nullable  # a plain NaN is more often a slip
    return np.ma.masked_array(values.to_numpy(float, na_value=np.nan), hidden)


def as_column(values: ArrayLike, name: str) -> Table:
    """Return a list of finite, non-negative numbers as a table with one column."""
    if np.ndim(values) != 1:
        raise ValueError(f"{name} must be a list of numbers, but its shape is {np.shape(values)}.")
    return as_table(np.asanyarray(values)[:, None], name)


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
