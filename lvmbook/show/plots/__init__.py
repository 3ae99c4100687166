"""The book's figures. Each function returns a `Picture`, which a notebook shows."""

from .bars import distributions, mixture
from .bounds import bound, jensen
from .diagrams import arrows, caller, calls, fragments, pickers, sources
from .hulls import hulls
from .images import factors, images, pictures, tables
from .lines import curves, dots, histogram, versus
from .patterns import patterns, pitches
from .scores import intervals, scores
from .simplex import simplex
from .spectra import masks, spectrograms, urns
from .states import dirichlets, plate, states

__all__ = [
    "arrows",
    "bound",
    "caller",
    "calls",
    "curves",
    "dirichlets",
    "distributions",
    "dots",
    "factors",
    "fragments",
    "histogram",
    "hulls",
    "images",
    "intervals",
    "jensen",
    "masks",
    "mixture",
    "patterns",
    "pickers",
    "pictures",
    "pitches",
    "plate",
    "scores",
    "simplex",
    "sources",
    "spectrograms",
    "states",
    "tables",
    "urns",
    "versus",
]
