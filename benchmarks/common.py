"""What the benchmarks share: their speakers, their baseline and their stopwatch."""

import argparse
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import issparse
from sklearn.decomposition import non_negative_factorization
from sklearn.exceptions import ConvergenceWarning

from lvmbook import audio
from lvmbook.folders import DATA
from lvmbook.tasks.experiments.folder import read_folder


def speakers(description: str | None) -> dict[str, audio.Sound]:
    """Load the folder named on the command line, or else the book's own speakers."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DATA / "speech",
        help="sound files, one for each speaker, of 25 s or more",
    )
    folder = parser.parse_args().folder
    try:
        voices = read_folder(folder)
    except ValueError as error:
        parser.error(str(error))
    if len(voices) < 2:
        parser.error(f"{folder} must hold at least two recordings")
    return voices


def timed(function: Callable, *arguments, **options) -> tuple[float, object]:
    """Return how many seconds a call took, and its result."""
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def sklearn_nmf(table, n_urns, iterations, *, seed=0, fixed=None):
    """scikit-learn's KL-NMF: two factors whose product is near `table`. The second can be `fixed`.

    It starts at random, which is faster and ends at a better fit than its default start.
    """
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return non_negative_factorization(
            table if issparse(table) else np.ascontiguousarray(table),
            H=fixed,
            n_components=n_urns,
            init="random" if fixed is None else "custom",
            update_H=fixed is None,
            solver="mu",
            beta_loss="kullback-leibler",
            max_iter=iterations,
            tol=0,
            random_state=seed,
        )[:2]
