import pytest
from course.owners import Owners

CLASS = {
    "1": "Ann Lee",
    "2": "Zoë Müller",
    "3": "",
    "81": "Mary Ann Lee",
    "late": "Kim Park",
    "b-12": "",
    "20271234": "Wei Wang",
    "20275678": "Wei Wang",
    "jsmith": "",
}


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("1.ipynb", "1"),
        ("3_hw1.ipynb", "3"),
        ("3_hw1-1.ipynb", "3"),
        ("week 2/3/hw1 (1).ipynb", "3"),
        ("hw1_81_final.ipynb", "81"),
        ("hw1 b-12.ipynb", "b-12"),
        ("mullerzoe_LATE_48214_9913001_hw1-1.ipynb", "2"),
        ("mullerzoe_3_1_Untitled3.ipynb", "2"),
        ("Zoe Muller_81_assignsubmission_file_/dice and EM.ipynb", "2"),
        ("Ann Lee homework 1 v2.ipynb", "1"),
        ("Lee, Mary Ann - HW1.ipynb", "81"),
        ("my best try 20271234.ipynb", "20271234"),
        ("Wei Wang 20275678.ipynb", "20275678"),
        ("smithjo_48214_9913001_jsmith_hw1.ipynb", "jsmith"),
    ],
)
def test_a_clear_name_is_taken(path, owner):
    assert Owners(CLASS, "hw1").of(path) == [owner]


@pytest.mark.parametrize(
    "path",
    [
        "smithbob_LATE_48214_9913001_hw1-1.ipynb",
        "smithbob_2_3_hw1.ipynb",
        "Bob Smith_81_assignsubmission_file_/hw1.ipynb",
        "Bob Smith late.ipynb",
        "hw1-1.ipynb",
        "hw1 2.ipynb",
        "hw1 copy 2.ipynb",
        "hw_1.ipynb",
        "Homework 1.ipynb",
        "Homework 2.ipynb",
        "hw1 version 2.ipynb",
        "hw1_final-2.ipynb",
        "hw1 final 2.ipynb",
        "hw1 late.ipynb",
        "Problem set 1.ipynb",
        "2/smithbob.ipynb",
        "section 2/hw1.ipynb",
        "Jo Ann Lee.ipynb",
        "Wei Wang.ipynb",
        "Ann Lee/20271234.ipynb",
    ],
)
def test_a_doubtful_one_never_is(path):
    assert len(Owners(CLASS, "hw1").of(path)) != 1
