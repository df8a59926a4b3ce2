"""A sheet is the CSV file of people and marks that an LMS exports, and imports again."""

from dataclasses import dataclass
from pathlib import Path

from coursekit.lms.csv_rows import CsvRow, find_column


@dataclass(eq=False)
class Person:
    """Someone who has a row in a sheet."""

    row: CsvRow
    id: str  # the id that the LMS also puts in the names of their files
    name: str
    accounts: list[str]  # e-mail address, login and the like: the same in every assignment
    section: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})".strip()


@dataclass
class Sheet:
    """A sheet as it was read. As a string, it is the file again, with any cells that were set."""

    path: Path
    lms: str  # the key of its platform
    rows: list[CsvRow]
    header: CsvRow
    people: list[Person]
    bom: str = ""

    def __str__(self) -> str:
        return self.bom + "".join(map(str, self.rows))

    def column(self, *titles: str) -> int | None:
        """Find the column with the first of these lower-case titles that the header has."""
        return find_column(self.header, *titles)


def accounts_in(row: CsvRow, columns: list[int | None]) -> list[str]:
    """List what a row has in these columns, in lower case and without blanks or repeats."""
    accounts = [row[column].casefold() for column in columns if row[column]]
    return list(dict.fromkeys(accounts))
