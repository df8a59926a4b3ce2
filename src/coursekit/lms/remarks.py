"""Lists for the instructor that give each reason once, with everyone it applies to."""

from collections import defaultdict


class Remarks:
    """What a command has to say about single students or files, grouped by reason."""

    def __init__(self) -> None:
        self.by_reason: dict[str, list[str]] = defaultdict(list)

    def __len__(self) -> int:
        return sum(map(len, self.by_reason.values()))

    def add(self, subject: str, reason: str) -> None:
        """Record that a reason applies to a subject, such as a student or a file."""
        self.by_reason[reason].append(subject.replace("\n", " "))
