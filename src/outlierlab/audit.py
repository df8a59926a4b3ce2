"""Pick a student's slice of the flights, and read the log of their audit.

Nothing here knows which rows are wrong.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn

import pandas as pd

from outlierlab.compare import show
from outlierlab.failures import CheckFailed, NotAttempted
from outlierlab.slips import near_miss

__all__ = ["pick_slice", "read_id", "read_log"]

ACTIONS = ("correct", "blank", "drop", "keep")
_LONGEST_ID = 100


class Slice(NamedTuple):
    """One student's share of the table."""

    student_id: str
    number: int
    flights: pd.DataFrame  # indexed by `row`


class Entry(NamedTuple):
    """What a log says about one row."""

    kind: str
    action: str
    value: float | str | None  # only a correction has one


def read_id(student_id: Any) -> str:
    """Return the id in lower case and without stray spaces, or fail if it cannot be one."""
    if student_id is None:
        problem = "`student_id` is None. Set it to your id, in quotes, and run its cell."
        raise NotAttempted({"kind": "unwritten", "Problem": problem})
    if isinstance(student_id, bool) or not isinstance(student_id, str | int):
        _refuse("The id must be text in quotes.", show(student_id))
    text = " ".join(str(student_id).split()).casefold()
    if not any(character.isalnum() for character in text):
        _refuse("The id has no letter or digit. Type yours between the quotes.", show(student_id))
    if len(text) > _LONGEST_ID:
        _refuse(f"An id has at most {_LONGEST_ID} characters.", show(student_id))
    return text


def pick_slice(all_slices: pd.DataFrame, student_id: Any) -> Slice:
    """Return the slice that belongs to an id. It is the same on every computer."""
    text = read_id(student_id)
    numbers = sorted(all_slices["slice"].unique())
    scrambled = int(hashlib.sha256(text.encode()).hexdigest(), 16)
    number = int(numbers[scrambled % len(numbers)])
    rows = all_slices[all_slices["slice"] == number]
    return Slice(text, number, rows.drop(columns="slice").set_index("row"))


def read_log(log: Any, own: Slice | None) -> dict[int, Entry]:
    """Return a log's entries by row, or fail with the first fault in its form."""
    if own is None:
        _refuse("No slice is picked. Set your id in Exercise 1, and run the cells below it.", "")
    records = _records(log)
    rows = [_row(record) for record in records]
    labels = set(own.flights.index)
    if strangers := [row for row in rows if row not in labels]:
        _refuse(_why_not_in_slice(strangers, rows, own), show(strangers))

    kinds = [*own.flights.columns, "duplicate", "extreme"]
    entries: dict[int, Entry] = {}
    for row, record in zip(rows, records, strict=True):
        entry = _entry(record, kinds)
        if entries.setdefault(row, entry) != entry:
            _refuse(f"Row {row} has two entries that differ. Decide on one.", show(record))
    return entries


def _refuse(hint: str, returned: str) -> NoReturn:
    raise CheckFailed({"kind": "wrong", "Returned": returned, "Hint": hint})


def _records(log: Any) -> list[dict[Any, Any]]:
    if isinstance(log, pd.DataFrame):
        is_indexed_by_row = "row" in log.index.names and "row" not in log.columns
        log = (log.reset_index() if is_indexed_by_row else log).to_dict("records")
    if not isinstance(log, list | tuple) or not all(isinstance(item, Mapping) for item in log):
        _refuse("The log must be a list of dicts, or a DataFrame.", show(log))
    records = [dict(record) for record in log]
    for record in records:
        for field in "row", "kind", "action":
            if field not in record:
                written = near_miss(field, list(record))
                advice = f" It has {written!r}: check the spelling." if written else ""
                _refuse(f"An entry has no {field!r}.{advice}", show(record))
    return records


def _row(record: dict[Any, Any]) -> int:
    row = _value(record["row"])
    if not isinstance(row, float) or not row.is_integer():
        _refuse("`row` must be one label from the index of `flights`.", show(record))
    return int(row)


def _why_not_in_slice(strangers: list[int], rows: list[int], own: Slice) -> str:
    if all(0 <= row <= len(own.flights) for row in strangers):
        return "These look like positions. `row` is the six-digit label in the index of `flights`."
    if len(strangers) == len(rows):
        return (
            f"None of the log's rows is in slice {own.number}, which the id {own.student_id!r} "
            "picks. If you have changed the id, change it back or audit the new slice."
        )
    return "These rows are not in your slice. Check them against the index of `flights`."


def _entry(record: dict[Any, Any], kinds: list[str]) -> Entry:
    kind, action = _option(record, "kind", kinds), _option(record, "action", list(ACTIONS))
    if (kind == "extreme") != (action == "keep"):
        hint = 'The kind "extreme" and the action "keep" go together, and with nothing else.'
        _refuse(hint, show(record))
    if action != "correct":
        return Entry(kind, action, None)
    value = _value(record.get("value"))
    if value is None:
        _refuse('The action "correct" needs the true `value`: a number or a text.', show(record))
    return Entry(kind, action, value)


def _option(record: dict[Any, Any], field: str, options: list[str]) -> str:
    written = str(record[field]).strip().casefold()
    if written not in options:
        meant = near_miss(written, options)
        advice = f"Did you mean {meant!r}?" if meant else f"Choose from: {', '.join(options)}."
        _refuse(f"{show(record[field])} is not a known {field}. {advice}", show(record))
    return written


def _value(value: Any) -> float | str | None:
    """A number however it was typed, or a text in capitals, or None for anything else."""
    if not pd.api.types.is_scalar(value) or pd.isna(value):
        return None
    try:
        return float(value)
    except (TypeError, ValueError):
        return str(value).strip().upper() or None
