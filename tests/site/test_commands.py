import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lvmbook import cli


@pytest.fixture
def lectures(tmp_path):
    folder = tmp_path / "Zoë's lectures"
    folder.mkdir()
    for name, code in ("01-fine", "print('<b>', 6 * 7)"), ("02-broken", "1 / 0"):
        cells = [new_markdown_cell("# Mine & yours"), new_code_cell(code)]
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder


def test_chosen_chapters_of_a_lecturers_own_are_exported_and_not_changed(lectures, tmp_path):
    before = (lectures / "01-fine.ipynb").read_bytes()
    cli.main(["slides", str(tmp_path / "out"), "--only", "1", "--folder", str(lectures)])
    assert "&lt;b&gt; 42" in (tmp_path / "out" / "01-fine.html").read_text()
    assert "Mine &amp; yours" in (tmp_path / "out" / "index.html").read_text()
    assert (lectures / "01-fine.ipynb").read_bytes() == before


@pytest.mark.parametrize(
    ("numbers", "message"), [(["2"], "02-broken.ipynb does not run"), (["7"], "no chapter 7")]
)
def test_a_failure_names_its_cause_and_writes_nothing(lectures, tmp_path, numbers, message):
    with pytest.raises(SystemExit, match=message):
        cli.main(["slides", str(tmp_path / "out"), "--only", *numbers, "--folder", str(lectures)])
    assert list(tmp_path.glob("out/*")) == []


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"extra \[site\]"):
        cli.main(["site", str(tmp_path)])
