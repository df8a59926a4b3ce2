"""Settings for both `course` and nbgrader. docs/grading.md lists the limits that you can change."""

import sys
from contextlib import suppress
from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "outliers"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)

# nbgrader's commands and formgrader's buttons run the same code as `course`.
c.Autograde.exporter_class = "coursekit.hooks.GradingExporter"
c.GenerateFeedback.exporter_class = "coursekit.hooks.FeedbackExporter"
c.GenerateAssignment.exporter_class = "coursekit.hooks.ReleaseExporter"
c.ExchangeFactory.release_feedback = "coursekit.hooks.ReleaseFeedback"

# nbgrader's export and formgrader show the same marks as `course`. If this import failed loudly,
# nbgrader would go on without this whole file. As it is, it stops at the classes named above.
if "nbgrader.apps" in sys.modules:
    with suppress(ImportError):
        import coursekit.hooks  # noqa: F401

# Releasing fills in each notebook's list before handing in, and folds each test cell to one line.
# It moves these steps to their places on either side of nbgrader's removal of hidden tests.
c.GenerateAssignment.preprocessors.append("outlierlab.outline.NoteCells")
c.GenerateAssignment.preprocessors.append("outlierlab.outline.FillList")
c.GenerateAssignment.preprocessors.append("coursekit.notebook.folding.FoldTests")

c.Grading.warm_up = "outlierlab.warm.warm_up"
c.Grading.shared = ("data", "src/outlierlab")
