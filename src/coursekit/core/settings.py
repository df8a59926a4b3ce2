"""How submissions are run. Set any field in nbgrader_config.py as ``c.Grading.NAME``."""

from dataclasses import dataclass, field

MB = 1024 * 1024


@dataclass(frozen=True)
class Settings:
    """The limits on student code, and what it may read. docs/grading.md explains each."""

    cell_seconds: float = 30
    notebook_seconds: float = 600
    memory_mb: int = 2048
    processes: int = 16
    output_mb: int = 20
    files_mb: int = 256
    submission_mb: int = 128
    sandbox: bool = True
    # Dotted name of a function that fills library caches once, before kernels are forked.
    warm_up: str = ""
    # Folders of the course that student code may read. A change in them means a regrade.
    shared: tuple[str, ...] = ("data",)

    @property
    def too_slow(self) -> str:
        """The words for passing the limit on a cell's time."""
        return f"timed out after {self.cell_seconds:g} s"

    @property
    def limits(self) -> dict[str, float]:
        """The settings that are numbers, by name."""
        return {name: value for name, value in vars(self).items() if type(value) in (int, float)}


@dataclass(frozen=True)
class Folders:
    """The parts of the grader's disk that matter to the sandbox."""

    # Folders that student code may read: the name inside the course, and the full path.
    shared: dict[str, str] = field(default_factory=dict)
    # Paths that it may never read, even if they lie inside the Python installation.
    private: tuple[str, ...] = ()
