"""Put a site into a folder, in place of the one that was built there before."""

from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.core.files import walk, write_whole

# The list of the files that the last build wrote. Only those are ever deleted.
_MANIFEST = ".course-site"


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds something other than an earlier site."""
    if not folder.exists() or (folder / _MANIFEST).is_file():
        return
    if not folder.is_dir() or any(folder.iterdir()):
        raise CourseError(f"{folder} is neither empty nor an earlier site. Choose a new folder.")


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Write the files, and delete those of the earlier site that this one no longer has."""
    manifest = folder / _MANIFEST
    earlier = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    # The list comes first, so that a build which is cut short can be run again.
    write_whole(manifest, "\n".join(sorted(earlier | files.keys())))
    for path in list(walk(folder)):
        if path.relative_to(folder).as_posix() in earlier - files.keys():
            path.unlink()
    for name, content in files.items():
        write_whole(folder / name, content)
    write_whole(manifest, "\n".join(sorted(files)))
