"""Set-up for the tests, the docstrings' examples and the chapters alike."""

import os
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import settings
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

CLAIMS = Path(__file__).parent / "tests" / "claims"
NO_PROGRESS_BARS = "from lvmbook import progress; progress.PATIENCE_SECONDS = float('inf')"

collect_ignore = ["lvmbook/publish"]  # it has no examples, and needs the extras

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers already fill the cores
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Have nbval run each chapter's claims in its kernel, after the last cell."""
    report = yield
    if isinstance(collector, IPyNbFile) and report.result:
        for item in report.result:
            item.cell.execution_count = 1  # stored with none, which nbval refuses beside outputs
        report.result.insert(0, _added(collector, "Set-up", NO_PROGRESS_BARS))
        if (claims := CLAIMS / f"chapter{collector.path.name[:2]}.py").exists():
            report.result.append(_added(collector, "Claims", claims.read_text()))
    return report


def _added(chapter, name, source):
    cell = new_code_cell(source)
    return IPyNbCell.from_parent(
        chapter, name=name, cell_num=-1, cell=cell, options=defaultdict(bool)
    )
