"""The command for marking by hand."""

from pathlib import Path

import click

from coursekit.cli.shared import AnyPath, assignments, here

PORT = 8877


@click.command()
@assignments
@click.option("--marker", metavar="NAME", help="Who is marking [your login name].")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"Serve on this port, or on a free one near it [{PORT}].",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--split",
    "markers",
    metavar="NAME,NAME...",
    help="Share what awaits a mark among these markers, in workbooks.",
)
@click.option("--out", type=AnyPath, metavar="DIR", help="Where --split writes [workbooks].")
@click.option(
    "--import",
    "returned",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    metavar="PATH",
    help="Take the marks in this workbook, or in this folder's workbooks.",
)
@click.option("--replace", is_flag=True, help="With --import: replace marks given meanwhile.")
def mark(
    names: tuple[str, ...],
    marker: str | None,
    port: int,
    no_browser: bool,
    markers: str | None,
    out: Path | None,
    returned: tuple[Path, ...],
    replace: bool,
) -> None:
    """Mark by hand, one question at a time.

    Opens a page with each written answer beside its model answer and rubric, and with whatever
    else awaits a person. For markers who cannot reach this machine, use --split and --import.
    """
    if markers is not None and returned:
        raise click.UsageError("Give --split or --import, not both.")
    if out and markers is None:
        raise click.UsageError("--out goes with --split.")
    if replace and not returned:
        raise click.UsageError("--replace goes with --import.")
    course = here()
    if returned:
        from coursekit.commands.mark_workbooks import import_workbooks

        # The shell turns `--import *.xlsx` into one option and some arguments.
        files = [Path(name) for name in names if Path(name).is_file()]
        named = [name for name in names if not Path(name).is_file()]
        only = course.assignments(named) if named else None
        import_workbooks(course, [*returned, *files], only, replace=replace)
    elif markers is not None:
        from coursekit.commands.mark_workbooks import write_workbooks

        write_workbooks(course, course.assignments(names), markers, out or Path("workbooks"))
    else:
        from coursekit.commands.mark import serve_marking

        serve_marking(course, course.assignments(names), marker, port, browser=not no_browser)
