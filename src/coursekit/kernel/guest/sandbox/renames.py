"""Let Python move files between a kernel's own folders on Landlock ABI 1.

That ABI, which Ubuntu 22.04 has, answers as if any two folders were on different disks. `mv` and
`shutil.move` then copy the file, and here `os.rename` and `os.replace` are made to do the same.
This grants nothing: the copy is subject to the sandbox too.
"""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any


def allow_renames_within(folder: Path) -> None:
    """Replace `os.rename` and `os.replace`, which `pathlib` uses too, in this process."""
    for name in "rename", "replace":
        setattr(os, name, _with_fallback(getattr(os, name), Path(folder).resolve()))


def _with_fallback(rename: Callable[..., None], folder: Path) -> Callable[..., None]:
    @wraps(rename)
    def rename_or_copy(src: Any, dst: Any, **options: Any) -> None:
        try:
            rename(src, dst, **options)
        except OSError as error:
            source, target = Path(os.fsdecode(src)), Path(os.fsdecode(dst))
            is_inside = all(end.parent.resolve().is_relative_to(folder) for end in (source, target))
            if error.errno != errno.EXDEV or options or not is_inside:
                raise
            _copy_and_remove(source, target, rename)

    return rename_or_copy


def _copy_and_remove(source: Path, target: Path, rename: Callable[..., None]) -> None:
    # The copy is made beside the target, so that the last step fails where a real rename would.
    copy = tempfile.mktemp(dir=target.parent)
    is_folder = source.is_dir() and not source.is_symlink()
    remove: Callable[[Any], None] = shutil.rmtree if is_folder else os.unlink
    if is_folder:
        shutil.copytree(source, copy, symlinks=True)
    else:
        shutil.copyfile(source, copy, follow_symlinks=False)
    try:
        rename(copy, target)
    except OSError:
        remove(copy)
        raise
    remove(source)
