"""Try every method on every pair. A trial that fails costs only its own rows."""

import random
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import whole_number
from ...progress import track
from ...sound import audio
from ...sound.clip import Sound, require_alike
from .. import metrics
from . import failures
from .comparison import SCORES
from .entrants import Entrant, Separate
from .sharing import Call, share_out

Trial = tuple[str, str, str]  # the method's label, and the names of two recordings

PATIENCE = 10  # a run gives up after this many failures for each method, if nothing has succeeded


class Run:
    """One experiment. `sounds` holds each recording's training sound and test sound."""

    def __init__(
        self,
        entrants: Mapping[str, Entrant],
        sounds: Mapping[str, tuple[Sound, Sound]],
        workers: int | None,
    ) -> None:
        require_alike(*(test for _, test in sounds.values()))
        self.entrants, self.sounds = entrants, sounds
        self.workers = None if workers is None else whole_number(workers, "workers", least=1)
        self.reasons: dict[tuple[str, ...], str] = {}
        self.first_error: Exception | None = None

    def table(self, pairs: Sequence[tuple[str, str]], *, score_both: bool) -> pd.DataFrame:
        """The scores of the first of each pair, or of both."""
        trials = [(label, *pair) for label, pair in product(self.entrants, pairs)]
        with warnings.catch_warnings():  # so that a filter set by a method cannot hide the report
            scores = self._separate(trials, self._learn())
        if failed := [trial for trial in trials if trial not in scores]:
            failures.report({trial: self._reason(trial) for trial in failed})
        rows = []
        for label, first, second in trials:
            both = scores.get((label, first, second), np.full((2, len(SCORES)), np.nan))
            rows.append([label, first, second, *both[0]])
            if score_both:
                rows.append([label, second, first, *both[1]])
        return pd.DataFrame(rows, columns=["method", "speaker", "other", *SCORES])

    def _learn(self) -> dict[tuple[str, str], Call]:
        calls = {
            (label, name): partial(entrant.train, training)
            for name, (training, _) in self.sounds.items()
            for label, entrant in self.entrants.items()
        }
        return self._attempt(calls, "Learning")

    def _separate(
        self, trials: Sequence[Trial], models: Mapping[tuple[str, str], Call]
    ) -> dict[Trial, np.ndarray]:
        ready = [(m, a, b) for m, a, b in trials if (m, a) in models and (m, b) in models]
        random.Random(0).shuffle(ready)  # so that one bad recording cannot use up the patience
        calls = {
            (label, a, b): partial(
                _score,
                self.entrants[label].separate,
                [models[label, a], models[label, b]],
                [self.sounds[a][1], self.sounds[b][1]],
            )
            for label, a, b in ready
        }
        return self._attempt(calls, "Separating")

    def _attempt(self, calls: Mapping[Any, Call], stage: str) -> dict[Any, Any]:
        """The results of the calls that succeed. Each key is a label, and then recordings."""
        results = {}
        with closing(share_out(list(calls.values()), self.workers)) as outcomes:
            pending = track(zip(calls, outcomes, strict=True), stage, total=len(calls))
            for done, (key, outcome) in enumerate(pending, start=1):
                if isinstance(outcome, Exception):
                    self._note(outcome, stage, *key)
                else:
                    results[key] = outcome
                if done == PATIENCE * len(self.entrants) and not results:
                    break
        if self.first_error and not results:
            self.first_error.add_note("Nothing else that was tried could be scored either.")
            raise self.first_error
        return results

    def _note(self, error: Exception, stage: str, label: str, *names: str) -> None:
        """Keep the error for the report, unless it must stop the run, as it must in marking."""
        error.add_note(f"{stage} {' + '.join(map(str, names))} by {label!r} failed.")
        entrant = self.entrants[label]
        if any(hasattr(x, "stops_experiments") for x in (error, entrant.learn, entrant.separate)):
            raise error
        self.reasons[label, *names] = failures.describe(error)
        self.first_error = self.first_error or error

    def _reason(self, trial: Trial) -> str:
        label, *names = trial
        for name in names:
            if reason := self.reasons.get((label, name)):
                return f"While learning {name}: {reason}"
        return self.reasons[trial]


def _score(separate: Separate, models: Sequence[Call], sounds: Sequence[Sound]) -> np.ndarray:
    """(2, 4): the scores of both sources."""
    truth = audio.balance(*sounds)
    mixture = truth[0] + truth[1]
    parts = separate(mixture, [fresh_model() for fresh_model in models])
    if not isinstance(parts, Sequence) or [type(part) for part in parts] != [Sound, Sound]:
        raise TypeError("Your separate(mixture, models) must return a list of two Sounds.")
    if any(part.peak == 0 for part in parts):
        raise ValueError("A part is silent, so it has no score. Look for a mask that is all 0.")
    ratios = metrics.bss_eval(truth, parts)
    gains = [metrics.snr_improvement(*pair, mixture) for pair in zip(truth, parts, strict=True)]
    return np.transpose([gains, ratios.sdr, ratios.sir, ratios.sar])
