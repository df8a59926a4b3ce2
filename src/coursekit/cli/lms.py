"""The commands that take from an LMS and give back to it."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, assignments, here


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("download", type=AnyPath, metavar="PATH")
@click.option(
    "--sheet",
    type=AnyPath,
    metavar="SHEET.csv",
    help="The LMS's grading worksheet or gradebook export, for who is who and for the roster.",
)
def collect(name: str, download: Path, sheet: Path | None) -> None:
    """Sort an LMS download into submitted/.

    PATH is a Canvas or Moodle download, zipped or not, or a folder with one notebook or one folder
    for each student. Exits with 1 if anything could not be placed.
    """
    from coursekit.commands.collect import collect_download

    course = here()
    with course.lock():
        all_placed = collect_download(course, course.assignments([name])[0], download, sheet)
    raise SystemExit(0 if all_placed else 1)


@click.command()
@assignments
@click.option("--into", type=AnyPath, metavar="SHEET.csv", help="The LMS's sheet to fill in.")
@click.option("--out", type=AnyPath, metavar="FILE.csv", help="Where to write [marks.csv].")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="[ASSIGNMENT=]TITLE",
    help="The sheet's column for an assignment. It is remembered.",
)
def export(
    names: tuple[str, ...], into: Path | None, out: Path | None, columns: tuple[str, ...]
) -> None:
    """Write marks for the LMS, or as a plain CSV with term totals.

    With --into, it fills a copy of the sheet that you exported from Canvas or Moodle. Work that is
    ungraded or awaits a manual mark is listed, and its cell is left as it was.
    """
    from coursekit.commands.export import export_marks

    export_marks(here(), names, into=into, out=out or Path("marks.csv"), columns=columns)
