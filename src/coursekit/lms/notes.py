"""Lists for the instructor: each reason once, with everyone it applies to."""

from collections import defaultdict

from coursekit.core.terminal import say


class Notes:
    def __init__(self) -> None:
        self._subjects: dict[str, list[str]] = defaultdict(list)

    def __len__(self) -> int:
        return sum(map(len, self._subjects.values()))

    def add(self, subject: str, reason: str) -> None:
        self._subjects[reason].append(subject.replace("\n", " "))

    def show(self, title: str, style: str = "") -> None:
        if self:
            say(f"\n{title}", f"bold {style}")
        for reason, subjects in self._subjects.items():
            say(f"  {reason[0].upper()}{reason[1:]} ({len(subjects)}):", style)
            say("\n".join(f"    {subject}" for subject in subjects))
