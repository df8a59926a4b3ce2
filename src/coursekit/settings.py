"""How submissions are run. Set any field in nbgrader_config.py as ``c.Grading.NAME``."""

from dataclasses import dataclass

MB = 1024 * 1024


@dataclass(frozen=True)
class Settings:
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
    def limits(self) -> dict[str, float]:
        return {name: value for name, value in vars(self).items() if type(value) in (int, float)}
