"""Write zip files."""

import time
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from coursekit.core.errors import CourseError


def check_zip_name(path: Path) -> None:
    """Refuse a path that is not a zip file's, so that a slip overwrites nothing else."""
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise CourseError(f"{path} is not the name of a zip file. Give one that ends in .zip.")


def write_zip(path: Path, files: Iterable[tuple[str, bytes]], comment: bytes = b"") -> None:
    """Write files, given as name and content, one at a time. A failure leaves the old zip file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with ZipFile(partial, "w") as archive:
            archive.comment = comment
            for name, content in files:
                entry = ZipInfo(name, time.localtime()[:6])
                entry.external_attr = 0o100644 << 16  # a plain file that anyone may read
                archive.writestr(entry, content, ZIP_DEFLATED)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
