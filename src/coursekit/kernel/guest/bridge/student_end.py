"""The student's end of the bridge: do what the judge asks, and answer in the closed format.

Nothing here is trusted. The student's code can change all of it, and gains nothing by that.
"""

import pickle
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from types import BuiltinFunctionType, FunctionType, MethodType, SimpleNamespace
from typing import Any, ClassVar

from coursekit.kernel.guest.bridge import wire
from coursekit.kernel.guest.bridge.changes import changeable_parts, contents, differs
from coursekit.kernel.guest.bridge.encode import Node, encode
from coursekit.kernel.guest.bridge.errors import describe_error
from coursekit.kernel.guest.bridge.stand_in import describe
from coursekit.kernel.guest.outputs import exit_if_out_of_memory, outputs
from coursekit.kernel.guest.shell import Shell, finish_figures

_judge_functions = SimpleNamespace()  # pickle finds a function by its name, and looks here


class StudentEnd:
    """Serves the judge's requests. A student's process has one."""

    current: ClassVar["StudentEnd"]

    def __init__(self, connection: socket.socket, shell: Shell, given: dict[str, Any]) -> None:
        StudentEnd.current = self
        self.connection, self.shell = connection, shell
        self.given = given  # what the set-up cells defined
        self.objects: dict[int, Any] = {}  # those that the judge has stand-ins for, by id
        self._requests: list[int] = []  # the serial numbers of those being served
        self._one_at_a_time = RLock()  # the student's threads may all call back

    def serve(self) -> None:
        """Answer the request that is waiting."""
        self._answer(*wire.receive(self.connection))

    @property
    def can_call_back(self) -> bool:
        """Whether the judge is waiting for this process, and so will hear a call."""
        return bool(self._requests) and not self.shell.is_forked

    def call_back(self, number: int, /, *args: Any, **kwargs: Any) -> Any:
        """Call a function that a test passed in, and that stayed in the judge."""
        if not self.can_call_back:
            raise wire.CannotCross("A test's function works only in the call that it was given to.")
        with self._one_at_a_time:
            self._send("call", (number, args, kwargs))
            while True:
                header, pickled = wire.receive(self.connection)
                if header == b"return":
                    return pickle.loads(pickled)
                if header == b"raise":
                    raise pickle.loads(pickled)
                self._answer(header, pickled)

    def _answer(self, header: bytearray, pickled: bytearray) -> None:
        self._requests.append(int(header))
        parts: list[Any] = []
        try:
            function, args, kwargs = pickle.loads(pickled)
            parts = changeable_parts((args, kwargs), set(self.objects))
            before = [contents(part) for part in parts]
            kind, value = "return", function(*args, **kwargs)
        except BaseException as error:
            exit_if_out_of_memory(error)
            kind, value = "raise", describe_error(error)
        try:
            after = map(contents, parts)
            changes = {n: now for n, now in enumerate(after) if differs(before[n], now)}
            self._send(kind, (value, changes))
        except Exception as error:
            exit_if_out_of_memory(error)
            unsent = wire.CannotCross(f"The grader cannot read the result: {error}")
            self._send("raise", (describe_error(unsent), {}))
        self._requests.pop()

    def _send(self, kind: str, body: Any) -> None:
        self.shell.end_if_forked()
        message = self._requests[-1], kind, body, outputs.take()
        wire.send(self.connection, *encode(message, self._refer))

    def _refer(self, value: Any) -> Node:
        self.objects[id(value)] = value
        has_name = isinstance(value, type | FunctionType | MethodType | BuiltinFunctionType)
        kind: type = type(value)
        return ["ref", id(value), value.__name__ if has_name else "", describe(kind)]


@dataclass(frozen=True)
class _Echoed:
    """A method of an object that a test watches. Each call is repeated on the judge's object."""

    method: MethodType
    number: int

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if StudentEnd.current.can_call_back:
            StudentEnd.current.call_back(self.number, *args, **kwargs)
        return self.method(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        # As in Jupyter, a copy that is saved and loaded has no tie to the test's object.
        return getattr, (self.method.__self__, self.method.__name__)


# The judge's pickles name the functions below, and unpickling calls them here.


def student_object(number: int) -> Any:
    """The object behind one of the judge's stand-ins."""
    return StudentEnd.current.objects[number]


def given_object(name: str) -> Any:
    """This process's own copy of a class or function from a set-up cell."""
    return StudentEnd.current.given[name]


def judge_function(number: int, name: str) -> Callable[..., Any]:
    """A function that calls one of the judge's."""

    def function(*args: Any, **kwargs: Any) -> Any:
        return StudentEnd.current.call_back(number, *args, **kwargs)

    # An answer may save a model that holds this function.
    function.__name__, function.__qualname__ = name, f"_judge_functions.{number}"
    setattr(_judge_functions, str(number), function)
    return function


def judge_object(kind: type, methods: dict[str, int]) -> Any:
    """A new object of this class, whose listed methods also call those of one in the judge."""
    watched = kind()
    for name, number in methods.items():
        setattr(watched, name, _Echoed(getattr(watched, name), number))
    return watched


def look_up(name: str) -> list[Any]:
    """The student's value for a name in a list, which is empty if there is none."""
    names = StudentEnd.current.shell.user_ns
    return [names[name]] if name in names else []


def list_names() -> list[str]:
    """Every name that the student's notebook has defined."""
    return list(StudentEnd.current.shell.user_ns)


def define(name: str, value: Any) -> None:
    """Define a name that a visible test made, as running it in Jupyter would."""
    StudentEnd.current.shell.user_ns[name] = value


def in_pyplot(name: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call a function of this process's pyplot, which is where the figures are."""
    return getattr(sys.modules["matplotlib.pyplot"], name)(*args, **kwargs)


def begin_visible_part() -> None:
    """Let extensions such as autoreload act, as they do before any cell in Jupyter."""
    shell = StudentEnd.current.shell
    if shell.events.callbacks["pre_run_cell"]:
        shell.run_cell("# a test")


def begin_hidden_part() -> None:
    """Draw what the answer shows from here on, since no other run shows that to the marker."""
    shell = StudentEnd.current.shell
    shell.in_hidden_test = True
    shell.show_text_only(False)


def end_part() -> None:
    """Close the figures that a part of a test left open."""
    shell = StudentEnd.current.shell
    finish_figures(show=not shell.in_hidden_test)
    shell.in_hidden_test = False
    shell.show_text_only(True)
