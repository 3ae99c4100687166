import unicodedata

import pytest
from course import class_list

CLEAN = 'id,first_name,last_name\n007,Zoë,Müller\nb2,Mary Ann,"Lee, Jr."\n'
STUDENTS = {
    "007": {"first_name": "Zoë", "last_name": "Müller"},
    "b2": {"first_name": "Mary Ann", "last_name": "Lee, Jr."},
}


def read(tmp_path, content):
    (tmp_path / "class.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return class_list.read(tmp_path / "class.csv")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n") + ",,\r\n\r\n",
        unicodedata.normalize("NFD", CLEAN),
        "Signals, 2027\n\n" + CLEAN,
        "Surname;Given name;Group;Student ID\nMüller;Zoë;1; 007 \nLee, Jr.;Mary Ann;2;b2",
        "ID\tFirst Name\tLast Name\n007\tZoë\tMüller\nb2\tMary Ann\tLee, Jr.\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == STUDENTS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        ("name\nZoë\n", 'no column is headed "id"'),
        ("id\n", "no students"),
        (CLEAN + ",No,Id\n", "line 4: the id is empty"),
        (CLEAN + "B2,Other,Person\n", "line 4: .* twice"),
        (CLEAN + "2.027E+11,Long,Number\n", "rounded"),
        (CLEAN + "../x,A,Path\n", "a folder's name cannot"),
        (CLEAN.replace('"', ""), "line 3 has more cells"),
    ],
)
def test_an_unclear_list_gets_a_message_that_names_the_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)
