"""What the grader and a kernel say to each other. Each message is one line of JSON."""

import json
import socket
from dataclasses import dataclass
from typing import Any, Literal

OUT_OF_MEMORY = 75  # a kernel's exit status
WHOLE_STEP = -1  # among the numbers of the statements to leave out, this stands for all of them
# What the grader may lack that a student's computer has. A kernel reports the key.
SURROUNDINGS = {
    "package": "an import failed, and the grader may lack that package or version",
    "file": "a file, program or address was out of the grader's reach",
    "input": "`input()` waited for typing, and nobody types during grading",
    "jupyter": "it used a Jupyter command that the grader does not have",
    "variable": "it read an environment variable that the grader does not have",
    "bridge": "the grader could not pass a value between the answer and its test",
}

# A "notebook" kernel runs the student's code. A "judge" runs tests, and no student code enters it.
# A "stage" runs an assignment's set-up cells once, and then the other two are forked from it.
Role = Literal["notebook", "judge", "stage"]


@dataclass(frozen=True)
class KernelRequest:
    """What a parent needs to know to start a kernel. It holds no test and no student's work."""

    role: Role
    modules: list[str]  # to import before the fork
    warm_up: str  # a function to call before the fork, by its dotted name
    sandbox: bool
    memory_bytes: int
    file_bytes: int
    shared: list[str]  # folders that the kernel may read
    private: list[str]  # paths that it may not
    folder: str  # where it starts, from the top of its scratch folder
    scratch: str = ""


@dataclass(frozen=True)
class Step:
    """A cell to run, or the visible or the hidden part of a test cell."""

    cell: int  # its place in the repaired notebook
    # "whole" is any cell of the instructor's, run the plain way in the student's own process.
    kind: Literal["student", "setup", "visible", "hidden", "whole"]
    source: str
    in_judge: bool = False
    slot: int = -1  # for a set-up cell: its place in the instructor's notebook
    first_hidden: int | None = None  # for a whole test cell: its first hidden statement
    # In the judge: answers given since its last step. It forgets its own values for these names.
    answered: tuple[str, ...] = ()
    # For a visible part: the names that it defines and that the student's code uses.
    shared: tuple[str, ...] = ()
    # For a student's cell: it ran to its end without the judge, so no error may stop it now.
    ran_through: bool = False


def send(connection: socket.socket, message: dict[str, Any]) -> None:
    """Send one message."""
    connection.sendall(json.dumps(message).encode() + b"\n")


def receive(connection: socket.socket) -> Any:
    """In a kernel: the grader's next message, or None if it has gone. It sends one at a time."""
    line = bytearray()
    while not line.endswith(b"\n"):
        if not (data := connection.recv(1 << 16)):
            return None
        line += data
    return json.loads(line)
