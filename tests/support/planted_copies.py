"""Plant disguised copies among independent solutions. Run this file to print what is found.

The solutions in tests/similarity/solutions/ were written by language models that saw no model
answer. A file holds one assignment's answers, each headed `# %% GRADE_ID`.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

from coursekit.core.course import Course
from coursekit.notebook.blueprint import load_assignment
from coursekit.similarity.pairs import rank_pairs
from coursekit.similarity.work import Mistake, Question, Work, course_texts
from disguises import PARTIAL, WHOLE

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "tests/similarity/solutions"


class HonestClass:
    """Every solver's work on one assignment."""

    def __init__(self, name):
        course = Course.open(ROOT)
        assignment = load_assignment(course, name)
        self.name, self.texts = name, course_texts(course, assignment)
        slots = {slot.name: slot for slot in assignment.notebooks[0].slots}
        self.works = []
        for path in sorted(SOLUTIONS.glob(f"*/{name}.txt")):
            parts = re.split(r"^# %% (\w+).*\n", path.read_text("utf-8"), flags=re.MULTILINE)
            work = Work(path.parent.name)
            for grade_id, text in zip(parts[1::2], parts[2::2], strict=True):
                if grade_id in slots:  # the exercise may have been replaced since
                    kind = "code" if slots[grade_id].is_code else "prose"
                    work.answers[Question(name, grade_id, kind)] = text
            if work.student.startswith("novice"):  # each of these answers is wrong in its own way
                work.mistakes = {q: Mistake("A check", work.student) for q in work.answers}
            self.works.append(work)

    def listed(self, works):
        pairs = rank_pairs(self.name, works, self.texts)
        return {frozenset(pair.students): pair.score for pair in pairs}

    def with_one_mistake(self):
        """The class once for each exercise, as if all had failed that one in the same way."""
        for question in self.works[0].answers:
            if question.kind == "code":
                mistakes = {question: Mistake("A check", "the same")}
                yield [Work(work.student, work.answers, mistakes) for work in self.works]

    def plant(self, disguise):
        """Each solver in turn copies from the one before. Yields that pair, and all listed."""
        for number, copier in enumerate(self.works):
            source = self.works[number - 1]
            copy = disguise(source.answers, copier.answers, random.Random(number))
            if copy != copier.answers:
                copied = [q for q in source.mistakes if copy.get(q) != copier.answers.get(q)]
                planted = Work(copier.student, copy, {q: source.mistakes[q] for q in copied})
                works = [planted if work is copier else work for work in self.works]
                yield frozenset([source.student, copier.student]), self.listed(works)


def measure(names):
    rows = {disguise.__name__: Counter() for disguise in WHOLE + PARTIAL}
    for name in names:
        honest = HonestClass(name)
        with_mistake = {
            pair for works in honest.with_one_mistake() for pair in honest.listed(works)
        }
        print(
            f"{name}: {len(honest.works)} solvers; honest pairs listed: "
            f"{len(honest.listed(honest.works))}, or {len(with_mistake)} with a shared mistake"
        )
        for disguise in WHOLE + PARTIAL:
            for planted, listed in honest.plant(disguise):
                row = rows[disguise.__name__]
                row["planted"] += 1
                row["listed first"] += next(iter(listed), None) == planted
                row["as strong"] += listed.get(planted, 0) >= 2
                row["honest pairs listed"] += len(listed.keys() - {planted})
    for label, row in rows.items():
        print(f"{label:20}", dict(row))


if __name__ == "__main__":
    measure(sys.argv[1:])
