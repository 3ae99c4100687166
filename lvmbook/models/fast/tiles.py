"""The E step of a large table, a piece at a time and on all the cores.

Given the urns, pickers do not affect one another. So the table can be cut into *tiles*, each a run
of pickers that fits in the cache, and no F x T table need be made beside it.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar, copy_context
from functools import cache, partial
from itertools import batched, pairwise
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from ...progress import track
from .. import em
from ..tables import Table

TILE_ENTRIES, LEAST_PICKERS = 300_000, 64

_in_a_thread = ContextVar("in_a_thread", default=False)


def shared_out(kind: type[em.EStep], S: Table) -> Callable[[Table, Table, Table], em.EStep]:
    """This kind of E step, in tiles if the counts are large enough to gain by it."""
    n_tiles = min(S.size // TILE_ENTRIES, S.shape[1] // LEAST_PICKERS)
    if n_tiles < 2:
        return kind
    n_cores = min(cores(), n_tiles)
    ends = np.linspace(0, S.shape[1], n_tiles - n_tiles % n_cores + 1, dtype=int)
    runs = [slice(*pair) for pair in pairwise(ends)]
    return partial(InTiles, kind, list(batched(runs, len(runs) // n_cores, strict=True)))


class InTiles(em.EStep):
    """An E step for each tile. One pass over them also finds what is likely to be wanted next."""

    def __init__(
        self, kind: type[em.EStep], by_core: list[tuple[slice, ...]], S: Table, W: Table, H: Table
    ) -> None:
        self.S, self.W, self.H, self._kind, self._by_core = S, W, H, kind, by_core
        self._found: dict[str, Table] = {}

    def urn_piles(self) -> Table:
        return self._found["urns"] if "urns" in self._found else self._total(self._kind.urn_piles)

    def picker_piles(self) -> Table:
        if "pickers" not in self._found:
            self._found["urns"] = self._total(self._kind.urn_piles, with_picker_piles=True)
        return self._found["pickers"]

    def misfit(self) -> float:
        return self._total(self._kind.misfit, with_picker_piles=True)

    def _total(self, part: Callable[[em.EStep], Any], *, with_picker_piles: bool = False) -> Any:
        if with_picker_piles:
            self._found["pickers"] = np.empty_like(self.H)

        def of_tile(pickers: slice) -> Any:
            tile = self._kind(self.S[:, pickers], self.W, self.H[:, pickers])
            if with_picker_piles:
                self._found["pickers"][:, pickers] = tile.picker_piles()
            return part(tile)

        return sum(on_all_cores(lambda runs: sum(map(of_tile, runs)), self._by_core))


def cores() -> int:
    """As many as BLAS would use. But a thread that waited for more threads could wait for ever."""
    if _in_a_thread.get():
        return 1
    return max((library["num_threads"] for library in _blas().info()), default=1)


def on_all_cores[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], label: str = ""
) -> list[Result]:
    """The result of `work` on each item. With a `label`, a long wait shows its progress."""
    n_cores = cores() if len(items) > 1 else 1
    context = copy_context()  # which says who is told of progress
    if n_cores > 1:
        context.run(_in_a_thread.set, True)
    with _blas().limit(limits=1) if n_cores > 1 else nullcontext():
        apply: Callable = _threads(os.getpid(), n_cores).map if n_cores > 1 else map
        results = apply(lambda item: context.copy().run(work, item), items)
        return list(track(results, label, total=len(items)) if label else results)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _threads(process: int, n_cores: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so each process gets its own."""
    return ThreadPoolExecutor(n_cores)
