"""What a reader's own method can do to a run, and that no outcome depends on the workers."""

import os
import threading
import warnings
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lvmbook import check, experiments, marking, progress, separation
from lvmbook.tasks.experiments import entrants, sharing

THREE = ["f2_june", "m3_joe", "m1_carlo"]
JUNE, JOE, CARLO = (f"{name}.flac" for name in THREE)
run = partial(experiments.two_speakers, speakers=THREE)
here_and_in_workers = pytest.mark.parametrize("workers", [1, 2])


def name_of(sound):
    return sound.name


def halves(mixture, models):
    return [0.5 * mixture] * 2


def in_notebook(source):
    """The variables of a cell. Its functions and classes cannot be imported by a worker."""
    variables = {"__name__": "__main__", "np": np, "threading": threading}
    exec(source, variables)
    return variables


@pytest.mark.parametrize(
    ("workers", "patience", "any_here", "any_away"),
    [
        (1, 0, True, False),
        (2, np.inf, False, True),
        (None, np.inf, True, False),
        (None, -1, True, True),
    ],
)
def test_where_the_work_is_done(workers, patience, any_here, any_away, monkeypatch):
    monkeypatch.setattr(sharing, "WORTH_SHARING_SECONDS", patience)
    monkeypatch.setattr(sharing.joblib, "cpu_count", lambda: 2)
    here = [pid == os.getpid() for pid in sharing.share_out([os.getpid] * 5, workers)]
    assert (len(here), any(here), not all(here)) == (5, any_here, any_away)


def test_only_what_cannot_be_sent_or_returned_runs_here():
    lock = threading.Lock()
    calls = [lambda: [os.getpid(), bool(lock)], lambda: [os.getpid(), threading.Lock()]]
    results = sharing.share_out([*calls, lambda: [os.getpid()]], 2)
    assert [result[0] == os.getpid() for result in results] == [True, True, False]


def test_the_books_models_are_never_copied_and_score_alike_in_workers(monkeypatch):
    copied = []
    monkeypatch.setattr(entrants, "_copy", copied.append)
    alone, shared = (run("plca", workers=n)[experiments.SCORES] for n in (1, 2))
    assert_allclose(shared, alone, atol=0.01)
    assert not copied


@here_and_in_workers
@pytest.mark.parametrize(
    "cell",
    [
        "learn = lambda _: np.zeros(3); array = lambda model: model",
        "learn = lambda _: np.zeros(300_000); array = lambda model: model",  # joblib maps it
        "learn = lambda _: (np.zeros(3), threading.Lock()); array = lambda model: model[0]",
        "learn = lambda _: (lambda x: lambda: x)(np.zeros(3)); array = lambda model: model()",
        "lock = threading.Lock(); learn = lambda _: np.zeros(3); array = lambda x: lock and x",
        "class learn:\n def __init__(self, _): self.x = np.zeros(3)\narray = lambda m: m.x",
    ],
    ids=["small", "large", "locked model", "closure", "locked function", "class"],
)
def test_every_pair_sees_its_models_as_learn_left_them(cell, workers):
    variables = in_notebook(cell)
    array = variables["array"]

    def separate(mixture, models):
        for model in models:
            array(model)[0] += 0.5
        return [array(model)[0] * mixture for model in models]

    assert_allclose(run((variables["learn"], separate), workers=workers)["snri"], 3.01, atol=0.1)


def test_learn_may_reuse_its_array():
    buffer, seen = [None], []

    def learn(sound):
        buffer[0] = sound.name
        return buffer

    run((learn, lambda x, models: seen.append(models) or [x, x]), speakers=THREE[:2], workers=1)
    assert seen == [[[JUNE], [JOE]]]


@here_and_in_workers
def test_a_notebooks_class_still_follows_its_variables_afterwards(workers):
    cell = in_notebook("gain = 1\nclass Voice:\n def gain(self): return gain")
    voice = cell["Voice"]
    run((lambda _: voice(), halves), workers=workers)
    cell["gain"] = 2
    assert voice().gain() == 2


def test_a_function_that_a_worker_cannot_find_runs_here(monkeypatch):
    cell = in_notebook("import functools\n@functools.cache\ndef gain(): return 0.5")
    monkeypatch.setattr("__main__.gain", gain := cell["gain"], raising=False)
    table = run((name_of, lambda mixture, _: [gain() * mixture] * 2), workers=2)
    assert_allclose(table["snri"], 3.01, atol=0.1)


def raises_on_a_pair(mixture, names):
    if names == [JUNE, JOE]:
        np.linalg.inv(np.zeros((2, 2)))
    return halves(mixture, names)


