"""What grading one submission yields: plain data, which can cross a process or a network."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

Status = Literal["passed", "failed", "not attempted", "not reached"]
# A value for each nbgrader cell: notebook name, then grade id.
ByCell = dict[str, dict[str, Any]]


@dataclass
class Check:
    """One check's result. Every text but ``hidden_case`` is safe to show to the student."""

    title: str
    status: Status
    hidden: bool = False
    hint: str = ""  # the mistake behind a failure
    explain: str = ""  # shown whatever the result
    problem: str = ""  # what went wrong, as a sentence
    diagnosed: bool = False  # whether the hint rests on evidence, which those of 0.1.0 did not
    about: str = ""  # what a failed check asks for, when no mistake can be named
    chosen: str = ""  # the wrong option that was picked in a quiz
    case: dict[str, str] = field(default_factory=dict)  # rows such as Given, Expected, Returned
    hidden_case: dict[str, str] = field(default_factory=dict)  # those rows, for a hidden check
    # The separate hints of a cell with partial credit, without their counts, for the report.
    slips: list[str] = field(default_factory=list)


@dataclass
class Doubt:
    """A reason why some automatic points must await a person, who accepts or changes them."""

    cause: str  # a whole sentence, safe to show to the student
    notebook: str
    cells: list[str]  # the grade ids of the cells whose points are in doubt


@dataclass
class PersonalCase:
    """The variant of an assignment that a student worked on, which an id of their typing picked."""

    typed_id: str  # both are "" if the test's line could not be read
    name: str  # such as "slice 17"


@dataclass
class Record:
    """What the gradebook keeps about a submission, beside nbgrader's own rows."""

    ungraded: str = ""  # the cause, if there is no mark
    repairs: list[str] = field(default_factory=list)
    incidents: list[str] = field(default_factory=list)  # timeouts, crashes and other limits
    doubts: list[Doubt] = field(default_factory=list)
    checks: dict[str, dict[str, list[Check]]] = field(default_factory=dict)
    answers: ByCell = field(default_factory=dict)  # a digest of each answer cell; "" when blank
    # A digest of all that a marker is shown for each cell: see answer.py. Older records have none.
    shown: ByCell = field(default_factory=dict)
    # What workbooks from before ``shown`` know an answer by, for as long as it stays the same.
    known_as: ByCell = field(default_factory=dict)
    personal_case: PersonalCase | None = None

    def to_json(self) -> str:
        """Return the record as the text that the gradebook stores."""
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a record from the text that ``to_json`` made."""
        record = cls(**json.loads(text))
        record.doubts = [Doubt(**doubt) for doubt in record.doubts]  # type: ignore[arg-type]
        if record.personal_case:
            record.personal_case = PersonalCase(**record.personal_case)  # type: ignore[arg-type]
        for cells in record.checks.values():
            for name, checks in cells.items():
                cells[name] = [Check(**check) for check in checks]  # type: ignore[arg-type]
        return record


@dataclass
class Result:
    """All that grading one submission yields: its record, points and graded notebooks."""

    record: Record
    scores: ByCell = field(default_factory=dict)  # None where a person must mark
    notebooks: dict[str, str] = field(default_factory=dict)  # graded notebooks, as JSON
