"""`course handout`: a zip of all that a student needs, and no stray file."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.authoring.handout.contents import gather
from coursekit.authoring.handout.folder import folder_files
from coursekit.authoring.handout.library import data_files
from coursekit.authoring.handout.standalone import standalone_files
from coursekit.commands.remarks import show_remarks
from coursekit.core.archive import check_zip_name, write_zip
from coursekit.core.course import Course
from coursekit.core.terminal import say


def write_handout(
    course: Course, archive: Path, names: Sequence[str] = (), standalone: bool = False
) -> None:
    """Write the zip file ``archive``, and say what it holds and what was left out.

    ``names`` are the modules to hand out. If there are none, all are. With ``standalone``, each
    notebook carries the library and its data.
    """
    check_zip_name(archive)
    modules = course.assignments(names)
    contents = gather(course, modules)
    data = data_files(course, contents)
    files = standalone_files(contents, data) if standalone else folder_files(course, contents, data)
    top = course.directory.course_id or archive.stem
    write_zip(archive, [(f"{top}/{path}", files[path]) for path in sorted(files)])

    lessons = [Path(path).stem for path in contents.notebooks if path.startswith("notebooks/")]
    data_names = [name.removesuffix(".csv") for name in data if name != "README.md"]
    say(f"Wrote {archive} ({archive.stat().st_size / 1e6:.1f} MB). Students start at README.md.")
    say(f"  Lessons: {', '.join(sorted(lessons)) or 'none'}")
    say(f"  Assignments: {', '.join(modules)}")
    if standalone:
        say("  Data: each notebook carries the sets that its code names.")
    else:
        say(f"  Data: {', '.join(sorted(data_names)) or 'none'}")
    show_remarks("Left out", contents.left_out)
