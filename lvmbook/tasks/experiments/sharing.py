"""Share slow work among processes. Whatever goes wrong in a worker is done again here."""

import pickle
import time
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

import cloudpickle
import joblib

from ... import progress

Call = Callable[[], Any]

MOST_WORKERS = 8  # each holds its own copy of the libraries
WORTH_SHARING_SECONDS = 5  # workers take a second or two to start


def share_out(calls: Sequence[Call], workers: int | None) -> Generator[Any]:
    """Yield each call's result, or the Exception that it raised, in order.

    If `workers` is None, all the cores join in once the calls turn out to be slow. The workers are
    processes, since a reader's own functions may share variables.
    """
    if workers is None:
        calls = yield from _while_quick(calls)
        workers = min(joblib.cpu_count(), MOST_WORKERS)
    sent = [workers > 1 and _can_be_sent(call) for call in calls]
    replies = _replies(list(compress(calls, sent)), workers)
    try:
        for call, was_sent in zip(calls, sent, strict=True):
            reply = next(replies, []) if was_sent else []
            yield reply[0] if reply else _call_here(call)
        next(replies, None)  # joblib keeps its workers for next time only if it reaches the end
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib's, about work left undone
            replies.close()


def _while_quick(calls: Sequence[Call]) -> Generator[Any, None, Sequence[Call]]:
    """Make the calls here until the rest are worth sharing, and return those."""
    yield from map(_call_here, calls[:1])  # not timed, because it loads the libraries
    start = time.monotonic()
    for timed, call in enumerate(calls[1:], start=1):
        yield _call_here(call)
        rest = calls[timed + 1 :]
        if (time.monotonic() - start) / timed * len(rest) > WORTH_SHARING_SECONDS:
            return rest
    return []


def _call_here(call: Call) -> Any:
    try:
        with progress.unseen():
            return call()
    except Exception as error:
        return error


def _can_be_sent(call: Call) -> bool:
    try:
        cloudpickle.dumps(call, buffer_callback=lambda _: False)  # which copies no arrays
    except Exception:
        return False
    return True


def _replies(calls: Sequence[Call], workers: int) -> Generator[list[Any]]:
    """[result] for each call, or [] if it failed. They end early if a worker breaks down."""
    if calls:
        pool = joblib.Parallel(workers, return_as="generator")
        with suppress(Exception):
            for reply in pool(map(joblib.delayed(_call_in_worker), calls)):
                yield pickle.loads(reply)


def _call_in_worker(call: Call) -> bytes:
    try:
        with progress.unseen():  # a worker's bars would reach the notebook as warnings
            # cloudpickle would send a notebook's classes back too, and overwrite their methods.
            return pickle.dumps([call()])
    except Exception:
        return pickle.dumps([])
