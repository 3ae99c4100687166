"""Small tables of numbers, to read beside a calculation by hand."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, repr=False)
class Grid:
    """Cells of text. The first row and the first column are headings."""

    cells: list[list[str]]

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths, strict=True)) for row in self.cells)

    def _repr_html_(self) -> str:
        header, *rows = ([html.escape(cell) for cell in row] for row in self.cells)
        body = "".join(
            f"<tr><th>{row[0]}</th><td>{'</td><td>'.join(row[1:])}</td></tr>" for row in rows
        )
        return (
            f"<table><thead><tr><th>{'</th><th>'.join(header)}</th></tr></thead>"
            f"<tbody>{body}</tbody></table>"
        )


def table(
    rows: Mapping[str, ArrayLike],
    *,
    heading: str = "face",
    columns: Iterable[object] | None = None,
    decimals: int = 2,
    total: bool = False,
) -> Grid:
    """Lay out {label: numbers} as rows. Columns are numbered from 1 unless they are named.

    >>> table({"count": [3, 1], "share": [0.75, 0.25]}, total=True)
     face     1     2  total
    count     3     1      4
    share  0.75  0.25   1.00
    """
    arrays = {str(label): np.ravel(values) for label, values in rows.items()}
    lengths = {len(values) for values in arrays.values()}
    names = list(map(str, range(1, max(lengths, default=0) + 1) if columns is None else columns))
    if lengths != {len(names)}:
        raise ValueError(f"Every row must hold {len(names)} numbers, one for each column.")
    cells = [[heading, *names, *["total"] * total]]
    for label, values in arrays.items():
        form = "d" if values.dtype.kind in "iu" else f"z.{decimals}f"
        cells.append(
            [label, *(format(value, form) for value in [*values, *[values.sum()] * total])]
        )
    return Grid(cells)
