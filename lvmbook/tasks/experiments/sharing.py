"""Share slow work among processes."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import joblib

from ...progress import unseen

MOST_WORKERS = 8  # each holds its own copy of the libraries
WORTH_SHARING_SECONDS = 5  # workers take a second or two to start


def share_out(jobs: Sequence[Callable[[], Any]]) -> Iterator[Any]:
    """Yield the jobs' results in order, from all the cores once they turn out to be slow.

    The workers are processes, since a reader's own functions may share variables.
    """
    yield jobs[0]()  # here, so that a mistake has a plain traceback; it also loads the libraries
    start = time.monotonic()
    for done, job in enumerate(jobs[1:], start=1):
        yield job()
        rest = jobs[done + 1 :]
        if (time.monotonic() - start) / done * len(rest) > WORTH_SHARING_SECONDS:
            pool = joblib.Parallel(min(joblib.cpu_count(), MOST_WORKERS), return_as="generator")
            yield from pool(joblib.delayed(_without_bars)(job) for job in rest)
            return


def _without_bars(job: Callable[[], Any]) -> Any:
    with unseen():  # a worker's bars would reach the notebook as warnings
        return job()
