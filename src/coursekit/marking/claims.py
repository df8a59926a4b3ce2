"""Which answer each marker has open, so that two markers are led to different ones.

Each claim is a small file, which markers in other processes can see without a write to the
gradebook. Claims only steer: a save never relies on them.
"""

import time
from contextlib import suppress
from pathlib import Path

from coursekit.core.files import digest

LASTS_SECONDS = 10 * 60


class Claims:
    """The claims of all who are marking in one class folder. A tab holds at most one."""

    def __init__(self, root: Path) -> None:
        self.folder = root / ".marking"

    def of_others(self, tab: str) -> set[str]:
        """The ids of the answers that other tabs have opened lately."""
        found = set()
        for path in set(self.folder.glob("*")) - {self._file(tab)}:
            with suppress(OSError):  # its tab has just let it go
                if time.time() - path.stat().st_mtime < LASTS_SECONDS:
                    found.add(path.read_text(encoding="ascii"))
                else:
                    path.unlink()
        return found

    def take(self, tab: str, answer_id: str) -> None:
        """Claim an answer, in place of the tab's earlier one."""
        with suppress(OSError):  # marking goes on without claims, as on a full disk
            self.folder.mkdir(exist_ok=True)
            self._file(tab).write_text(answer_id, encoding="ascii")

    def release(self, tab: str) -> None:
        """Let the tab's claim go."""
        with suppress(OSError):
            self._file(tab).unlink()

    def _file(self, tab: str) -> Path:
        return self.folder / digest([tab])
