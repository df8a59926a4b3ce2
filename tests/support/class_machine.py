"""A real class folder and the model of docs/marks.md, taken through the same events."""

import csv
import json
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from nbgrader.apps import ExportApp
from nbgrader.plugins import CsvExportPlugin

from coursekit.marking.answers import Entry, answer_id
from coursekit.marking.desk import Desk, Place
from graded_class import enrol, save_in_formgrader, typed
from lms_files import canvas_name, moodle_name, moodle_sheet, saved, zipped
from marks_model import DAY, Edition, HandIn, Model, Student, Work
from tiny import NAME, ROOT, Tiny, function, own
from tiny import cell as source_cell

LMS = {"ada": "canvas", "bo": "moodle"}
TOKYO = timezone(timedelta(hours=9))
CODE = {
    "right": "def size(x):\n    return abs(x)",
    "neat": "def size(x):\n    return max(x, -x)",
    "half": "def size(x):\n    return x",
    "wrong": "def size(x):\n    return 0",
    "doubtful": "import a_package_of_their_own\n\ndef size(x):\n    return 0",
}
# The first is due at the end of 1 March in Tokyo, to the half second.
STAMPS = [datetime(2020, 3, 1, 14, 59, 59, 500_000, UTC)]
STAMPS += [datetime(2020, 3, day, 15, tzinfo=UTC) for day in (1, 2, 3, 4, 6)]
MOODLE_STATUS = {0: "", 1: " - 5 mins 2 secs late", 3: " - 2 days 3 hours late"}
CHANGES = [{"code": code} for code in CODE]
CHANGES += [{"written": text} for text in ("B", "A", "")]
CHANGES += [{"added": text} for text in ("X", "Y", "")]

one_of = st.sampled_from
students = one_of(["ada", "ada", "bo"])
cells = one_of(["why", "test", "bonus"])
afterwards = one_of(["mark", "grade", "accept", "mark", "wait"])
mostly = one_of([True, True, True, False])
ways = one_of(["late", "plain", "on time", "stamped", "very late", "no worksheet"])


def source_of(edition):
    def test(name, number):
        hidden = f'with check("Another"):\n    assert size({number}) == 7'
        visible = 'with check("Zero"):\n    assert size(0) == 0'
        source = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        return source_cell("test", name, source, edition.worth[name])

    return [
        source_cell("setup", "setup", "from outlierlab.checks import check"),
        source_cell("text", "ask_size", "## Size\n\nThe distance from 0."),
        source_cell("answer", "size", function("size(x)", "return abs(x)")),
        test("test", -7 if edition.strict else 7),
        *([test("bonus", -7)] if edition.bonus else []),
        source_cell("text", "ask_why", "## Why\n\nWhy is it never negative?"),
        source_cell(
            "written", "why", "### BEGIN SOLUTION\nA distance.\n### END SOLUTION", edition.why
        ),
    ]


def released_class(root):
    """The folder that each run starts from a copy of."""
    tiny = Tiny(root)
    tiny.write_source(source_of(Edition()))
    shutil.copy(ROOT / "nbgrader_config.py", root)
    tiny.configure('c.Grading.warm_up = ""')
    typed(tiny, "release")
    enrol(tiny, "ada", first_name="Simulated", last_name="Ada", lms_user_id="11")
    enrol(tiny, "bo", first_name="Simulated", last_name="Bo")
    return tiny


