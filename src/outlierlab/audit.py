"""Pick a student's slice of the flights, and read the log of their audit.

Nothing here knows which rows are wrong. The key of the practice slice is a table in data/.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NoReturn

import pandas as pd

from outlierlab.compare import show
from outlierlab.failures import CheckFailed, NotAttempted
from outlierlab.slips import near_miss

__all__ = ["compare_with_key", "pick_slice", "read_id", "read_log", "read_verdicts", "sum_up"]

ACTIONS = ("correct", "blank", "drop", "keep")
CANNOT_TELL = "cannot tell"
_LONGEST_ID = 100
_MANY_ROWS = 50  # far more than a right log lists
_PRACTICE_ROWS = range(9001, 9101)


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
    suspects: frozenset[str] = frozenset()  # only a doubtful row has any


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
    """Return a log's entries by row, or fail with the first fault in its form.

    It serves an assignment that has no doubtful rows. For one that has, use ``read_verdicts``.
    """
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


def read_verdicts(log: Any, own: Slice | None) -> dict[int, Entry]:
    """Return a log's entries by row, doubtful ones too, or fail with its first fault of form."""
    if own is None:
        _refuse("No slice is picked. Set your id in Exercise 1, and run the cells below it.", "")
    records = _verdict_records(log)
    if not records:
        _refuse("The log is empty, so it earns nothing. Add an entry for each finding.", show(log))
    rows = [_verdict_row(record) for record in records]
    labels = set(own.flights.index)
    if strangers := [row for row in rows if row not in labels]:
        hint = _why_not_in_slice(strangers, rows, own)
        if all(row in _PRACTICE_ROWS for row in strangers):
            hint = "These rows are in the practice slice. `log` is for the rows of `flights`."
        elif len(strangers) > len(labels):
            hint = "The log names more rows than a slice has. Audit `flights`, not `all_slices`."
        _refuse(hint, show(strangers))
    return _verdicts(rows, records, list(own.flights.columns))


def sum_up(entries: Mapping[int, Entry], most_spoiled: int) -> None:
    """Print what a log claims, and warn if that is more than the assignment says is there."""
    kinds = [entry.kind for entry in entries.values()]
    kept, doubtful = kinds.count("extreme"), kinds.count("doubtful")
    errors = len(kinds) - kept - doubtful
    print(f"Your log has errors: {errors}, doubtful rows: {doubtful}, real extremes: {kept}.")
    if errors + doubtful > most_spoiled:
        print(
            f"At most {most_spoiled} rows are spoiled, so it accuses too many. "
            "Try your rules on the practice slice."
        )


def compare_with_key(log: Any, practice: pd.DataFrame, key: pd.DataFrame) -> None:
    """Print each row on which a log of the practice slice and its key differ, with the reason."""
    try:
        records = _verdict_records(log)
        rows = [_verdict_row(record) for record in records]
        if strangers := [row for row in rows if row not in practice.index]:
            _refuse("`row` must be a label from the index of `practice`.", show(strangers))
        yours = _verdicts(rows, records, list(practice.columns))
    except CheckFailed as failure:
        # This is no test, so it must not stop the cells below it.
        print(f"The practice log cannot be read. {failure.facts['Hint']}")
        print(f"It has: {failure.facts['Returned']}")
        return
    if not yours:
        print("The practice log is empty. Add your findings, and run this cell again.")
        return
    listed = key[key["kind"] != "sound"]
    truth = _verdicts(list(listed.index), _records(listed), list(practice.columns))
    differing = [row for row in key.index if yours.get(row) != truth.get(row)]
    matched = sum(yours.get(row) == entry for row, entry in truth.items())
    print(f"You match {matched} of the key's {len(truth)} entries.")
    print(f"Other rows that you list, although they are sound: {len(yours.keys() - truth.keys())}.")
    for row in differing:
        print(f"\nRow {row}\n  You: {_in_words(yours.get(row))}")
        print(f"  Key: {_in_words(truth.get(row))}\n  Why: {key.loc[row, 'reason']}")


def _in_words(entry: Entry | None) -> str:
    if entry is None:
        return "no entry"
    if entry.suspects:
        return f"cannot tell which of {', '.join(sorted(entry.suspects))}"
    if entry.action == "correct":
        value = f"{entry.value:g}" if isinstance(entry.value, float) else entry.value
        return f"correct {entry.kind} to {value}"
    return f"{entry.action} ({entry.kind})"


