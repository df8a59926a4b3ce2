"""The nbgrader_config.py of older class folders, which no command has upgraded yet."""

FIRST = """
from pathlib import Path

c = get_config()
c.CourseDirectory.course_id = "outliers"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.Autograde.exporter_class = "coursekit.hooks.GradingExporter"
c.GenerateFeedback.exporter_class = "coursekit.hooks.FeedbackExporter"
c.GenerateAssignment.exporter_class = "coursekit.hooks.ReleaseExporter"
c.Grading.shared = ("data", "src/outlierlab")
"""
SECOND = f"""{FIRST}
c.ExchangeFactory.release_feedback = "coursekit.hooks.ReleaseFeedback"
c.GenerateAssignment.preprocessors.insert(-4, "outlierlab.outline.NoteCells")
c.GenerateAssignment.preprocessors.insert(-2, "outlierlab.outline.FillList")
c.GenerateAssignment.preprocessors.insert(-2, "coursekit.notebook.folding.FoldTests")
"""


def use_settings(tiny, text):
    (tiny.root / "nbgrader_config.py").write_text(text)
    (tiny.root / "nbgrader_config.json").unlink()
