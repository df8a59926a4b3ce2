"""Settings for both `course` and nbgrader. docs/grading.md lists the limits that you can change."""

from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "outliers"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)

# nbgrader's commands and formgrader's buttons run the same code as `course`.
c.Autograde.exporter_class = "coursekit.hooks.GradingExporter"
c.GenerateFeedback.exporter_class = "coursekit.hooks.FeedbackExporter"
c.GenerateAssignment.exporter_class = "coursekit.hooks.ReleaseExporter"
c.ExchangeFactory.release_feedback = "coursekit.hooks.ReleaseFeedback"

# Releasing fills in each notebook's list before handing in. The two steps go on either side of
# nbgrader's removal of hidden tests and mark schemes.
c.GenerateAssignment.preprocessors.insert(-4, "outlierlab.outline.NoteCells")
c.GenerateAssignment.preprocessors.insert(-2, "outlierlab.outline.FillList")
# Students see each test cell as one line, which says what it judges.
c.GenerateAssignment.preprocessors.insert(-2, "coursekit.notebook.folding.FoldTests")

c.Grading.warm_up = "outlierlab.warm.warm_up"
c.Grading.shared = ("data", "src/outlierlab")
