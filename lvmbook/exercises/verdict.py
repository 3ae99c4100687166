"""What the checker tells the reader."""

import inspect
import textwrap
from dataclasses import dataclass

from ..keys import OWN_KEYS
from ..show.advice import banner
from ..show.style import GREY, ORANGE, TEAL
from .kinds import BLANK, Exercise


@dataclass(frozen=True, repr=False)
class Verdict:
    """The judgement of one answer. In a notebook, each hint unfolds to offer the next."""

    exercise: Exercise
    fault: str | None

    @property
    def passed(self) -> bool:
        """Whether the answer was right."""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.fault is None:
            return "Correct."
        return f"{'Not answered' if self.fault == BLANK else 'Not yet'}. {self.fault}"

    def _repr_markdown_(self) -> str:
        colour = TEAL if self.passed else GREY if self.fault == BLANK else ORANGE
        return f"{banner(repr(self), colour)}\n\n{self.help}"

    @property
    def help(self) -> str:
        """Markdown for the worked solution, folded inside the hints until the answer is right."""
        folded = _fold("Worked solution", self._worked_solution())
        if not self.passed:
            for number, hint in reversed(list(enumerate(self.exercise.hints, start=1))):
                folded = _fold(f"Hint {number}", f"{hint}\n\n{folded}")
        return folded

    def _worked_solution(self) -> str:
        solution = self.exercise.solution
        code = f"\n\n```python\n{inspect.getsource(solution)}```" if callable(solution) else ""
        return textwrap.dedent(self.exercise.explanation).strip() + code


def _fold(title: str, markdown: str) -> str:
    summary = f'<summary style="cursor:pointer;padding:4px 0" {OWN_KEYS}><b>{title}</b></summary>'
    return f"<details>{summary}\n\n{markdown}\n\n</details>"
