"""A kernel's notebook outputs, collected in one place and cut to their limits as they arrive."""

import io
import json
import os
import sys
import traceback
from base64 import b64encode
from typing import Any

from coursekit.kernel.protocol import OUT_OF_MEMORY

CELL_TEXT = 100_000  # characters
CELL_OUTPUTS = 200


class Outputs:
    """The outputs of the current cell."""

    def __init__(self) -> None:
        self.room = 0  # characters left for the whole notebook
        self._has_stderr = False
        self.clear()

    def write(self, stream: str, text: str) -> None:
        """Add text that was printed to "stdout" or "stderr"."""
        kept = text[: max(0, min(self._text_room, self.room))]
        self._cut |= len(kept) < len(text)
        self._text_room -= len(kept)
        if stream == "stderr" and text and not self._has_stderr:
            # nbgrader's marks depend on this stream, so its start stays whatever the limits.
            self._has_stderr = True
            self.room -= len(kept)
            self.add({"output_type": "stream", "name": stream, "text": kept or text[:200]})
        elif kept and self._items and self._items[-1].get("name") == stream:
            self._items[-1]["text"] += kept
            self.room -= len(kept)
        elif kept:
            self.add({"output_type": "stream", "name": stream, "text": kept}, len(kept))

    def show(self, data: dict[str, Any], kind: str = "display_data") -> None:
        """Add a figure, a table or a cell's last value, in each of its formats."""
        texts = {
            name: b64encode(value).decode() if isinstance(value, bytes) else value
            for name, value in data.items()
            if isinstance(value, str | bytes)
        }
        if len(texts.get("text/plain", "")) > CELL_TEXT:
            texts["text/plain"], self._cut = texts["text/plain"][:CELL_TEXT], True
        size = len(json.dumps(texts))
        # A short last value may be partial credit, so it stays too.
        self.add({"output_type": kind, "data": texts}, 0 if self._is_short(kind, size) else size)

    def _is_short(self, kind: str, size: int) -> bool:
        return kind == "execute_result" and size < 100 and len(self._items) <= 2 * CELL_OUTPUTS

    def show_error(self, error: BaseException) -> None:
        """Add an error, with the lines of the notebook that it passed through."""
        exit_if_out_of_memory(error)
        if hasattr(error, "_render_traceback_"):
            lines = error._render_traceback_()
        else:
            frames = traceback.extract_tb(error.__traceback__)
            in_cells = [frame for frame in frames if frame.filename.startswith("<")][-5:]
            lines = [f"line {frame.lineno}: {frame.line}" for frame in in_cells if frame.line]
            lines += "".join(traceback.format_exception_only(error)).splitlines()
        self.add(
            {
                "output_type": "error",
                "ename": type(error).__name__,
                "evalue": str(error)[:2000],
                "traceback": [str(line)[:2000] for line in lines[:100]],
            }
        )

    def extend(self, items: list[Any]) -> None:
        """In the judge: add what the student's process says that it showed during a call."""
        for item in items[: CELL_OUTPUTS + 1]:
            match item if type(item) is dict else None:
                case {"name": "stdout" | "stderr" as stream, "text": str(text)}:
                    getattr(sys, stream).write(text)  # a test may be capturing it
                case {"data": data} if type(data) is dict:
                    self.show({name: data[name] for name in data if type(name) is str})
                case {"ename": str(name), "evalue": str(message)}:
                    lines = [f"{name}: {message}"[:2000]]  # such as a figure that cannot be drawn
                    error = {"ename": name[:80], "evalue": message[:2000], "traceback": lines}
                    self.add({"output_type": "error", **error}, len(lines[0]))

    def add(self, output: dict[str, Any], size: int = 0) -> None:
        """Add an output if there is room for ``size`` characters. One of size 0 always fits."""
        if size and (size > self.room or len(self._items) >= CELL_OUTPUTS):
            self._cut = True
        else:
            self.room -= size
            self._items.append(output)

    def clear(self) -> None:
        """Drop the current cell's outputs."""
        self._items: list[dict[str, Any]] = []
        self._text_room = CELL_TEXT
        self._cut = self._has_stderr = False

    def take(self) -> list[dict[str, Any]]:
        """Hand over the current cell's outputs, and start afresh."""
        items = self._items
        if self._cut:
            note = "\n[The rest of this output is over the limit and was cut.]\n"
            items.append({"output_type": "stream", "name": "stdout", "text": note})
        self.clear()
        return items


outputs = Outputs()


class Stream(io.TextIOBase):
    """What ``sys.stdout`` and ``sys.stderr`` are in a kernel."""

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        """Add text to the cell's outputs."""
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        outputs.write(self.name, text)
        return len(text)

    def fileno(self) -> int:
        """A descriptor that leads to the null device."""
        return 1

    def close(self) -> None:
        """Stay open, for the cells that follow."""


def exit_if_out_of_memory(error: BaseException) -> None:
    """End the process after a MemoryError: only a fresh one is sure to get the memory back."""
    if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
        os._exit(OUT_OF_MEMORY)
