"""Bring an older class folder's files up to date, other than the gradebook's contents."""

import os
from pathlib import Path

from traitlets.config import Config

from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole

# nbgrader skips a .py file that has an error, but still reads the .json file beside it.
_FALLBACK = '{"BaseConverter": {"exporter_class": "coursekit.hooks.FallbackExporter"}}\n'
_RELEASE_FEEDBACK = """
# Release Feedback sends only current pages, and formgrader shows what `course` has changed.
c.ExchangeFactory.release_feedback = "coursekit.hooks.ReleaseFeedback"
"""
_IMPORT_HOOKS = """
# nbgrader's export and formgrader show the same marks as `course`. If this import failed loudly,
# nbgrader would go on without this whole file. As it is, it stops at the classes named above.
import sys
from contextlib import suppress

if "nbgrader.apps" in sys.modules:
    with suppress(ImportError):
        import coursekit.hooks
"""
_GRADEBOOK_URL = """
# This folder's path has a ? or a %, which nbgrader would misread in the gradebook's address.
from os.path import abspath, dirname
from urllib.parse import quote

c.CourseDirectory.db_url = f"sqlite:///{quote(dirname(abspath(__file__)))}/gradebook.db"
"""


def refuse_misplaced_gradebook(wanted: str) -> None:
    """Do not start an empty gradebook if nbgrader has put one where it cut the path at a ?."""
    misplaced = Path(wanted.partition("?")[0])
    if misplaced.is_file() and not Path(wanted).exists():
        with misplaced.open("rb") as file:
            if file.read(6) == b"SQLite":
                raise CourseError(
                    f"The ? in this folder's path has put a gradebook at {misplaced}. "
                    f"If it is this class's, move it to {wanted}. If not, rename this folder."
                )


def uses_hooks(config: Config, step: str = "Autograde") -> bool:
    """Whether a configuration leads this one of nbgrader's converters into coursekit."""
    return "coursekit.hooks" in str(config[step].get("exporter_class"))


def add_fallback(path: Path, config: Config) -> bool:
    """Write the .json file beside this configuration file, unless there is one. Say if it did."""
    fallback = path.with_suffix(".json")
    if not uses_hooks(config) or not path.is_file() or fallback.exists():
        return False
    write_whole(fallback, _FALLBACK)
    return True


def upgrade_config(path: Path, config: Config) -> str:
    """Append the lines that a configuration file lacks, and return them.

    A setting that the instructor has made, there or anywhere else, is left alone.
    """
    if not path.is_file() or not os.access(path, os.W_OK):
        return ""
    text, wanted = path.read_bytes(), []
    if uses_hooks(config, "GenerateFeedback") and "release_feedback" not in config.ExchangeFactory:
        wanted.append(_RELEASE_FEEDBACK)
    if uses_hooks(config) and b"import coursekit.hooks" not in text:
        wanted.append(_IMPORT_HOOKS)
    if {"?", "%"} & set(str(path)) and "db_url" not in config.CourseDirectory:
        wanted.append(_GRADEBOOK_URL)
    # A Jupyter server may still hold the configuration from before an earlier upgrade.
    if lines := "".join(part for part in wanted if part.encode() not in text):
        with path.open("a", encoding="utf-8") as file:
            file.write(lines)
    return lines
