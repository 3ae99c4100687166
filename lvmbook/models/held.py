"""Steps that keep some urns or weights as they start (chapters 6 to 8)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import number, whole_number
from . import em
from .tables import FLOORS, Table

type MStep = Callable[[em.EStep], Table] | None


def urns(
    steps: em.Steps, given: ArrayLike | None, fix_bases: bool | int, n_urns: int, handicap: float
) -> em.Steps:
    """Hold the first `fix_bases` urns, and cut the claims of the others by the `handicap`."""
    n_fixed = n_urns * int(fix_bases) if isinstance(fix_bases, bool | np.bool_) else fix_bases
    fixed = np.arange(n_urns) < whole_number(n_fixed, "fix_bases", least=0, most=n_urns)
    if fixed.any() and given is None:
        raise ValueError("fix_bases=True needs the values to hold: pass bases=... too.")
    claims = np.where(fixed, 1, 1 - number(handicap, "handicap", least=0, most=0.99))
    e_step = steps.e_step
    if claims.min() < 1:
        steps = replace(steps, e_step=lambda S, W, H: e_step(S, W * claims.astype(W.dtype), H))
    return replace(steps, new_urns=_keeping(steps.new_urns, fixed, lambda split: split.W))


def weights(steps: em.Steps, given: ArrayLike | None, fix_weights: bool, draws: Table) -> em.Steps:
    """Hold all the weights, or else just those of the pickers who have no draws to learn from."""
    if not isinstance(fix_weights, bool | np.bool_):
        raise ValueError("fix_weights must be True or False. It holds every picker's, or none.")
    if fix_weights and given is None:
        raise ValueError("fix_weights=True needs the values to hold: pass weights=... too.")
    fixed = (draws == 0) | fix_weights
    return replace(steps, new_weights=_keeping(steps.new_weights, fixed, lambda split: split.H))


def zeros(steps: em.Steps, W: Table, H: Table) -> em.Steps:
    """In EM a probability that starts at zero stays there. So it may not climb from the floor."""
    return replace(
        steps,
        new_urns=_keeping(steps.new_urns, W == 0, lambda split: FLOORS[split.W.dtype]),
        new_weights=_keeping(steps.new_weights, H == 0, lambda split: FLOORS[split.H.dtype]),
    )


def _keeping(m_step: MStep, entries: np.ndarray, old: Callable) -> MStep:
    """The M step, but with the `old` values in these entries. None if nothing is left to learn."""
    if m_step is None or entries.all():
        return None
    return (lambda split: np.where(entries, old(split), m_step(split))) if entries.any() else m_step
