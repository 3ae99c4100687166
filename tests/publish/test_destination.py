import json

import pytest

from lvmbook.publish import PublishError
from lvmbook.publish.destination import staged


def build(folder, *names, kind="site"):
    with staged(folder, kind) as stage:
        for name in names:
            (stage / name).write_text("built")


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("[!.]*")}


def test_a_folder_that_we_did_not_make_is_refused_untouched(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(PublishError, match="new or empty"):
        build(tmp_path, "index.html")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_second_build_replaces_only_the_first(tmp_path):
    build(tmp_path, "index.html", "old.html")
    (tmp_path / "CNAME").write_text("mine")
    build(tmp_path, "index.html", "new.html")
    assert contents(tmp_path) == {"index.html": "built", "new.html": "built", "CNAME": "mine"}
    with pytest.raises(PublishError, match="CNAME is yours"):
        build(tmp_path, "CNAME")
    with pytest.raises(PublishError, match="did not write"):
        build(tmp_path, "index.html", kind="slides")
    assert contents(tmp_path)["CNAME"] == "mine"


def test_a_folder_with_only_hidden_files_is_taken_as_empty(tmp_path):
    (tmp_path / ".nojekyll").write_text("built")
    build(tmp_path, "index.html", ".nojekyll")
    assert contents(tmp_path) == {"index.html": "built"}


def test_a_failed_build_leaves_the_last_one(tmp_path):
    build(tmp_path, "index.html")
    with pytest.raises(KeyboardInterrupt), staged(tmp_path, "site"):
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"index.html": "built"}


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "mine").write_text("mine")
    build(tmp_path / "site", "index.html")
    record = tmp_path / "site" / ".lvmbook-site.json"
    record.write_text(json.dumps(["index.html", "../mine", str(tmp_path / "mine")]))
    build(tmp_path / "site", "index.html")
    assert (tmp_path / "mine").exists()
