"""Whatever a later nbgrader changes, it runs no student's code itself and releases no secret."""

import random
import sys

import pytest
from nbgrader import preprocessors
from nbgrader.converters import GenerateAssignment

from coursekit.core.errors import CourseError
from coursekit.notebook.release_steps import in_order
from graded_class import enter, typed
from older_settings import FIRST, SECOND, use_settings
from tiny import NAME, SECRET, cell, own, source_cells

# Edits a copy of some of nbgrader's modules as they are imported, and then runs its command.
SIMULATED = """
import sys
from importlib.machinery import SourceFileLoader

edits, get_code = {edits!r}, SourceFileLoader.get_code

def edited(loader, name):
    if name not in edits:
        return get_code(loader, name)
    source = loader.get_source(name)
    for old, new in edits[name].items():
        assert old in source, old
        source = source.replace(old, new)
    return compile(source, loader.path, "exec")

SourceFileLoader.get_code = edited
from nbgrader.apps.nbgraderapp import main
main()
"""
BASE, APP = "nbgrader.converters.base", "nbgrader.apps.autogradeapp"
OTHER_EXPORTER = {"self.exporter_class(": "NotebookExporter("}
BYPASSED = {
    BASE: {"    def start(self)": "    def start(self): self.run()\n    def run(self)"},
    APP: {"converter.start()": "converter.run()"},
}
# What changes, the settings of the class, and whether we still do the grading.
CHANGES = {
    "loop renamed": ({BASE: {"convert_notebooks": "convert_all"}}, FIRST, True),
    "exporter not built": ({BASE: OTHER_EXPORTER}, FIRST, True),
    "setting renamed": ({BASE: {"exporter_class": "exporter_type"}}, SECOND, True),
    "start renamed": ({BASE: {"def start(": "def run("}, APP: BYPASSED[APP]}, FIRST, False),
    "start not called": (BYPASSED, FIRST, False),
    "neither": (BYPASSED | {BASE: BYPASSED[BASE] | OTHER_EXPORTER}, FIRST, False),
}


def changed(tiny, edits, *arguments, status=0):
    code = SIMULATED.format(edits=edits)
    return tiny.run("-c", code, *arguments, program=sys.executable, status=status)


@pytest.mark.parametrize(("edits", "settings", "grades"), CHANGES.values(), ids=CHANGES)
def test_autograde_is_confined_or_refuses(tiny, tmp_path, edits, settings, grades):
    use_settings(tiny, settings)
    notebook, escaped = tiny.answered(), tmp_path / "escaped"
    notebook.cells.append(own(f"open({str(escaped)!r}, 'w').close()"))
    tiny.submit("a", notebook)
    output = changed(tiny, edits, "autograde", NAME, status=0 if grades else 1)
    assert not escaped.exists()
    assert tiny.scores() == {"a": 10 if grades else None}
    assert grades or "hooks do not take hold" in output


def test_an_error_in_the_settings_stops_nbgrader_too(tiny):
    tiny.submit("a", tiny.answered())
    settings = tiny.root / "nbgrader_config.py"
    tiny.configure("c.Grading.cell_seconds = 60 seconds")
    output = tiny.run("autograde", NAME, program="nbgrader", status=1)
    assert f"{settings} fails: SyntaxError" in output and not (tiny.root / "autograded").exists()

    # Whoever takes our lines out on purpose gets plain nbgrader.
    settings.write_text('c.CourseDirectory.course_id = "outliers"')
    for command in "autograde", "generate_feedback":
        tiny.run(command, NAME, program="nbgrader")
    assert "<html" in (tiny.course.feedback(NAME, "a") / f"{NAME}.html").read_text()


def test_release_feedback_sends_no_old_page_if_its_step_is_renamed(tiny, tmp_path):
    (exchange := tmp_path / "exchange").mkdir()
    tiny.configure(f"c.Exchange.root = {str(exchange)!r}")
    files = {"submission_secret.txt": "0123", "timestamp.txt": "2030-01-01 00:00:00 UTC"}
    enter(tiny, "a", files=files)
    typed(tiny, "feedback")
    tiny.submit("a", tiny.answered())
    modules = "abc.exchange", "default.exchange", "default.release_feedback"
    edits = {f"nbgrader.exchange.{name}": {"copy_files": "transfer"} for name in modules}
    assert "changed after grading" in changed(tiny, edits, "release_feedback", NAME, status=1)
    assert not list(exchange.rglob("*.html"))


def test_a_patch_that_finds_nothing_stops_every_hook(tiny):
    use_settings(tiny, SECOND)
    enter(tiny, "a")
    edits = {"nbgrader.server_extensions.formgrader.apihandlers": {"GradeHandler": "Renamed"}}
    for command in ["autograde", NAME], ["export"]:
        assert "it has no GradeHandler.put" in changed(tiny, edits, *command, status=1)
    assert not (tiny.root / "grades.csv").exists()


def test_a_release_is_the_same_if_nbgrader_s_steps_grow(tiny):
    tiny.write_source([*source_cells(), cell("setup", "list", "# The list\nbefore_handing_in()")])
    typed(tiny, "release")
    released = tiny.root / "release" / NAME / f"{NAME}.ipynb"
    expected = released.read_text()
    assert "The median" in expected.partition("before_handing_in(")[2] and SECRET not in expected

    use_settings(tiny, SECOND)
    released.unlink()
    end = "    ]).tag(config=True)\n    # NB"
    edits = {"nbgrader.converters.generate_assignment": {end: "ClearOutput, " * 3 + end}}
    changed(tiny, edits, "generate_assignment", NAME, "--force")
    assert released.read_text() == expected


def test_our_steps_land_on_their_sides_from_any_place():
    rng = random.Random(0)
    ours = ["outlierlab.outline.NoteCells", "outlierlab.outline.FillList"]
    ours.append("coursekit.notebook.folding.FoldTests")
    for _ in range(50):
        steps = list(GenerateAssignment.preprocessors.default())
        for step in ours * 2:  # nbgrader's commands read their settings twice
            steps.insert(rng.randint(0, len(steps)), step)
        assert [step.__name__ for step in in_order(steps)][7:] == [
            *("SaveCells", "NoteCells", "ClearHiddenTests", "ClearMarkScheme"),
            *("FillList", "FoldTests", "ComputeChecksums", "CheckCellMetadata"),
        ]


@pytest.mark.parametrize("name", ["ClearSolutions", "ClearHiddenTests"])
def test_a_release_that_would_remove_nothing_is_refused(name):
    steps = list(GenerateAssignment.preprocessors.default())
    steps.remove(getattr(preprocessors, name))
    with pytest.raises(CourseError, match=f"has no {name}"):
        in_order(steps)


@pytest.mark.parametrize("settings", [FIRST, SECOND], ids=["first", "second"])
def test_older_settings_gain_the_import_once(tiny, settings):
    use_settings(tiny, settings)
    assert "import coursekit.hooks" in typed(tiny, "release")
    assert "Added" not in typed(tiny, "release")