def _verdict_records(log: Any) -> list[dict[Any, Any]]:
    if log is None:
        hint = "The log is None. A function with no `return` gives that, as does `log.append(...)`."
        _refuse(hint, "None")
    if isinstance(log, pd.DataFrame) and len(log) and "row" not in [*log, *log.index.names]:
        _refuse("The log has no column 'row'. It must hold each row's label.", show(log))
    if isinstance(log, list) and any(isinstance(item, list | pd.DataFrame) for item in log):
        hint = "The log holds a list or a table where an entry should be. Each entry is one dict: "
        _refuse(hint + "join lists with `+` or `extend`, and tables with `pd.concat`.", show(log))
    return _records(log)


def _verdict_row(record: dict[Any, Any]) -> int:
    if pd.api.types.is_list_like(record["row"]):
        _refuse("`row` holds a collection. Give each row an entry of its own.", show(record))
    return _row(record)


def _verdicts(
    rows: list[int], records: list[dict[Any, Any]], columns: list[str]
) -> dict[int, Entry]:
    entries: dict[int, Entry] = {}
    for row, record in zip(rows, records, strict=True):
        entry = _verdict(record, columns)
        first = entries.setdefault(row, entry)
        if first != entry:
            advice = "A row has one wrong value at most, which may break several rules. Blame the "
            advice += "one that explains them all, or say that you cannot tell."
            if "extreme" in (first.kind, entry.kind):
                advice = "A real extreme is a sound row, so keep only a row that breaks no rule."
            elif "duplicate" in (first.kind, entry.kind):
                advice = "A repeat has no wrong value, so one of the two rules accuses it falsely."
            if len(set(rows)) > _MANY_ROWS:
                advice += f" The log lists {len(set(rows))} rows, so a rule must be catching sound "
                advice += "ones. Try each rule on the practice slice."
            both = f"{_in_words(first)}; {_in_words(entry)}"
            _refuse(f"Row {row} has two entries that differ. {advice}", both)
    return entries


def _verdict(record: dict[Any, Any], columns: list[str]) -> Entry:
    form = f'A doubtful row has the kind "doubtful", the action "{CANNOT_TELL}", its columns in '
    form += "`suspects`, and a `reason`."
    if len(_columns_in(record["kind"]) & set(columns)) > 1:
        _refuse(f"`kind` names one column, the one at fault. {form}", show(record))
    if str(record["kind"]).strip().casefold() == CANNOT_TELL:
        _refuse(form, show(record))
    if str(record["kind"]).strip().casefold() in ("sound", "ok", "none", "nan", ""):
        _refuse("An entry has no finding in `kind`. Leave ordinary rows out.", show(record))
    kinds = [*columns, "duplicate", "extreme", "doubtful"]
    kind = _option(record, "kind", kinds)
    action = _option(record, "action", [*ACTIONS, CANNOT_TELL])
    if (kind == "doubtful") != (action == CANNOT_TELL):
        _refuse(f"{form} That kind and that action go with nothing else.", show(record))
    if (kind, action) == ("duplicate", "keep"):
        _refuse("Of two equal rows, log only the one that you drop.", show(record))
    if kind != "doubtful":
        return _entry(record, kinds)

    suspects = _columns_in(record.get("suspects"))
    if unknown := sorted(suspects.difference(columns)):
        _refuse(f"The suspect {unknown[0]!r} is not a column of the flights.", show(record))
    if len(suspects) < 2:
        hint = "A doubtful row needs `suspects`: a list of two or more columns. If only one "
        _refuse(hint + "column could be wrong, the row is an error of that kind.", show(record))
    reason = record.get("reason")
    if not isinstance(reason, str) or not any(letter.isalpha() for letter in reason):
        _refuse("A doubtful row needs a `reason`: say in words why you cannot tell.", show(record))
    return Entry(kind, action, None, suspects)


def _columns_in(names: Any) -> frozenset[str]:
    """The names in a list, or in a text such as a list becomes in a CSV file."""
    if not isinstance(names, Iterable):
        return frozenset()
    text = names if isinstance(names, str) else " ".join(map(str, names))
    return frozenset(re.findall(r"\w+", text.casefold())) - {"and", "or"}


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