def silent_on_a_pair(mixture, names):
    return [mixture, (names != [JUNE, JOE]) * mixture]


def cannot_learn_june(sound):
    return {JOE: JOE, CARLO: CARLO}[sound.name]


@here_and_in_workers
def test_one_warning_names_every_failure_and_the_rest_are_scored(workers):
    rivals = {
        "sound": (name_of, halves),
        "raises": (name_of, raises_on_a_pair),
        "silent": (name_of, silent_on_a_pair),
        "deaf": (cannot_learn_june, halves),
    }
    with pytest.warns(experiments.FailedPairsWarning) as caught:
        table = run(rivals, workers=workers)
    assert [warning.filename for warning in caught] == [__file__]
    assert str(caught[0].message).splitlines()[1:] == [
        "'raises' on f2_june + m3_joe:",
        "  LinAlgError in raises_on_a_pair, at `np.linalg.inv(np.zeros((2, 2)))`: Singular matrix",
        "'silent' on f2_june + m3_joe:",
        "  ValueError: A part is silent, so it has no score. Look for a mask that is all 0.",
        "'deaf' on f2_june + m3_joe, f2_june + m1_carlo:",
        "  While learning f2_june: KeyError in cannot_learn_june, at "
        "`return {JOE: JOE, CARLO: CARLO}[sound.name]`: 'f2_june.flac'",
    ]
    failed = table.index[table[experiments.SCORES].isna().all(axis=1)]
    assert list(failed) == [6, 7, 12, 13, 18, 19, 20, 21]
    assert len(table.dropna()) == 16


@here_and_in_workers
@pytest.mark.parametrize("broken_step", [0, 1])
def test_a_method_that_never_works_soon_raises_its_first_error(broken_step, workers):
    calls = []

    def broken(*arguments):
        calls.append(arguments)
        raise KeyError(len(calls))

    method = [name_of, halves]
    method[broken_step] = broken
    with pytest.raises(KeyError) as caught:
        experiments.speech_in_noise(method, workers=workers)
    assert caught.value.args == (1,) and caught.traceback[-1].name == "broken"
    assert len(calls) == 10


def test_a_bad_first_speaker_does_not_end_the_run():
    def separate(mixture, names):
        assert names[0] != JUNE
        return halves(mixture, names)

    with pytest.warns(experiments.FailedPairsWarning):
        table = experiments.speech_in_noise((name_of, separate), speakers=THREE[:2], workers=1)
    assert list(table.dropna()["speaker"]) == ["m3_joe"] * 5


@here_and_in_workers
def test_an_interrupt_stops_the_run(workers):
    def separate(mixture, names):
        if names == [JOE, CARLO]:
            raise KeyboardInterrupt
        return halves(mixture, names)

    with pytest.raises(KeyboardInterrupt):
        run((name_of, separate), workers=workers)


@here_and_in_workers
def test_a_listener_stops_the_run_even_from_inside_a_method(workers):
    def listener(fraction):
        raise ValueError("Stop")

    with progress.told_to(listener), pytest.raises(ValueError, match="Stop"):
        run((lambda _: list(progress.track(range(3), "Steps")), halves), workers=workers)


@here_and_in_workers
@pytest.mark.parametrize(
    ("method", "error"),
    [
        ((name_of, raises_on_a_pair), "Singular"),
        ((name_of, silent_on_a_pair), "silent"),
        ((cannot_learn_june, halves), "f2_june"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_marked_method_gets_no_table_if_one_pair_fails(method, error, workers):
    """As in the project's hidden test, whose mean would skip the pair."""
    yours = tuple(marking.unaided(step, banned=("lvmbook.tasks",), seconds=20) for step in method)
    with pytest.raises((ValueError, KeyError), match=error):
        run(yours, workers=workers)


@here_and_in_workers
def test_a_refusal_is_not_a_failed_pair(workers):
    def borrows(sound):
        return separation.learn(sound) if sound.name == JOE else None

    watched = marking.unaided(borrows, banned=("lvmbook.tasks",))
    with pytest.raises(marking.Refused):
        run((lambda sound: watched(sound), halves), workers=workers)


def test_the_challenge_is_lost_by_one_failed_pair(monkeypatch):
    def separate(mixture, names):
        warnings.simplefilter("ignore")
        assert names != [JUNE, "babble.flac"], "too hard"
        return halves(mixture, names)

    monkeypatch.setattr(sharing, "WORTH_SHARING_SECONDS", np.inf)
    verdict = repr(check("beat_the_dlvm", (name_of, separate)))
    assert "every pair" in verdict and "f2_june + babble" in verdict and "too hard" in verdict
