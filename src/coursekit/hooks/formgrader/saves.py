"""Refuse a save from a formgrader page that does not show what the save would replace.

Formgrader sends a whole row back, with any field that it was given. So each row goes out with a
stamp, which names the page and what the row held, and a save must bring back a stamp that is true.
"""

import json
import secrets
from typing import Any

from nbgrader.api import MissingEntry

from coursekit.core.files import digest

_AUTOMATIC = "auto_score", "max_score", "needs_manual_grade"
# For each handler that saves: how the gradebook finds its row, and the fields that must not differ.
ROWS = {
    "GradeHandler": ("find_grade_by_id", ("manual_score", "extra_credit", *_AUTOMATIC)),
    "CommentHandler": ("find_comment_by_id", ("manual_comment",)),
    "AssignmentHandler": ("find_assignment", ("duedate",)),
    "StudentHandler": ("find_student", ("first_name", "last_name", "email")),
}
LISTS = {name.replace("Handler", "CollectionHandler"): name for name in ROWS}
# The stamp of each row's last save, by which a page may save again before it has had the reply.
_last_saves: dict[tuple[str, str], str] = {}


def stamp_rows(handler: Any, rows: list[dict[str, Any]]) -> None:
    """Stamp the rows of a reply, if they are of a kind that a page can save."""
    kind = LISTS.get(name := type(handler).__name__, name)
    if kind not in ROWS:
        return
    is_save = handler.request.method == "PUT"
    page = (is_save and _stamp_in(handler)[0]) or secrets.token_hex(8)
    for row in rows:
        row["stamp"] = f"{page}:{_contents(kind, row)}"
        if is_save:
            _last_saves[kind, handler.path_args[0]] = row["stamp"]


def put_if_current(put: Any, handler: Any, key: str) -> Any:
    """Let formgrader save a row, unless someone else has changed it since the page read it."""
    if handler.current_user and not _is_current(handler, key):
        handler.set_status(409)
        return handler.finish({"message": "This was changed after the page was opened."})
    return put(handler, key)


def _is_current(handler: Any, key: str) -> bool:
    kind = type(handler).__name__
    finder, fields = ROWS[kind]
    try:
        row = getattr(handler.gradebook, finder)(key.strip()).to_dict()
    except MissingEntry:
        return True  # formgrader adds the row, or says that it is gone
    page, seen = _stamp_in(handler)
    if not page:
        # Such a page has shown nothing of the row, and so may replace nothing that a person gave.
        return all(row[field] in (None, "") for field in fields if field not in _AUTOMATIC)
    contents = _contents(kind, row)
    return seen == contents or _last_saves.get((kind, key)) == f"{page}:{contents}"


def _stamp_in(handler: Any) -> tuple[str, str]:
    page, _, contents = str((handler.get_json_body() or {}).get("stamp", "")).partition(":")
    return page, contents


def _contents(kind: str, row: dict[str, Any]) -> str:
    return digest([json.dumps([row[field] for field in ROWS[kind][1]])])
