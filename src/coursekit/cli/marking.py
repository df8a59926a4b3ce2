"""The commands for marking by hand."""

import click

COMMANDS: list[click.Command] = []
