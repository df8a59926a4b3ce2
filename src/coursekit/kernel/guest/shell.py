"""An IPython shell that collects notebook outputs, and cuts them as they arrive."""

import builtins
import io
import json
import os
import subprocess
import sys
import traceback
from base64 import b64encode
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from coursekit.kernel.protocol import OUT_OF_MEMORY

CELL_TEXT = 100_000  # characters
CELL_OUTPUTS = 200


class Outputs:
    def __init__(self) -> None:
        self.room = 0  # for the whole notebook
        self._items: list[dict[str, Any]] = []
        self._text_room = CELL_TEXT
        self._cut = False

    def write(self, stream: str, text: str) -> None:
        kept = text[: max(0, min(self._text_room, self.room))]
        self._cut |= len(kept) < len(text)
        self._text_room -= len(kept)
        if kept and self._items and self._items[-1].get("name") == stream:
            self._items[-1]["text"] += kept
            self.room -= len(kept)
        elif kept:
            self.add({"output_type": "stream", "name": stream, "text": kept}, len(kept))

    def show(self, data: dict[str, Any]) -> None:
        texts = {
            kind: b64encode(value).decode() if isinstance(value, bytes) else value
            for kind, value in data.items()
            if isinstance(value, str | bytes)
        }
        if len(texts.get("text/plain", "")) > CELL_TEXT:
            texts["text/plain"], self._cut = texts["text/plain"][:CELL_TEXT], True
        self.add({"output_type": "display_data", "data": texts}, len(json.dumps(texts)))

    def add(self, output: dict[str, Any], size: int = 0) -> None:
        if size and (size > self.room or len(self._items) >= CELL_OUTPUTS):
            self._cut = True
        else:
            self.room -= size
            self._items.append(output)

    def clear(self) -> None:
        self._items, self._text_room, self._cut = [], CELL_TEXT, False

    def take(self) -> list[dict[str, Any]]:
        items = self._items
        if self._cut:
            note = "\n[The rest of this output is over the limit and was cut.]\n"
            items.append({"output_type": "stream", "name": "stdout", "text": note})
        self.clear()
        return items


outputs = Outputs()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        outputs.write(self._name, text)
        return len(text)

    def fileno(self) -> int:
        return 1  # the null device


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        outputs.show(data)

    def clear_output(self, wait: bool = False) -> None:
        outputs.clear()


class LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        outputs.show(format_dict)

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    # Called before each top-level statement of a cell. False stops the cell there.
    proceed: Callable[[], bool] = staticmethod(lambda: True)
    _depth = 0

    async def run_code(self, *args: Any, **kwargs: Any) -> Any:
        if not self._depth and not self.proceed():
            return True
        self._depth += 1
        try:
            return await super().run_code(*args, **kwargs)
        finally:
            self._depth -= 1

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            show_error(error)

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, command: str) -> None:
        """`!command`, without the terminal that IPython would open for it."""
        with subprocess.Popen(
            self.var_expand(command, depth=1),
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            while process.stdout and (text := process.stdout.read(8192)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode

    def ask_exit(self) -> None:
        """In Jupyter too, exit() lets its cell run to the end."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "inline"

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> Any:
        return {}  # a tenth of a second for each error, for a history that nobody reads

    def _tee(self, channel: str) -> Any:
        return nullcontext()  # IPython would keep a second, uncut copy of all output


def show_error(error: BaseException) -> None:
    if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
        os._exit(OUT_OF_MEMORY)  # only a fresh process is sure to get the memory back
    if hasattr(error, "_render_traceback_"):
        lines = error._render_traceback_()
    else:
        frames = traceback.extract_tb(error.__traceback__)
        in_cells = [frame for frame in frames if frame.filename.startswith("<")][-5:]
        lines = [f"line {frame.lineno}: {frame.line}" for frame in in_cells if frame.line]
        lines += "".join(traceback.format_exception_only(error)).splitlines()
    outputs.add(
        {
            "output_type": "error",
            "ename": type(error).__name__,
            "evalue": str(error)[:2000],
            "traceback": [str(line)[:2000] for line in lines[:100]],
        }
    )


def _no_input(prompt: object = "") -> NoReturn:
    raise StdinNotImplementedError("input() waits for typing, and nobody types during grading")


def make_shell() -> Shell:
    builtins.input = _no_input
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Shell = Shell.instance(
        config=config,
        display_pub_class=Publisher,
        displayhook_class=LastValue,
        display_page=True,
        colors="nocolor",
    )
    return shell
