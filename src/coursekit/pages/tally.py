"""What a class's marks on one assignment add up to."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from coursekit.gradebook.reader import Mark
from coursekit.pages.exercises import Exercise

BINS = 10


@dataclass
class Tally:
    """How the class did on one exercise."""

    exercise: Exercise
    outcomes: Counter[str] = field(default_factory=Counter)
    hints: Counter[str] = field(default_factory=Counter)  # students who got each

    def add(self, mark: Mark) -> None:
        self.outcomes[self.exercise.outcome(mark)] += 1
        failed = (check for check in self.exercise.checks(mark) if check.status == "failed")
        self.hints.update(dict.fromkeys((check.hint for check in failed if check.hint), 1))


@dataclass(frozen=True)
class Mistake:
    hint: str
    students: int
    exercise: Exercise
    summary: "Summary"

    @property
    def share(self) -> float:
        return self.students / len(self.summary.scores)


@dataclass
class Summary:
    name: str
    title: str
    tallies: list[Tally]
    states: Counter[str] = field(default_factory=Counter)
    scores: list[float] = field(default_factory=list)  # of graded work, provisional or final

    def add(self, mark: Mark) -> None:
        self.states[mark.state] += 1
        if (score := mark.score) is not None:
            self.scores.append(score)
            for tally in self.tallies:
                tally.add(mark)

    @property
    def out_of(self) -> float:
        return sum(tally.exercise.out_of for tally in self.tallies)

    @property
    def median(self) -> float:
        return median(self.scores)

    @property
    def histogram(self) -> list[int]:
        """Equal bins from zero to full marks. The last also holds full marks and extra credit."""
        top = self.out_of or 1
        found = Counter(min(max(int(BINS * score / top), 0), BINS - 1) for score in self.scores)
        return [found[number] for number in range(BINS)]

    @property
    def mistakes(self) -> list[Mistake]:
        """The most common first."""
        found = [
            Mistake(hint, students, tally.exercise, self)
            for tally in self.tallies
            for hint, students in tally.hints.items()
        ]
        return sorted(found, key=lambda mistake: -mistake.students)
