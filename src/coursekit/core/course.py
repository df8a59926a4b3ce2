"""A course folder: its configuration, its paths and who has submitted what."""

import glob
import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import URL, make_url
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from coursekit.core.errors import CourseError
from coursekit.core.files import STEPS, share_with_group
from coursekit.core.settings import Folders, Settings
from coursekit.core.terminal import printable, say
from coursekit.core.upgrade import add_fallback, refuse_misplaced_gradebook, upgrade_config

CONFIG_FILE = "nbgrader_config.py"
LOCK_FILE = ".course.lock"
VERSION = version("outlier-course")


class Course:
    """One class's folder, with the configuration that nbgrader reads there."""

    def __init__(self, directory: CourseDirectory, config: Config) -> None:
        self.directory = directory
        self.config = config
        self.root = Path(directory.root)
        # nbgrader puts the path into a URL as it is, where a ? would end it and a % would escape.
        gradebook = os.path.abspath(self.root / "gradebook.db")
        if directory.db_url == f"sqlite:///{gradebook}":
            refuse_misplaced_gradebook(gradebook)
            directory.db_url = URL.create("sqlite", database=gradebook).render_as_string()

    @classmethod
    def open(cls, folder: Path) -> Self:
        """The course in a folder, configured as nbgrader's own commands would see it there."""
        folder = folder.resolve()
        config = Config({"CourseDirectory": {"root": str(folder)}})
        for place in [*map(Path, reversed(jupyter_config_path())), folder]:
            if (place / CONFIG_FILE).is_file():
                try:
                    config.merge(PyFileConfigLoader(CONFIG_FILE, str(place)).load_config())
                except Exception as error:
                    raise CourseError(f"{place / CONFIG_FILE} fails: {error!r}") from error
        course = cls(CourseDirectory(config=config), config)
        if not course.assignments():
            for above in folder.parents:
                if (above / CONFIG_FILE).is_file():
                    raise CourseError(f"{folder} is not a course folder. Change to {above}.")
            raise CourseError(
                f"{folder} is not a course folder: it has no notebooks in source/. "
                "Change to your course, or make one with `course init DIR`."
            )
        return course

    @cached_property
    def settings(self) -> Settings:
        """The ``c.Grading`` settings of the configuration, checked for mistakes."""
        given = dict(self.config.Grading)
        known = [field.name for field in fields(Settings)]
        if unknown := sorted(given.keys() - set(known)):
            raise CourseError(f"c.Grading.{unknown[0]} is not a setting: use {', '.join(known)}.")
        for name, value in given.items():
            default = getattr(Settings, name)
            if name in Settings().limits:
                fits = type(value) in (int, float) and value > 0
            else:
                fits = isinstance(value, list | tuple if name == "shared" else type(default))
            if not fits:
                raise CourseError(f"c.Grading.{name} is {value!r}, but must be like {default!r}.")
        return Settings(**given)

    def source(self, assignment: str) -> Path:
        """The folder of the instructor's version of an assignment."""
        return self._path(self.directory.source_directory, ".", assignment)

    def release(self, assignment: str) -> Path:
        """The folder of the students' version of an assignment."""
        return self._path(self.directory.release_directory, ".", assignment)

    def submitted(self, assignment: str, student: str) -> Path:
        """The folder of what one student handed in."""
        return self._path(self.directory.submitted_directory, student, assignment)

    def autograded(self, assignment: str, student: str) -> Path:
        """The folder of one student's graded notebooks, which hold hidden tests."""
        return self._path(self.directory.autograded_directory, student, assignment)

    def feedback(self, assignment: str, student: str) -> Path:
        """The folder of one student's feedback pages."""
        return self._path(self.directory.feedback_directory, student, assignment)

    def _path(self, step: str, student: str, assignment: str) -> Path:
        return Path(self.directory.format_path(step, student, assignment))

    def notebooks(self, assignment: str) -> list[Path]:
        """The assignment's source notebooks."""
        return sorted(self.source(assignment).glob("*.ipynb"))

    def assignments(self, names: Sequence[str] = ()) -> list[str]:
        """The named assignments, checked; all of them if none is named."""
        known = [name for name in _matches(self.source) if self.notebooks(name)]
        # Tab completion gives source/01_iqr/.
        wanted = list(dict.fromkeys(Path(name).name for name in names))
        for name in wanted:
            if name not in known:
                close = get_close_matches(name, known, n=1)
                advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
                raise CourseError(f"There is no assignment {name!r}. {advice}")
        return wanted or known

    def students(self, assignment: str, among: Collection[str] | None = None) -> list[str]:
        """Who has a folder for this assignment in submitted/, of everyone or of some students."""
        if among is None:
            found = _matches(lambda student: self.submitted(assignment, student))
        else:
            found = [name for name in sorted(among) if self.submitted(assignment, name).is_dir()]
        return [name for name in found if name not in self.excluded and name == printable(name)]

    @cached_property
    def excluded(self) -> set[str]:
        """The students whom nbgrader's ``student_id_exclude`` leaves out of everything."""
        return set(self.directory.student_id_exclude.split(","))

    def strays(self) -> list[str]:
        """What lies in submitted/ where no assignment will find it, each with the reason."""
        top = self.root / self.directory.submitted_directory
        if self.submitted("A", "STUDENT") != top / "STUDENT" / "A":
            return []  # a layout of the instructor's own
        known, found = set(self.assignments()), []
        for student in sorted(top.glob("[!.]*")):
            if student.name != printable(student.name):
                found.append(f"{student} has a garbled name: rename it")
                continue
            if student.is_dir() and not os.access(student, os.R_OK | os.X_OK):
                found.append(f"{student} cannot be read")
                continue
            for path in sorted(student.glob("[!.]*")) if student.is_dir() else [student]:
                # Work that was graded under this name belongs to a module that has been removed.
                if path.name in known or self.autograded(path.name, student.name).is_dir():
                    continue
                if path.suffix == ".ipynb" or any(path.glob("*.ipynb")):
                    found.append(f"{path} is not in {top.name}/STUDENT/ASSIGNMENT/")
        return found

    @property
    def gradebook(self) -> Path:
        """The gradebook's file, if it is an SQLite database."""
        return self.root / (make_url(self.directory.db_url).database or "")

    @cached_property
    def folders(self) -> Folders:
        """Which of the course's folders student code may read, and which it never may."""
        shared = {name: self.root / name for name in self.settings.shared}
        steps = [self.root / getattr(self.directory, f"{step}_directory") for step in STEPS]
        return Folders(
            shared={name: str(path) for name, path in shared.items() if path.is_dir()},
            private=tuple(map(str, [self.root, self.gradebook, *steps])),
        )

    @contextmanager
    def lock(self, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
        """Be the course's one writer. The lock ends with the process, however that ends."""
        lock = FileLock(self.root / LOCK_FILE)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if on_wait:
                on_wait()
            say("Waiting for another command in this course to finish.")
            lock.acquire()
        try:
            if added := upgrade_config(self.root / CONFIG_FILE, self.config):
                say(f"Added to {CONFIG_FILE}; restart JupyterLab if it is open:{added}")
            if add_fallback(self.root / CONFIG_FILE, self.config):
                say(f"Added nbgrader_config.json, which stops nbgrader if {CONFIG_FILE} fails.")
            yield
        finally:
            if self.directory.groupshared:
                self._share_with_group()
            lock.release()

    def _share_with_group(self) -> None:
        """Let the other instructors change what we wrote, as nbgrader's ``groupshared`` asks."""
        for step in "release", "submitted", "autograded", "feedback":
            share_with_group(self.root / getattr(self.directory, f"{step}_directory"))
        for path in self.gradebook, self.root / LOCK_FILE, self.root / "collected":
            if path != self.root:
                share_with_group(path)


def _matches(path_of: Callable[[str], Path]) -> list[str]:
    """The names for which ``path_of(name)`` is a folder."""
    before, _, after = str(path_of("\0")).partition("\0")
    name = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.DOTALL)
    found = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}")
    matches = [name.match(path) for path in found if Path(path).is_dir()]
    return sorted(match[1] for match in matches if match)
