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
        CLEAN.replace("first_name,last_name", "First,Last"),
        CLEAN.replace("b2", "ID,First name,Last name\nb2"),
        'id,first,last,remarks\n007,Zoë,Müller,"Joined late,\nin May"\nb2,Mary Ann,"Lee, Jr.",\n',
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
        (CLEAN.replace("Zoë", '"Zoë'), "line 2 opens a quote"),
        (CLEAN.replace('Jr."\n', "Jr."), "line 3 opens a quote"),
        ('id,name,group\n1,Ann,"A\n2,Bob,B\n', "line 2 opens a quote"),
        ('id,name,group\n1,Ann,"A\n2,Bob\n', "line 2 opens a quote"),
        (CLEAN + "Total,2,\n", "line 4: 'Total' does not look like a student"),
        (CLEAN + "\n2 students\n", "line 5: .* footer"),
        (CLEAN + "Exported on 5 May,by the registry,\n", "footer"),
        ("id\n101\n102\nConfidential\n", "footer"),
        ("id,name\nann,Ann Lee\nb2,Bo Ek\nOffice of the Registrar\n", "footer"),
        ("id,Vorname,Nachname\n1,Zoë,Müller\n", "'Vorname' is not a heading"),
    ],
)
def test_an_unclear_list_gets_a_message_that_names_the_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)


def test_a_whole_name_in_one_column_is_kept(tmp_path):
    assert read(tmp_path, "ID,Student Name\n1,Ann Lee\n") == {"1": {"last_name": "Ann Lee"}}


def test_a_student_may_be_called_page(tmp_path):
    assert list(read(tmp_path, "id,name\nlee,Ann Lee\nek,Bo Ek\npage,Jo Page\n"))[-1] == "page"
