"""What the grader and a kernel say to each other: one line of JSON a message."""

import json
import socket
from dataclasses import dataclass
from typing import Any, Literal

OUT_OF_MEMORY = 75  # a kernel's exit status


@dataclass(frozen=True)
class Step:
    """A cell, or the visible or hidden part of a test cell."""

    cell: int
    kind: Literal["student", "setup", "visible", "hidden"]
    source: str
    # For a visible part that has a hidden one: the student's answers that the latter reads.
    keep: tuple[str, ...] | None = None


def send(connection: socket.socket, message: dict[str, Any]) -> None:
    connection.sendall(json.dumps(message).encode() + b"\n")
