"""A table of counts, cut into runs of pickers that each fit in one core's cache.

Given the urns, pickers do not affect one another. So a step of EM can finish with one tile before
it fetches the next, and each core can take its own tiles.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from threadpoolctl import ThreadpoolController

from .tables import Table

TILE_ENTRIES = 300_000
SINGLE_TILE_ENTRIES = 600_000  # below this, waking a thread costs more than it saves

# No probability falls below the floor, so that no product of two is a denormal number, on which a
# processor can be many times slower.
FLOORS = {np.dtype(np.float32): 1e-12, np.dtype(np.float64): 1e-100}


@dataclass(frozen=True)
class Tile:
    """Some pickers' counts, with the scale taken out."""

    columns: slice
    histograms: Table  # (F, n), each column summing to 1
    shares: Table  # (n,), each picker's share of all the draws in the table
    scratch: Table  # (F, n), working space that the tiles of one thread have in common

    def mean_log(self, values: Table) -> float:
        """This tile's part of the mean, over all draws, of log values[f, t]. Uses `scratch`."""
        logs = np.log(values, out=self.scratch)
        return float(np.einsum("ft,ft->t", self.histograms, logs) @ self.shares.astype(float))


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class Tiles:
    """The tiles of one table of counts (F, T). A `with` block owns their threads."""

    def __init__(self, counts: Table, n_urns: int = 1, floor: float = 0) -> None:
        n_balls, n_pickers = counts.shape
        self.floor = max(floor, FLOORS[counts.dtype])
        self.draws = counts.sum(axis=0, dtype=np.float64)
        shares = (self.draws / self.draws.sum()).astype(counts.dtype)

        entries = max(n_balls, n_urns) * n_pickers  # of the counts or the weights
        n_tiles = math.ceil(entries / TILE_ENTRIES) if entries > SINGLE_TILE_ENTRIES else 1
        cores = max((library["num_threads"] for library in _blas().info()), default=1)
        n_threads = min(cores, n_tiles, n_pickers)
        width = math.ceil(n_pickers / (n_threads * math.ceil(n_tiles / n_threads)))
        spaces = np.empty((n_threads, n_balls * width), counts.dtype)

        self._by_thread: list[list[Tile]] = [[] for _ in spaces]
        for index, first in enumerate(range(0, n_pickers, width)):
            columns, thread = slice(first, first + width), index % n_threads
            draws = self.draws[columns]
            histograms = np.empty((n_balls, len(draws)), counts.dtype)
            np.divide(counts[:, columns], np.where(draws > 0, draws, 1), out=histograms)
            np.maximum(histograms, self.floor, out=histograms)
            scratch = spaces[thread, : histograms.size].reshape(histograms.shape)
            self._by_thread[thread].append(Tile(columns, histograms, shares[columns], scratch))

    def __enter__(self) -> Self:
        self._resources = ExitStack()
        if helpers := len(self._by_thread) - 1:
            # BLAS would share out only the matrix products. Our threads share out the whole step.
            self._resources.enter_context(_blas().limit(limits=1))
            self._pool = self._resources.enter_context(ThreadPoolExecutor(helpers))
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def map[Result](self, job: Callable[[Tile], Result]) -> list[Result]:
        """Run `job` on every tile. The results come in no useful order, but always the same one."""

        def run(tiles: list[Tile]) -> list[Result]:
            return [job(tile) for tile in tiles]

        ours, *others = self._by_thread
        pending = [self._pool.submit(run, tiles) for tiles in others]
        return run(ours) + [result for future in pending for result in future.result()]

    def entropy(self) -> float:
        """Minus the log-likelihood per draw of a model that matches every histogram."""
        return -sum(self.map(lambda tile: tile.mean_log(tile.histograms)))
