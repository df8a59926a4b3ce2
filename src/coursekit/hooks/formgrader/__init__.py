"""Have formgrader show our marks, and refuse a save from a page that is out of date.

nbgrader has no setting for any of this. Formgrader's pages fetch their rows as JSON, so we correct
those replies, and add a script to each page that shows what the rows now say.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.upgrade import uses_hooks
from coursekit.hooks.formgrader import figures, saves
from coursekit.hooks.patching import patch, require, require_all_patches
from coursekit.hooks.shared import Refusal

_FORMGRADER = "nbgrader.server_extensions.formgrader"
_SCRIPT = Path(__file__).with_name("page.js")
# These read every mark of the class, which takes seconds in a large one.
_WHOLE_CLASS = "AssignmentCollectionHandler", "StudentCollectionHandler"


def mend_formgrader() -> None:
    """Patch formgrader's handlers. A course that does not use the hooks sees no change."""

    def mend(target: str, replacement: Callable[..., Any]) -> None:
        patch(f"{_FORMGRADER}.{target}", partial(_if_ours, replacement))

    mend("base:BaseHandler.prepare", _refuse_if_unhooked)
    mend("base:BaseHandler.on_finish", _end_session)
    mend("base:BaseHandler.write", _write)
    for name in figures.CORRECTIONS.keys() | saves.LISTS.keys():
        require(f"{_FORMGRADER}.apihandlers:{name}.get")
    for name in _WHOLE_CLASS:
        mend(f"apihandlers:{name}.get", _read_first)
    for name in saves.ROWS:
        mend(f"apihandlers:{name}.put", saves.put_if_current)


def _if_ours(replacement: Any, original: Any, handler: Any, *arguments: Any, **options: Any) -> Any:
    if uses_hooks(handler.coursedir.parent.config):
        return replacement(original, handler, *arguments, **options)
    return original(handler, *arguments, **options)


def _marks_for(handler: Any) -> figures.ClassMarks:
    """What one request has read, which is not kept for the next."""
    if not hasattr(handler, "class_marks"):
        course = Course(handler.coursedir, handler.coursedir.parent.config)
        handler.class_marks = figures.ClassMarks(course)
    marks: figures.ClassMarks = handler.class_marks
    return marks


def _refuse_if_unhooked(prepare: Any, handler: Any, *arguments: Any, **options: Any) -> Any:
    try:
        require_all_patches()
    except CourseError as error:
        handler.set_status(503)
        handler.set_header("Content-Type", "text/plain; charset=utf-8")
        return handler.finish(str(error))
    return prepare(handler, *arguments, **options)


def _end_session(on_finish: Any, handler: Any) -> None:
    """Formgrader keeps one session for good, which goes on showing rows as it first read them."""
    on_finish(handler)
    if gradebook := handler.settings.get("nbgrader_gradebook"):
        gradebook.db.remove()


def _wants_figures(handler: Any) -> bool:
    """Our script first asks for a long list without its figures, so that the page shows at once."""
    return str(handler.get_argument("figures", "")) != "later"


async def _read_first(get: Any, handler: Any) -> None:
    """Read in a thread, since the Jupyter server must go on serving its notebooks."""
    if handler.current_user and _wants_figures(handler):
        with suppress(CourseError):  # the rows will say it
            await asyncio.to_thread(_marks_for(handler).read_all)
    get(handler)


def _write(write: Any, handler: Any, reply: Any) -> Any:
    # Not in ``get``: with an older configuration, nbgrader loads this module in the middle of that.
    is_error = handler.get_status() != 200 or handler.settings.get("nbgrader_bad_setup")
    if isinstance(reply, str) and not is_error:
        if type(handler).__module__.endswith(".apihandlers"):
            reply = json.dumps(_corrected(handler, json.loads(reply)))
        else:
            reply += _script(handler)
    return write(handler, reply)


def _corrected(handler: Any, reply: Any) -> Any:
    rows = reply if isinstance(reply, list) else [reply]
    if correct := figures.CORRECTIONS.get(type(handler).__name__):
        figures.remove_figures(rows)
        try:
            if _wants_figures(handler):
                correct(_marks_for(handler), rows, *handler.path_args)
        except CourseError as error:
            for row in rows:
                row.setdefault("note", f"The marks cannot be read. {error}")
    saves.stamp_rows(handler, rows)
    # A button's reply. A refusal has given its reason in the log, and needs no traceback.
    if isinstance(reply, dict) and f"\n{Refusal.__module__}.Refusal: " in reply.get("error", ""):
        del reply["error"]
    return reply


def _script(handler: Any) -> str:
    about = {}
    if type(handler).__name__ == "SubmissionHandler":
        work = handler.gradebook.find_submission_notebook_by_id(*handler.path_args)
        place = work.assignment.name, work.student.id, work.name
        try:
            about = figures.about_notebook(_marks_for(handler), *place)
        except CourseError as error:
            about = {"standing": f"The mark cannot be read. {error}", "reasons": {}}
    # A reason can quote a student's file name, which must not be able to end the script.
    data = json.dumps(about).replace("<", "\\u003c")
    return f"<script>var coursekit = {data};\n{_SCRIPT.read_text('utf-8')}</script>"
