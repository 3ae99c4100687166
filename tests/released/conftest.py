"""What readers and lecturers stored with a released edition, from the repository's history."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest

FIRST_EDITION = "4e01097"


@pytest.fixture(scope="module")
def first_edition(tmp_path_factory):
    root = tmp_path_factory.mktemp("first edition")
    command = ["git", "archive", FIRST_EDITION, "chapters", "homework"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(root)
    return root