class ClassMachine(RuleBasedStateMachine):
    """Each rule is something that a person does. After each, the exports must be the model's."""

    def __init__(self, released, reached=None):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=released.root.parent))
        self.tiny = Tiny(shutil.copytree(released.root, self.folder / "class"))
        self.model = Model({name: Student() for name in LMS})
        self.reached = Counter() if reached is None else reached
        self.reached["runs"] += 1
        self.downloads = {name: [] for name in LMS}
        self.touched = set()  # whose files changed since grading, even if they changed back
        self.is_released_anew = False  # formgrader's cells are then not those that were graded
        self.exported = {}  # each student's mark when it was last current

    def teardown(self):
        shutil.rmtree(self.folder)

    def course(self, *arguments, status=0):
        return typed(self.tiny, *arguments, status=status)

    @initialize(way=ways, code=one_of(list(CODE)), extra=one_of([1.5, 0]))
    def start(self, way="late", code="right", extra=0):
        """Begin with a final mark, since most faults need one."""
        self.due_date("2020-03-01")
        self.penalty("class", (0, 10, 100))
        self.change_code("ada", code, way)
        self.accept("ada")
        self.formgrader("ada", "why", 3, extra)

    # Students hand in

    @rule(name=students, code=one_of(list(CODE)[::-1]), way=ways, then=afterwards)
    def change_code(self, name, code, way="on time", then="grade"):
        self._hand_in(name, {"code": code}, way, then)

    @rule(name=students, text=one_of(["B", "C", "A", ""]), way=ways, then=afterwards)
    def change_written_answer(self, name, text, way="on time", then="grade"):
        self._hand_in(name, {"written": text}, way, then)

    @rule(name=students, text=one_of(["X", "Y", "Z", ""]), way=ways, then=afterwards)
    def reply_in_an_added_cell(self, name, text, way="on time", then="grade"):
        self._hand_in(name, {"added": text}, way, then)

    @rule(name=students, change=one_of(CHANGES), way=ways, between=one_of(["grade", "wait"]))
    def change_and_change_back(self, name, change, way="on time", between="grade"):
        self._hand_in(name, change, "on time", between)
        self.exports_agree()
        self.hand_in_an_earlier_version(name, 0, way)

    def _hand_in(self, name, change, way, then):
        work = self.model.students[name].work or Work()
        self._send(name, replace(work, readable=True, **change), way, then)

    @rule(name=students, back=st.integers(0, 2), way=ways, then=afterwards)
    def hand_in_an_earlier_version(self, name, back, way="on time", then="grade"):
        works = [hand_in.work for hand_in in self.downloads[name]] or [Work()]
        self._send(name, works[-1 - (1 + back) % len(works)], way, then)

    @rule(name=students, way=ways, mended=mostly)
    def hand_in_a_broken_file(self, name, way="on time", mended=False):
        work = self.model.students[name].work
        self._send(name, Work(readable=False), way, "grade")
        if work and mended:
            self.exports_agree()
            self._send(name, work, "late", "grade")

    @rule(name=students, change=one_of(CHANGES), stamp=one_of(STAMPS), then=afterwards)
    def collect_at_any_time(self, name, change, stamp, then="grade"):
        """Work that may be older than what was collected before it."""
        work = replace(self.model.students[name].work or Work(), readable=True, **change)
        self._collect(name, HandIn("plain", work, stamp, stamp), then)

    @rule(name=students, back=st.integers(0, 3), new_word=st.booleans(), then=afterwards)
    def collect_again(self, name, back, new_word=False, then="grade"):
        if downloads := self.downloads[name]:
            hand_in = downloads[-1 - back % len(downloads)]
            if new_word and hand_in.way != "plain":
                late = "late" if hand_in.way == "canvas" else 1
                hand_in = replace(hand_in, time=0 if hand_in.time else late)
            self._collect(name, hand_in, then)

    def _send(self, name, work, way, then):
        number, lms = len(self.downloads[name]) + 1, LMS[name]
        if way == "plain" or (way, lms) == ("no worksheet", "canvas"):
            hand_in = HandIn("plain", work)
        elif way == "stamped":
            stamp = STAMPS[0] + (number - 1) * DAY / 2
            hand_in = HandIn("plain", work, stamp, stamp)
        else:
            days = {"on time": 0, "late": 1, "very late": 3}.get(way)
            hand_in = HandIn(lms, work, number, "late" if days and lms == "canvas" else days)
        self._collect(name, hand_in, then)

    def _collect(self, name, hand_in, then):
        student = self.model.students[name]
        work, evidence, newest = student.work, student.evidence, student.hand_ins[-1:]
        self.downloads[name].append(hand_in)
        student.collect(replace(hand_in))
        said = self.course("collect", NAME, *self._download(name, hand_in))
        if work:
            assert student.work == work or "1 replaced" in said, said
            assert (student.evidence != evidence) == ("time of handing in changed" in said), said
        if student.hand_ins[-1:] != newest or student.evidence != evidence:
            self.touched.add(name)
        if "1 older" in said:
            self.reached["an older version"] += 1
        self._then(then)

    def _download(self, name, hand_in):
        work, text, options = hand_in.work, "{", []
        if work.readable:
            notebook = self.tiny.answered({"size": CODE[work.code]})
            notebook.cells[-1].source = work.written or notebook.cells[-1].source
            if work.added:
                notebook.cells.append(own(f"My reply is {work.added}.", "markdown") | {"id": "own"})
            text = json.dumps(notebook)
        if hand_in.way == "canvas":
            late = hand_in.time == "late"
            files = {
                canvas_name("Ada, Simulated", 11, 900 + hand_in.date, "mine.ipynb", late): text
            }
        elif hand_in.way == "moodle":
            files = {moodle_name("Simulated Bo", 75): text}
            if hand_in.time is not None:
                sheet = moodle_sheet([("Simulated Bo", 75, "")])
                sheet[1][3] += MOODLE_STATUS[hand_in.time]
                options = ["--sheet", saved(self.folder / "sheet.csv", sheet)]
        else:
            files = {f"{name}/{NAME}.ipynb": text}
            if hand_in.time:
                files[f"{name}/timestamp.txt"] = f"{hand_in.time:%Y-%m-%d %H:%M:%S.%f} UTC"
        day = min(hand_in.date, 31) if hand_in.way == "moodle" else 1
        return [zipped(self.folder / "download.zip", files, day), *options]

    # The instructor edits and grades

    @rule(then=afterwards)
    def edit_a_test(self, then="grade"):
        self._edit(then, strict=not self.model.edition.strict)

    @rule(cell=cells, then=afterwards)
    def edit_points(self, cell, then="grade"):
        """Lower a cell's points or raise them again. `bonus` is removed, or put back."""
        usual, other = getattr(Edition(), cell), {"why": 1, "test": 1, "bonus": 0}[cell]
        self._edit(then, **{cell: other if getattr(self.model.edition, cell) == usual else usual})

    def _edit(self, then, **changes):
        self.model.edition = replace(self.model.edition, **changes)
        self.tiny.write_source(source_of(self.model.edition))
        self.touched.update(LMS)
        self._then(then)

    @precondition(lambda self: self.touched)
    @rule()
    def release(self):
        self.course("release")
        self.model.release()
        self.is_released_anew = True

    def _then(self, then):
        """Left to chance, a class would seldom get as far as a final mark."""
        if then != "wait":
            self.exports_agree()
            self.grade()
        for name, student in self.model.students.items():
            if then in ("accept", "mark") and self.model.standing(student)[0] == "awaiting":
                self.exports_agree()
                if then == "accept":
                    self.accept(name, keep=name == "ada")
                for cell in filter(student.awaits, self.model.edition.worth):
                    self.mark(name, cell, 0.5, keep=name == "bo", comment="Good." * (name == "bo"))

    @rule(force=one_of([False, False, True]))
    def grade(self, force=False):
        model = self.model
        works = [student.work for student in model.students.values() if student.work]
        held = {name for name, student in model.students.items() if student.has_held_marks}
        model.grade()
        fails = not all(work.readable for work in works)
        said = self.course("grade", "--jobs", 1, *["--force"] * force, status=int(fails))
        self.touched.clear()
        self.is_released_anew = False
        for name, student in model.students.items():
            before, (_, after) = self.exported.pop(name, None), model.standing(student)
            if None not in (before, after):
                line = f"{name}, {NAME}: {before:g} to {after:g} ("
                assert line in said if abs(before - after) > 1e-6 else f"{name}, " not in said, said
                self.reached["a mark that moved"] += line in said
            if after is not None and name in held:
                self.reached["a mark that came back"] += 1

    # A marker decides

    @rule(
        name=students,
        cell=cells,
        share=one_of([1, 0.5, 0]),
        keep=st.booleans(),
        comment=one_of(["Good.", ""]),
    )
    def mark(self, name, cell, share, keep=True, comment=""):
        """On the marking page, which offers a test only if it awaits a person."""
        student, worth = self.model.students[name], self.model.edition.worth
        if not self._has_mark(name) or cell not in worth:
            return
        cell = cell if student.awaits(cell) else next(filter(student.awaits, worth), "why")
        desk, place = Desk(self.tiny.course), Place("tab", NAME, NAME, cell)
        edition = desk.question(place)["edition"]
        place = replace(place, answer=answer_id(desk._pile(place).question, name))
        shown = desk.answer(place, "stay")["answer"]
        extra, points = student.given[cell].extra, share * worth[cell]
        if extra and student.is_held(cell):
            assert shown["earlier_extra"] == extra
            self.reached["a decision on old extra credit"] += 1
        keep = keep if shown["earlier_extra"] else None
        comment = comment if cell == "why" else ""
        reply = desk.save(
            place, Entry(points, None, comment), "A marker", shown["state"], edition, keep
        )
        assert "conflict" not in reply
        is_automatic = points == self.model.edition.automatic(student.work, cell)
        student.decide(
            cell, None if is_automatic else points, 0 if keep is False else extra, comment
        )

    @rule(name=students, cell=cells, points=one_of([1, 2, 0, None]), extra=one_of([0, 1.5, 0.5]))
    def formgrader(self, name, cell, points, extra=0):
        """A mark, an override or extra credit. Formgrader shows the work that was last graded."""
        student = self.model.students[name]
        is_shown = student.graded and student.graded[0].readable and not self.is_released_anew
        if is_shown and cell in student.graded[2].worth:
            points = points and min(points, student.graded[2].worth[cell])
            save_in_formgrader(
                self.tiny, name, cell, manual_score=points, extra_credit=extra or None
            )
            student.decide(cell, points, extra)
            self._behind_our_back()

    @rule(name=students, cell=cells, extra=one_of([1.5, 0.5]))
    def extra_credit(self, name, cell, extra):
        """Formgrader sends the points that its page shows along with the extra credit."""
        self.formgrader(name, cell, self.model.students[name].given[cell].points, extra)

    @rule(name=students, full=st.booleans(), keep=st.booleans())
    def accept(self, name, full=False, keep=True):
        student, worth = self.model.students[name], self.model.edition.worth
        if not self._has_mark(name):
            return
        decision = ["--extra-credit", "keep" if keep else "drop"]
        self.course("accept", NAME, name, *["--full"] * full, *decision)
        for cell in filter(student.awaits, worth):
            given = student.given[cell]
            is_automatic = self.model.edition.automatic(student.work, cell) is not None
            extra = given.extra if keep or not student.is_held(cell) else 0
            if full and is_automatic:
                student.decide(cell, worth[cell], extra)
            elif student.points(cell) is not None and student.points(cell) <= worth[cell]:
                student.decide(cell, given.points, extra)
                self.reached["an acceptance"] += 1

    def _has_mark(self, name):
        state, _ = self.model.standing(student := self.model.students[name])
        return student.work and state in ("final", "awaiting") and name not in self.touched

    def _behind_our_back(self):
        """No command runs when a source is edited or formgrader saves, so none can note a mark."""
        for name in self.touched:
            self.exported.pop(name, None)

    # The instructor sets policy

    @rule(date=one_of(["2020-03-03", "2020-03-01", "2999-01-01", None]))
    def due_date(self, date):
        self.course("due", NAME, *([date, "--zone", "Asia/Tokyo"] if date else ["--clear"]))
        self.model.due = date and end_of(date)

    @rule(date=one_of(["2020-03-02T15:00", "2020-02-28T09:30", None]))
    def due_date_in_formgrader(self, date):
        with self.tiny.gradebook() as gradebook:
            gradebook.update_or_create_assignment(NAME, duedate=date and f"{date} +0000")
        self.model.due = date and datetime.fromisoformat(date).replace(tzinfo=UTC)
        self._behind_our_back()

    @rule(scope=one_of(["class", "assignment"]), rates=one_of([(20, 5, 30), (0, 45, 100), None]))
    def penalty(self, scope, rates):
        options = ["--clear"]
        self.model.penalties.pop(scope, None)
        if rates:
            options = ["--flat", rates[0], "--per-day", rates[1], "--most", rates[2]]
            self.model.penalties[scope] = rates
        self.course("penalty", *[NAME] * (scope == "assignment"), *options)

    @rule(name=students, days=one_of([1, 2, "2020-03-04", "2998-01-01", 0]))
    def extend(self, name, days):
        student, due = self.model.students[name], self.model.due
        if not isinstance(days, str):
            self.course("extend", NAME, name, *(["--days", days] if days else ["--clear"]))
            student.extension = days * DAY
        elif due and end_of(days) > due:
            self.course("extend", NAME, name, "--until", days)
            student.extension = end_of(days) - due

    @rule(name=students, days=one_of([2, 0, None, None]))
    def late(self, name, days):
        self.course("late", NAME, name, *(["--clear"] if days is None else ["--days", days]))
        self.model.students[name].days_told = days

    @rule(name=students, lasting=one_of([False, False, True]))
    def excuse(self, name, lasting=True):
        self.course("excuse", NAME, name)
        self.model.students[name].excused = True
        if not lasting:
            self.exports_agree()
            self.end_excuses()

    @precondition(lambda self: any(student.excused for student in self.model.students.values()))
    @rule()
    def end_excuses(self):
        self.course("excuse", NAME, *LMS, "--clear")
        for student in self.model.students.values():
            student.excused = False

    @rule(name=students, points=one_of([1, -2.5, -20, 0]), reason=one_of(["Style", "Help"]))
    def adjust(self, name, points, reason):
        self.course("adjust", NAME, name, "--points", points, "--reason", reason)
        self.model.students[name].adjustments[reason] = points

    @rule(zero=mostly)
    def missing(self, zero):
        self.course("missing", NAME, "--zero" if zero else "--clear")
        for student in self.model.students.values():
            is_due = not (student.work or student.excused or self.model.has_time(student))
            student.zero = zero and (student.zero or is_due)

    # What must hold

    @invariant()
    def after_each_step(self):
        self.reached["steps"] += 1
        self.exports_agree()

    def exports_agree(self):
        self.course("export", "--out", path := self.folder / "marks.csv")
        rows = rows_by(path, "student")
        course = self.tiny.course
        app = ExportApp(config=course.config, coursedir=course.directory, log_level="ERROR")
        with self.tiny.gradebook() as gradebook:
            CsvExportPlugin(parent=app, to=str(path)).export(gradebook)
        nbgrader_rows = rows_by(path, "student_id")
        assert rows.keys() == nbgrader_rows.keys() == LMS.keys()
        self.reached["checks"] += 1
        for name, student in self.model.students.items():
            row, (state, mark) = rows[name], self.model.standing(student)
            may_be_stale = name in self.touched and state in ("final", "awaiting")
            if may_be_stale and row["state"] == "ungraded":
                state, mark = "ungraded", None  # a change that was undone may need a regrade
            assert (name, row["state"], number(row["mark"])) == (name, state, number(mark)), row
            assert number(nbgrader_rows[name]["score"]) == number(mark), nbgrader_rows[name]
            if state == "final":
                out_of = sum(self.model.edition.worth.values())
                assert not student.work or number(row["out_of"]) == out_of, row
                assert ("Good." in row["comments"]) == bool(student.given["why"].comment), row
            if student.work:
                assert bool(row["late"]) == bool(self.model.days_late(student)), row
            if state != "ungraded" and not (student.work and name in self.touched and mark is None):
                self.exported[name] = mark
            self.reached.update(self._kinds(student, state, mark))

    def _kinds(self, student, state, mark):
        """What is special about a student's standing, to show how deep the runs have gone."""
        worth = self.model.edition.worth
        if state == "awaiting":
            return {f"awaiting: {student.awaits(cell)}" for cell in worth if student.awaits(cell)}
        if state != "final" or not student.work:
            return ["0 for missing work" if state == "final" else state]
        is_late = self.model.days_late(student) and self.model.penalties
        given = [student.given[cell] for cell in worth]
        kinds = {
            "final": True,
            "final, late": is_late,
            "final, late by an earlier hand-in": is_late and student.hand_ins[-1].time is None,
            "final, extended": student.extension and any(student.evidence),
            "final, overridden": given[0].points is not None,
            "final, with extra credit": any(cell.extra for cell in given),
            "final, adjusted": any(student.adjustments.values()),
            "final, after an edit": self.model.edition != Edition(),
            "final, after three hand-ins": len(student.hand_ins) >= 3,
        }
        return [kind for kind, holds in kinds.items() if holds]


def rows_by(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def end_of(date):
    return datetime.fromisoformat(f"{date} 23:59:59").replace(tzinfo=TOKYO)


def number(mark):
    return None if mark in ("", None) else round(float(mark), 2)
