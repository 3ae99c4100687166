"""Add a class list to the gradebook: `python -m course.import_class class.csv`."""

import csv
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.apps import NbGrader

from . import class_list


class ImportClass(NbGrader):
    """An nbgrader application, so that it reads the same settings and finds the same gradebook."""

    description = "Add the students in a CSV file. If any row is wrong, nobody is added."

    def start(self) -> None:
        super().start()
        if not Path("nbgrader_config.py").is_file():  # or nbgrader would start a gradebook here
            self.fail("Run this in the course's folder, which holds nbgrader_config.py.")
        if len(self.extra_args) != 1:
            self.fail("Give one CSV file. If its name has spaces, put it in quotes.")
        try:
            students = class_list.read(Path(self.extra_args[0]))
        except (OSError, ValueError, csv.Error) as error:
            self.fail("%s: %s", self.extra_args[0], error)
        with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as gradebook:
            for student_id, details in students.items():
                gradebook.update_or_create_student(student_id, **details)
        named = sum(bool(s.get("first_name") or s.get("last_name")) for s in students.values())
        print(f"Imported {len(students)} students, {named} of them with a name.")


if __name__ == "__main__":
    ImportClass.launch_instance()
