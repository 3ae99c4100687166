import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from lvmbook.show import name_errors


@pytest.fixture
def run(tmp_path):
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))
    name_errors.load_ipython_extension(shell)

    def run_cell(code):
        with capture_output() as shown:
            shell.run_cell(code)
        return shown.stdout, "".join(output.data["text/html"] for output in shown.outputs)

    yield run_cell
    InteractiveShell.clear_instance()


def test_a_letter_with_no_quotes_gets_advice_and_no_traceback(run):
    traceback, advice = run('from lvmbook import check\ncheck("same_voice", b)')
    assert not traceback and "<code>&quot;b&quot;</code>" in advice


def test_any_other_unknown_name_keeps_its_traceback(run):
    traceback, advice = run("plots.caller()")
    assert "NameError" in traceback and "Run All Cells" in advice
