"""Listing, hashing and safely writing files."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

STEPS = ("source", "release", "submitted", "autograded", "feedback")  # nbgrader's folders
TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"
# nbgrader's exchange finds a submission's feedback by these.
EXCHANGE_FILES = (TIMESTAMP, SECRET)
# A file of this name in a submission's folder means that the LMS called it late.
LATE_FLAG = "late.txt"
# `course collect` lists a submission's notebooks in this file, newest upload first.
UPLOAD_ORDER = "upload_order.txt"
# Browsers and mail programs add .json or .txt.
NOTEBOOK_ENDING = r"(?i)\.ipynb(\.json|\.txt)?$"
CLUTTER = {"__pycache__", "__MACOSX", "feedback", "venv"}


def walk(folder: Path) -> Iterator[Path]:
    """The regular files below a folder. Links, dot files and editors' clutter are left out."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name in CLUTTER:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(Path(entry.path))
        elif entry.is_file(follow_symlinks=False):
            yield Path(entry.path)


def read_tree(folder: Path) -> dict[str, bytes]:
    """The contents of the files that ``walk`` finds, by their paths inside the folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}


def encodable(text: str) -> str:
    """Replace any half of a surrogate pair, which JSON can hold but no file or database can."""
    return text.encode(errors="replace").decode()


def digest(parts: Iterable[str | bytes]) -> str:
    """A short hash of a sequence of texts. Where one ends and the next begins counts too."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short hash of one file's contents."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def share_with_group(path: Path) -> None:
    """Let the group read and write a file or all of a folder, as far as we own it."""
    if path.is_symlink() or not path.exists():
        return
    mode = path.stat().st_mode
    wanted = mode | (0o2070 if path.is_dir() else 0o060)
    with suppress(PermissionError):
        if wanted != mode:
            path.chmod(wanted)
        for inner in path.iterdir() if path.is_dir() else ():
            share_with_group(inner)


def tree_digest(files: dict[str, bytes]) -> str:
    """A short hash of the names and contents of some files."""
    return digest(part for item in files.items() for part in item)


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file so that a crash or a full disk leaves the old one, never half of the new."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and (not path.is_file() or path.parts[:2] == ("/", "dev")):
        path.write_bytes(data)  # a device or a pipe must not be replaced
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_if_changed(path: Path, content: bytes) -> None:
    """The same as ``write_whole``, but a file that already holds this is left alone."""
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)
