"""Set-up for the tests, the docstrings' examples and the chapters alike."""

import os

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--live", action="store_true", help="run every chapter before presenting it")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers already fill the cores
