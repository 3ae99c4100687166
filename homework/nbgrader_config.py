"""nbgrader's settings for this course. docs/teaching.md says how to use it."""

import os
import sys
import sysconfig
from pathlib import Path

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, GenerateSolution
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, SaveAutoGrades

SEED = 2027  # Change this for a new year's numbers, before you generate any assignment.

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT))
from course import collector, fair_marks, marks_sheet, offline, seed, tidy  # noqa: E402

# nbgrader runs its database's tool by name, which fails if the environment is not activated.
os.environ["PATH"] += os.pathsep + sysconfig.get_path("scripts")

c = get_config()  # noqa: F821
c.CourseDirectory.root = str(ROOT)
c.CourseDirectory.course_id = "lvmbook"
c.Exchange.root = str(ROOT / "exchange")

c.SetSeed.seed = SEED
for step in GenerateAssignment, GenerateSolution:
    c[step.__name__].preprocessors = [seed.SetSeed, *step.preprocessors.default()]

# Each rubric is in its question, where the marker sees it and the student does not.
c.ClearMarkScheme.enforce_metadata = False
c.GenerateFeedback.preprocessors = [
    ClearHiddenTests,
    ClearMarkScheme,
    *GenerateFeedback.preprocessors.default(),
]
c.GenerateFeedback.force = True  # or it would keep the marks of an earlier run

c.Autograde.sanitize_preprocessors = [tidy.Tidy, *Autograde.sanitize_preprocessors.default()]
c.Execute.extra_arguments = ["--InteractiveShell.xmode=Minimal"]  # a traceback would quote a test
c.Autograde.autograde_preprocessors = [
    fair_marks.FairMarks if step is SaveAutoGrades else step
    for step in Autograde.autograde_preprocessors.default()
]
# On a busy machine, BLAS's threads wait for one another, and run many times slower than one.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def seconds_allowed(cell):
    """These only keep the marking from hanging. A test that meets its limit is left unmarked."""
    about = cell.metadata.get("nbgrader", {})
    return 3600 if about.get("grade_id") == "project-score" else 300 if about else 60


c.Execute.startup_timeout = c.Execute.iopub_timeout = 300
c.Execute.timeout_func = seconds_allowed

c.ZipCollectApp.collector_plugin = collector.ByClassList
c.ExportApp.plugin_class = marks_sheet.MarksSheet
c.HTMLExporter.template_file = str(offline.TEMPLATE)
c.HTMLExporter.filters = {"with_local_mathjax": offline.with_local_mathjax}
