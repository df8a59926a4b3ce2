"""Make nbgrader's Validate button and `nbgrader validate` show the list before handing in.

nbgrader has no setting for its validator, so `install` replaces two of its methods. Assignments
that do not use outlierlab, such as another course's on the same server, are left to nbgrader.
"""

import html
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import ClearOutput, Execute
from nbgrader.utils import setenv
from nbgrader.validator import Validator

from outlierlab.outline import flags_of, outline_in, outline_of, with_titles
from outlierlab.standing import Run, write_list

_nbgrader_validate = Validator.validate
_nbgrader_print = Validator.validate_and_print

# The dialog can only say "Success!", or show HTML below "The following cell failed:" and its code.
# This style leaves the HTML alone in it, and makes room for the whole list.
_STYLE = """<style>
#validation-message > :not(:last-child) { display: none }
#validation-message pre { color: var(--jp-content-font-color1); word-break: normal }
.jp-Dialog-content:has(#validation-message) { max-height: 92vh }
</style>"""


def install() -> None:
    """Put the list in place of nbgrader's report. Calling this again changes nothing."""
    Validator.validate = _validate
    Validator.validate_and_print = _validate_and_print


def _validate(validator: Any, filename: str) -> Any:
    text = report(validator, Path(filename))
    if text is None:
        return _nbgrader_validate(validator, filename)
    return {"failed": [{"source": "", "error": _STYLE + html.escape(text), "raw_error": text}]}


def _validate_and_print(validator: Any, filename: str) -> None:
    text = report(validator, Path(filename))
    if text is None:
        _nbgrader_print(validator, filename)
    else:
        validator.stream.write(f"{text}\n")


def report(validator: Any, path: Path) -> str | None:
    """Run a saved notebook afresh and return its list, or None if it is another course's."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        return f"{path.name} cannot be read as a notebook, so nothing was checked."
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # A notebook released without the list still has its exercises, but cannot tell what is hidden.
    exercises = next(filter(None, (outline_in(cell.source) for cell in code)), None)
    exercises = exercises or outline_of(notebook.cells, has_hidden=lambda test: False)
    if not exercises:
        return (
            f"Nothing was checked: {path.parent.resolve().name}/{path.name} has no graded cells.\n"
            "If this is a lesson, validate the notebook of the same name in release/."
        )
    if not any("outlierlab" in cell.source for cell in code):
        return None

    opening = f"Where you stand, after a fresh run of {path.name}:"
    if failure := _run(validator, notebook, path.parent):
        opening = f"{path.name} could not be run to its end. {failure}"
    runs = []
    written: dict[str, bool] = {}
    for title, cell in with_titles(notebook.cells):
        if cell.cell_type == "code" and cell.execution_count:
            errors = [out for out in cell.outputs if out.output_type == "error"]
            error, message = (errors[0].ename, errors[0].evalue) if errors else ("", "")
            runs.append(Run(cell.source, error, message, title))
        elif cell.cell_type != "code" and flags_of(cell).get("solution"):
            is_given = bool(cell.source.replace("YOUR ANSWER HERE", "").strip())
            written[title] = written.get(title, False) or is_given
    return f"{opening}\n\n{write_list(exercises, runs, written)}"


def _run(validator: Any, notebook: Any, folder: Path) -> str:
    """Run every cell, past any error, as nbgrader does. Return what cut the run short, if any."""
    resources = {"metadata": {"path": str(folder)}}
    ClearOutput(parent=validator).preprocess(notebook, resources)
    try:
        with setenv(NBGRADER_VALIDATING="1", NBGRADER_EXECUTION="validate"):
            Execute(parent=validator).preprocess(notebook, resources)
    except Exception as error:
        return str(error).partition("\n")[0] or type(error).__name__
    return ""
