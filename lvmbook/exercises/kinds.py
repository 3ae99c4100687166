"""The kinds of exercise, and how each one finds the fault in an answer."""

import copy
import inspect
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .comparison import agree, as_numbers, brief, difference, is_complex

BLANK = "Put your answer in place of the ... and run the cell again."
RANDOM_CASES = 6


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """One exercise. Its question is in the chapter. Hints and the explanation are Markdown."""

    name: str
    solution: Any
    hints: Sequence[str]
    explanation: str

    def fault(self, answer: object) -> str | None:
        """What is wrong with this answer, or None if it is right."""
        return BLANK if _is_blank(answer) else self._wrong_kind(answer) or self._fault(answer)

    def _wrong_kind(self, answer: object) -> str | None:
        if inspect.isroutine(answer):
            name = answer.__name__ if answer.__name__.isidentifier() else "my_function"
            return (
                "You passed a function, but the answer is what it returns. Call it, with "
                f'brackets and any arguments after its name: `check("{self.name}", {name}())`.'
            )
        if is_complex(answer):
            return "Your answer holds complex numbers, and it must be real."
        return None

    @abstractmethod
    def _fault(self, answer: Any) -> str | None: ...


@dataclass(frozen=True, kw_only=True)
class Numbers(Exercise):
    """The answer is a number or a few of them. `mistakes` pairs wrong answers with advice."""

    tolerance: float
    mistakes: Sequence[tuple[Any, str]]

    def _fault(self, answer: Any) -> str | None:
        given = as_numbers(answer)
        if given is None and isinstance(answer, str):
            return "Write the answer as a number or a sum, with no quotes round it: 0.75, or 3 / 4."
        if given is None or given.size != np.size(self.solution):
            size = np.size(self.solution)
            wanted = "one number" if size == 1 else f"a list of {size} numbers"
            too_many = given is not None and given.size > size
            point = " Write decimals with a point, as in 0.75: a comma starts another number."
            return f"The answer is {wanted}.{point if too_many else ''}"

        def errors(value: Any) -> np.ndarray:
            return np.abs(given.ravel() - value)

        allowed = self.tolerance * 1.001
        if (right := errors(self.solution) <= allowed).all():
            return None
        for value, advice in sorted(self.mistakes, key=lambda mistake: errors(mistake[0]).max()):
            if errors(value).max() <= allowed:
                return advice
        subject = "That" if given.size == 1 else f"Number {right.argmin() + 1} in your list"
        return (
            f"{subject} is not within {self.tolerance:g} of the answer. Go over your steps again."
        )


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """The answer is a letter. `mistakes` says what is wrong with each of the others."""

    mistakes: Mapping[str, str]

    def _fault(self, answer: Any) -> str | None:
        letter = str(answer).strip(" ().").lower()
        if letter == self.solution:
            return None
        letters = ", ".join(f'"{option}"' for option in sorted([self.solution, *self.mistakes]))
        return self.mistakes.get(letter, f"The answer is one of {letters}, with its quotes.")


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The answer is a function that must agree with `solution` on several inputs.

    `example` is a small input that a reader can follow, and `random_case` makes others. A usual
    mistake is recognised by its results: `mistakes` pairs functions that make one with advice.
    """

    example: tuple[Any, ...]
    random_case: Callable[[np.random.Generator], tuple[Any, ...]]
    mistakes: Sequence[tuple[Any, str]]

    def _wrong_kind(self, answer: object) -> str | None:
        if not callable(answer):
            return "Pass the function itself, by its name and with no brackets after it."
        return None

    def _fault(self, answer: Any) -> str | None:
        rng = np.random.default_rng(0)
        for case in [self.example, *(self.random_case(rng) for _ in range(RANDOM_CASES))]:
            if fault := self._fault_on(answer, case):
                return fault
        return None

    def _fault_on(self, answer: Callable[..., Any], case: tuple[Any, ...]) -> str | None:
        arguments = copy.deepcopy(case)
        try:
            result = answer(*arguments)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            line = f" at `{frames[1].line}`" if len(frames) > 1 and frames[1].line else ""
            return (
                f"Your function raised {type(error).__name__}{line}: {error}\n{self._inputs(case)}"
            )
        if _is_blank(result):
            return BLANK if result is not None else "Your function returns nothing. Add a `return`."
        if not all(map(np.array_equal, arguments, case, strict=True)):
            return (
                "Your function changes an array that it was given. Write `x = x * y` in place of "
                "`x *= y`, or work on a copy."
            )
        expected = self.solution(*case)
        if agree(result, expected):
            return None
        for mistake, advice in self.mistakes:
            if agree(result, mistake(*case)):
                return advice
        return f"{difference(result, expected)}\n{self._inputs(case)}"

    def _inputs(self, case: tuple[Any, ...]) -> str:
        names = inspect.signature(self.solution).parameters
        shown = (f"{name} = {brief(value)}" for name, value in zip(names, case, strict=True))
        intro = (
            "It was given" if case is self.example else "It passed a first test, but was then given"
        )
        return f"{intro}:\n" + "\n".join(shown)


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """Any answer passes in which `judge` finds no fault. `solution()` returns one such."""

    judge: Callable[[Any], str | None]

    def _fault(self, answer: Any) -> str | None:
        return self.judge(answer)


def distribution_fault(value: object, name: str, shape: tuple[int, int]) -> str | None:
    """What keeps a value from being a table of this shape with a distribution in each column."""
    table = as_numbers(value)
    if table is None or table.shape != shape:
        return f"Make {name} an array of shape {shape}, with a distribution in each column."
    if not (table >= -1e-12).all():
        return f"The entry {table.min():.3g} in {name} cannot be a probability."
    if not np.allclose(table.sum(axis=0), 1, rtol=0, atol=2e-3):
        sums = brief(table.sum(axis=0))
        return f"Each column of {name} must sum to 1, but they sum to {sums}. Avoid rounding."
    return None


def _is_blank(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(part is ... for part in value)
    return value is None or value is ... or (isinstance(value, str) and value == "...")
