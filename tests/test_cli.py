import shutil
from pathlib import Path

import nbformat
import pytest

from lvmbook import cli, copies
from lvmbook.folders import CHAPTERS

FIRST, SECOND = "00-start-here.ipynb", "01-dice-and-a-caller.ipynb"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def change(path, edit):
    notebook = nbformat.read(path, 4)
    edit(notebook)
    nbformat.write(notebook, path)


def add_a_note(notebook):
    notebook.cells.append(nbformat.v4.new_markdown_cell("A note."))


def run_and_save(notebook):
    notebook.metadata.language_info.version = "3.15.1"
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.update(execution_count=1, outputs=[])
        cell.metadata |= {"scrolled": True, "editable": True, "tags": []} | cell.metadata


@pytest.fixture
def book(tmp_path, monkeypatch):
    """The originals of a book of two chapters, which a test can revise."""
    (tmp_path / "book").mkdir()
    for name in FIRST, SECOND:
        shutil.copy(CHAPTERS / name, tmp_path / "book")
    monkeypatch.setattr(copies, "CHAPTERS", tmp_path / "book")
    return tmp_path / "book"


@pytest.fixture
def mine(book, tmp_path):
    copies.copy(tmp_path / "mine")
    return tmp_path / "mine"


def revise(book, words="Revised."):
    for path in book.iterdir():
        change(path, lambda notebook: notebook.cells[1].update(source=words))


def test_copy_writes_every_chapter(tmp_path):
    cli.main(["copy", str(tmp_path / "Zoë's course" / "week 1")])
    assert contents(tmp_path / "Zoë's course" / "week 1") == contents(CHAPTERS) != {}


def test_copy_restores_what_is_missing_and_keeps_what_was_changed(book, mine, capsys):
    (mine / FIRST).write_text("my answers")
    (mine / SECOND).unlink()
    cli.main(["copy", str(mine)])
    assert contents(mine) == contents(book) | {FIRST: b"my answers"}
    assert f"Kept your own {FIRST}" in capsys.readouterr().out


def test_a_chapter_that_was_only_run_is_left_alone_until_there_is_a_new_edition(book, mine):
    change(mine / FIRST, run_and_save)
    before = contents(mine)
    assert len(copies.copy(mine)) == 1 and contents(mine) == before
    revise(book)
    assert len(copies.copy(mine)) == 1 and contents(mine) == contents(book)


@pytest.mark.parametrize(
    "edit",
    [
        add_a_note,
        lambda notebook: notebook.cells.pop(3),
        lambda notebook: notebook.cells[0].metadata.slideshow.update(slide_type="skip"),
        lambda notebook: notebook.metadata.update(authors=["Me"]),
    ],
)
def test_an_edited_chapter_is_kept_with_the_new_edition_beside_it(book, mine, edit):
    change(mine / FIRST, edit)
    edited = (mine / FIRST).read_bytes()
    for words in "The second edition.", "The third edition.":
        revise(book, words)
        assert "The new edition is 00-start-here-new.ipynb" in copies.copy(mine)[1]
        beside = {FIRST: edited, "00-start-here-new.ipynb": (book / FIRST).read_bytes()}
        assert contents(mine) == contents(book) | beside


def test_the_edition_beside_is_kept_if_edited_and_stays_away_if_deleted(book, mine):
    change(mine / FIRST, add_a_note)
    revise(book)
    copies.copy(mine)
    change(mine / "00-start-here-new.ipynb", add_a_note)
    before = contents(mine)
    revise(book, "Revised again.")
    copies.copy(mine)
    (mine / "00-start-here-new-2.ipynb").unlink()
    copies.copy(mine)
    assert contents(mine) == before | {SECOND: (book / SECOND).read_bytes()}


@pytest.mark.parametrize("record", ["", "[1]", '{"00-start-here.ipynb": 1}'])
def test_a_damaged_record_costs_no_chapter(book, mine, record):
    before = contents(mine)
    (mine / copies.RECORD).write_text(record)
    revise(book)
    copies.copy(mine)
    assert contents(mine).items() > before.items()


def test_a_full_disk_leaves_no_stub_and_an_old_stub_is_mended(book, mine, monkeypatch):
    def fill_the_disk(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError("No space left on device")

    revise(book)
    (mine / FIRST).unlink()
    before = sorted(mine.iterdir()), contents(mine)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="1"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        cli.main(["copy", str(mine)])
    assert (sorted(mine.iterdir()), contents(mine)) == before
    (mine / FIRST).write_bytes((book / FIRST).read_bytes()[:100])
    copies.copy(mine)
    assert contents(mine) == contents(book)


def test_copy_onto_a_file_says_what_to_do(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit, match="1"):
        cli.main(["copy", str(tmp_path / "file")])
    assert "Choose a folder" in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "mine"


def test_even_a_checkout_opens_a_copy_unless_the_originals_are_named(tmp_path, monkeypatch):
    launches = []
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(cli, "launch", lambda *given: launches.append(given))
    cli.main(["--port", "8890"])
    assert contents(tmp_path / "lvmbook-chapters") == contents(CHAPTERS)
    assert launches == [(tmp_path / "lvmbook-chapters", ["--ip=127.0.0.1", "--port", "8890"])]
    cli.main(["--folder", str(CHAPTERS)])
    assert launches[-1][0] == CHAPTERS and not (CHAPTERS / copies.RECORD).exists()
