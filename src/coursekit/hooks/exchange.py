"""Release feedback through nbgrader's exchange: only current pages, under names that arrive."""

from contextlib import suppress
from pathlib import Path

from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.utils import notebook_hash

from coursekit.core.course import Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import SECRET, write_whole
from coursekit.core.submission import read_folder
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.hooks.patching import require_all_patches
from coursekit.hooks.shared import chosen, on_wait, refusing
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.notebook.cells import read_cells


class ReleaseFeedback(ExchangeReleaseFeedback):
    """Makes `nbgrader release_feedback` and its button bring each page up to date first.

    Work without a current mark gets no page, and loses one that was released earlier. The others
    are still served, but the step then fails, and says who was left out.
    """

    def start(self) -> None:
        """Take the steps ourselves, so that nbgrader's own copying of pages can never run."""
        if not self.coursedir.groupshared:
            self.ensure_root()
        self.init_dest()
        self.copy_files()

    def copy_files(self) -> None:
        """Put the pages into the exchange, whose folder for them has been made."""
        with refusing(self):
            require_all_patches()
            course = Course(self.coursedir, self.config)
            names, students = chosen(course)
            if not students:
                raise CourseError("There is no submission to release feedback on.")
            with course.lock(on_wait(self)):
                left = [line for name in names for line in self._release(course, name, students)]
            if left:
                raise CourseError("\n".join(left))

    def _release(self, course: Course, name: str, students: set[str]) -> list[str]:
        """Release one assignment's feedback, and return a line for each student who gets none."""
        # Every nbgrader command loads this module, and only this one needs the renderers.
        from coursekit.pages.feedback.files import refresh_pages

        assignment = load_assignment(course, name)
        marks = [mark for mark in read_marks(course, name, students=students) if mark.handed_in]
        current = refresh_pages(course, assignment, marks)
        left, sent = [], []
        for mark in marks:
            pages = {page.stem: page for page in current.get(mark.student, [])}
            addresses = self._addresses(course, assignment, mark)
            for address, notebook in addresses.items():
                if notebook in pages:
                    write_whole(address, pages[notebook].read_bytes())
                    address.chmod(0o664 if self.coursedir.groupshared else 0o644)
                else:
                    address.unlink(missing_ok=True)
            if pages and addresses:
                sent.append(mark)
            elif pages:
                left.append(f"Not released: {mark.student}, {name}: not handed in by the exchange")
            elif not mark.excused:
                cause = mark.cause or "its graded notebook was changed: run `course grade --force`"
                left.append(f"Not released: {mark.student}, {name}: {cause}")
        self.log.info("Released feedback on %s to %d student(s).", name, len(sent))
        if provisional := sum(mark.state == "awaiting" for mark in sent):
            self.log.warning("%d of them have a provisional mark, which awaits you.", provisional)
        return left

    def _addresses(self, course: Course, assignment: Assignment, mark: Mark) -> dict[Path, str]:
        """Where the student's `nbgrader fetch_feedback` will look, and whose page belongs there.

        It looks once for each notebook that was handed in, by the name that the student gave it.
        """
        try:
            files = read_folder(course.submitted(assignment.name, mark.student), course.settings)
        except Ungradable:
            return {}
        if not (secret := files.get(SECRET, b"").decode(errors="replace")):
            return {}
        addresses = {}
        for name, content in files.items():
            if name.endswith(".ipynb") and "/" not in name:
                stem = name.removesuffix(".ipynb")
                with suppress(UnicodeError):
                    key = notebook_hash(secret=secret, notebook_id=stem)
                    address = Path(self.dest_path, f"{key}.html")
                    addresses[address] = _original(assignment, stem, content)
        return addresses


def _original(assignment: Assignment, stem: str, content: bytes) -> str:
    """Which of the assignment's notebooks a student's file is: by its name, or by its cells."""
    names = [notebook.name for notebook in assignment.notebooks]
    if stem in names:
        return stem
    labels: set[str] = set()
    if len(names) > 1:
        with suppress(Ungradable):
            labels = {cell.grade_id for cell in read_cells(stem, content) if cell.grade_id}
    shared = {
        notebook.name: len(labels & {slot.name for slot in notebook.slots})
        for notebook in assignment.notebooks
    }
    return max(names, key=shared.__getitem__)
