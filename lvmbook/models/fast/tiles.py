"""The E step on all the cores.

Given the urns, pickers do not affect one another. So each core takes a *tile*, which is a run of
the pickers. BLAS alone would share out only the matrix products.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache, partial
from itertools import pairwise

import numpy as np
from threadpoolctl import ThreadpoolController

from ...progress import track
from .. import em
from ..tables import Table

LEAST_ENTRIES = 300_000  # in a tile; below this, waking a thread costs more than it saves


def shared_out(kind: type[em.EStep], S: Table) -> Callable[[Table, Table, Table], em.EStep]:
    """This kind of E step, in tiles if the counts are large enough to gain by it."""
    n_tiles = min(cores(), S.size // LEAST_ENTRIES, S.shape[1])
    return partial(InTiles, kind, n_tiles) if n_tiles > 1 else kind


class InTiles(em.EStep):
    """One E step for each tile, whose answers are added up or put side by side."""

    def __init__(self, kind: type[em.EStep], n_tiles: int, S: Table, W: Table, H: Table) -> None:
        self.S, self.W, self.H, self.kind = S, W, H, kind
        runs = [
            slice(*ends) for ends in pairwise(np.linspace(0, S.shape[1], n_tiles + 1, dtype=int))
        ]
        self.tiles = on_all_cores(lambda pickers: kind(S[:, pickers], W, H[:, pickers]), runs)

    def urn_piles(self) -> Table:
        return np.add.reduce(on_all_cores(self.kind.urn_piles, self.tiles))

    def picker_piles(self) -> Table:
        return np.hstack(on_all_cores(self.kind.picker_piles, self.tiles))

    def misfit(self) -> float:
        return sum(on_all_cores(self.kind.misfit, self.tiles))


def cores() -> int:
    """As many as BLAS would use, which is 1 inside `on_all_cores`."""
    return max((library["num_threads"] for library in _blas().info()), default=1)


def on_all_cores[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], label: str = ""
) -> list[Result]:
    """The result of `work` on each item. With a `label`, a long wait shows its progress."""
    n_cores = cores() if len(items) > 1 else 1
    with _blas().limit(limits=1) if n_cores > 1 else nullcontext():
        apply: Callable = _threads(os.getpid(), n_cores).map if n_cores > 1 else map
        results = apply(work, items)
        return list(track(results, label, total=len(items)) if label else results)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _threads(process: int, n_cores: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so each process gets its own."""
    return ThreadPoolExecutor(n_cores)
