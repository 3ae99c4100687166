"""The checker, and each chapter's checks, hints and worked solutions."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules

from IPython import get_ipython

from ..show import name_errors
from . import marking as marking
from .kinds import Exercise
from .verdict import Verdict

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for module in iter_modules(__path__)
    if module.name.startswith("chapter")
    for exercise in import_module(f".{module.name}", __name__).EXERCISES
}

if shell := get_ipython():
    name_errors.load_ipython_extension(shell)


def check(name: str, answer: object = ..., *more: object) -> Verdict:
    """Judge an answer to the named exercise. A wrong or blank answer never raises an error.

    In a notebook, the hints and the worked solution are folded away under the verdict.
    An answer in several parts needs no brackets round them.

    >>> check("decibels", 20).passed
    True
    """
    if name not in EXERCISES:
        nearest = get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    exercise = EXERCISES[name]
    return Verdict(exercise, exercise.fault((answer, *more) if more else answer))
