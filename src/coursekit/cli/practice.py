"""The command for someone who learns alone."""

from pathlib import Path

import click


@click.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--no-browser", is_flag=True, help="Write the feedback, but do not open a browser.")
def practice(notebook: Path, no_browser: bool) -> None:
    """Mark your own notebook, and open its feedback.

    It works from any folder, and needs no class. The feedback shows the cases on which hidden
    checks failed, and links each exercise's model answer.
    """
    from coursekit.kernel.host.warm_parent import preload_for

    preload_for([notebook])  # on one core, while nbgrader loads on another
    from coursekit.commands.practice import practise

    practise(notebook, open_page=not no_browser)
