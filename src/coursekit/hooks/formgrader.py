"""Two mends to formgrader, for which nbgrader has no setting."""

import json
import sys
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from coursekit.gradebook.holds import read_holds
from coursekit.gradebook.schema import holds

_HANDLERS = "nbgrader.server_extensions.formgrader.handlers"
_SCRIPT = Path(__file__).with_name("formgrader.js")


def mend_formgrader() -> None:
    """Patch formgrader's handlers, if this process serves them."""
    if (handlers := sys.modules.get(_HANDLERS)) is None:
        return
    handlers.BaseHandler.on_finish = _end_session
    # Not ``get``, since the first request is already inside that when nbgrader loads this module.
    finish = handlers.SubmissionHandler.finish

    def finish_with_script(handler: Any, *arguments: Any, **options: Any) -> Any:
        if handler.get_status() == 200 and handler.request.method == "GET":
            handler.write(_script(handler.gradebook, *handler.path_args))
        return finish(handler, *arguments, **options)

    handlers.SubmissionHandler.finish = finish_with_script


def _end_session(handler: Any) -> None:
    """Formgrader keeps one session for good, which goes on showing rows as it first read them."""
    if gradebook := handler.settings.get("nbgrader_gradebook"):
        gradebook.db.remove()


def _script(gradebook: Any, submission_id: str) -> str:
    """The script that says why each cell awaits the marker, and offers Resolve there."""
    submitted = gradebook.find_submission_notebook_by_id(submission_id)
    assignment, student = submitted.assignment.name, submitted.student.id
    reasons = {}
    if sa.inspect(gradebook.engine).has_table(holds.name):
        stored = read_holds(gradebook.db, assignment, [student])
        for (owner, (notebook, cell)), held in stored.items():
            if (owner, notebook) == (student, submitted.name):
                reasons[cell] = " ".join(dict.fromkeys(hold.reason for hold in held))
    # A reason can quote a student's file name, which must not be able to end the script.
    data = json.dumps(reasons).replace("<", "\\u003c")
    return f"<script>var coursekitReasons = {data};\n{_SCRIPT.read_text('utf-8')}</script>"
