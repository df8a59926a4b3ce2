"""The commands that set dates, penalties and other rules of the class."""

import click

COMMANDS: list[click.Command] = []
