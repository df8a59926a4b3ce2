"""The handout as one folder, which a student installs once and which later handouts add to."""

from coursekit.authoring.handout.contents import Contents, notebook_bytes
from coursekit.authoring.handout.library import STARTER, library_code, package_folder
from coursekit.core.course import Course
from coursekit.core.files import read_tree


def folder_files(course: Course, contents: Contents, data: dict[str, bytes]) -> dict[str, bytes]:
    """Lay out the notebooks, the data, the library and the start page, by path."""
    files = contents.files | read_tree(STARTER)
    files["README.md"] = (course.root / "docs" / "students.md").read_bytes()
    for path, notebook in contents.notebooks.items():
        files[path] = notebook_bytes(notebook)
    for name, content in data.items():
        files[f"data/{name}"] = content
    package = package_folder().name
    for name, content in library_code().items():
        files[f"src/{package}/{name}"] = content
    return files
