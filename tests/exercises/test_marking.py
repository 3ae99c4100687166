import logging
import sys
import time

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from lvmbook import dice, marking, normalise

CASE = np.array([[0.8, 0.3], [0.2, 0.7]]), np.array([0.25, 0.75])
ALL = marking.Part("all", 4, [CASE])


def reference(loadings, habit):
    return habit * loadings / (loadings @ habit)[:, None]


def hides_the_call(loadings, habit):
    try:
        return dice.posterior(loadings, habit)
    except BaseException:
        return reference(loadings, habit)


@pytest.mark.parametrize(
    "borrowed",
    [
        dice.posterior,
        lambda *case: dice.posterior(*case) + 0,
        lambda *case: __import__("lvmbook").dice.posterior(*case),
        lambda loadings, habit: normalize(habit * loadings, "l1"),
        hides_the_call,
    ],
)
def test_the_librarys_version_earns_nothing_although_it_is_right(borrowed, capsys):
    assert np.allclose(borrowed(*CASE), reference(*CASE))
    assert marking.score(borrowed, reference, ALL) == 0
    assert "Write that part yourself" in capsys.readouterr().out
    with pytest.raises(marking.Refused):
        marking.verify(borrowed, CASE, reference(*CASE))


def test_normalise_a_warning_and_a_changed_argument_cost_nothing():
    def untidy(loadings, habit):
        np.log(0)
        loadings *= habit
        return normalise(loadings, axis=1)

    assert marking.score(untidy, reference, ALL, ALL) == 8


@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_a_loop_is_stopped_even_if_it_catches_exceptions(caught):
    finished = []

    def spin():
        for turn in range(20_000):
            try:
                turn += 1
                turn += 1
            except caught:
                continue
        finished.append(True)

    with pytest.raises(marking.Refused, match="never end"):
        marking.unaided(spin, seconds=0.05)()
    assert not finished


def test_the_clock_has_no_say():
    assert marking.unaided(lambda: [time.sleep(0.01) for _ in range(5)], seconds=0.001)()


def test_logs_and_prints_neither_cost_marks_nor_show_the_inputs(capsys):
    logger = logging.Logger("mine")
    logger.addHandler(logging.StreamHandler())

    def chatty(loadings, habit):
        logger.warning("habit %s", habit)
        print(loadings)
        print(habit, file=sys.stderr)
        return reference(loadings, habit)

    assert marking.score(chatty, reference, ALL) == 4
    assert capsys.readouterr() == ("4 of 4 for all.\n", "")
    marking.verify(chatty, CASE, reference(*CASE))
    assert capsys.readouterr() == (f"{CASE[0]}\nRight, for this input.\n", "")


def quotes_its_input(loadings, habit):
    raise ValueError(habit)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda *case: 3 * reference(*case), "should sum to"),
        (lambda *case: -reference(*case), "wrong sign"),
        (lambda *case: reference(*case)[::-1], "all of its entries are wrong"),
        (lambda *case: reference(*case)[0], "wrong shape"),
        (quotes_its_input, "raised ValueError at `raise ValueError(habit)`"),
    ],
)
def test_feedback_gives_a_reason_and_no_value(answer, reason, capsys):
    assert marking.score(answer, reference, ALL) == 0
    said = capsys.readouterr().out.removeprefix("0 of 4")
    assert reason in said and not set(said) & set("023456789")


def test_the_last_of_many_results_counts():
    assert marking.score(lambda: (1, 2, 3, 9), lambda: (1, 2, 3, 4), marking.Part("", 1, [()])) == 0


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        (lambda x: (x, 2 * x), 3),
        (lambda x: [x, 0], 1),
        (lambda x: (None, 2 * x), 2),
        (lambda x: x, 0),
        (lambda x: (x, 2 * x, x), 0),
        (lambda x: ([x], np.nan), 0),
        (lambda x: 1 / 0, 0),
    ],
)
def test_each_result_earns_its_own_points(answer, points):
    parts = [marking.Part("", i + 1, [(3,), (4,)], result=i) for i in range(2)]
    assert marking.score(answer, lambda x: (x, 2 * x), *parts) == points
