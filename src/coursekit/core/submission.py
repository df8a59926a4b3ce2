"""Read a student's folder, within the limits on its size."""

from itertools import islice
from pathlib import Path

from coursekit.core.errors import Ungradable
from coursekit.core.files import digest, read_tree, tree_digest, walk
from coursekit.core.settings import MB, Settings

MOST_FILES = 1000


def read_folder(folder: Path, settings: Settings) -> dict[str, bytes]:
    """The files that a student handed in. Raises Ungradable if they are too many or too large."""
    try:
        paths = list(islice(walk(folder), MOST_FILES + 1))
        if len(paths) > MOST_FILES:
            raise Ungradable(f"it holds more than {MOST_FILES} files")
        size = sum(path.stat().st_size for path in paths) / MB
        if size > settings.submission_mb:
            raise Ungradable(f"it is {size:.0f} MB, over the limit of {settings.submission_mb} MB")
        return read_tree(folder)
    except OSError as error:
        raise Ungradable(f"{Path(error.filename).name} cannot be read: {error.strerror}") from error


def work_digest(folder: Path, settings: Settings) -> str:
    """A digest that changes whenever the student's folder does, even if it cannot be graded."""
    try:
        return tree_digest(read_folder(folder, settings))
    except Ungradable as cause:
        return digest([str(cause)])
