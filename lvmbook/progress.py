"""A progress bar that appears only once a job has turned out to be long."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

type Listener = Callable[[float | None], None]

PATIENCE_SECONDS = 2.0

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def track[Item](items: Iterable[Item], label: str, *, total: int | None = None) -> Iterator[Item]:
    """Yield the items, and show a bar for those that remain after `PATIENCE_SECONDS`."""
    remaining, listener = iter(items), _listener.get()
    deadline = time.monotonic() + PATIENCE_SECONDS
    for done, item in enumerate(remaining, start=1):
        yield item
        if listener:
            listener(done / total if total else None)
        elif time.monotonic() >= deadline:
            # tqdm has a `delay`, but in a notebook it still builds three widgets for every job.
            from tqdm.auto import tqdm

            yield from tqdm(remaining, desc=label, total=total, initial=done, leave=False)
            return


@contextmanager
def told_to(listener: Listener) -> Iterator[None]:
    """In place of bars, call this with the fraction done, or None. It may raise, to stop a job."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def unseen() -> AbstractContextManager[None]:
    """Show no bars for the steps of a job that has its own. A listener can still stop them."""
    outer = _listener.get()
    return told_to(lambda _: outer(None) if outer else None)
