"""The judge's end of the bridge: ask the student's process to run something, and read its reply."""

import io
import socket
from collections.abc import Callable
from itertools import count
from threading import RLock
from types import FunctionType, MethodType
from typing import Any

import cloudpickle

from coursekit.kernel.guest.bridge import student_end, wire
from coursekit.kernel.guest.bridge.changes import apply_change, changeable_parts
from coursekit.kernel.guest.bridge.decode import BadReply, decode
from coursekit.kernel.guest.bridge.errors import rebuild_error
from coursekit.kernel.guest.bridge.stand_in import StandIn, make_stand_in
from coursekit.kernel.guest.outputs import outputs

_NEED_MORE_THAN_A_MESSAGE = (UnicodeError, BaseExceptionGroup)
# A class that a test defines has no name in the student's process, so it cannot be pickled there.
_ERRORS_OF_THE_BRIDGE = ("CannotCross", "PicklingError")


class JudgeEnd:
    """Runs functions in the student's process.

    A function that a test defines stays here and is called back, so its code and the values that
    it reads stay secret. So does an object whose class lists ``methods_called_back``: the student
    gets a new one of that class, and calls of those methods are repeated here.
    """

    def __init__(self, connection: socket.socket, given: dict[str, Any]) -> None:
        self.connection = connection
        self.given = given  # what the set-up cells defined
        self.callbacks: list[Callable[..., Any]] = []
        # Names that the student's process must have before its next call. The judge sets this.
        self.names_to_share: Callable[[], dict[str, Any]] = dict
        # Whether something failed that might have worked within one process. The judge resets it.
        self.fell_short = False
        self._stand_ins: dict[int, StandIn] = {}
        self._serial_numbers = count()
        self._one_at_a_time = RLock()

    def ask(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Return ``function(*args, **kwargs)`` from the student's process, or raise its error."""
        with self._one_at_a_time:
            for name, value in self.names_to_share().items():
                self._share(name, value)
            pickled = self._pickled((function, args, kwargs))
            try:
                return self._request(pickled, changeable_parts((args, kwargs), set()))
            except Exception as error:
                if isinstance(error, BadReply) or type(error).__name__ in _ERRORS_OF_THE_BRIDGE:
                    self.fall_short()
                raise

    def fall_short(self) -> None:
        """Note that the bridge, and not the answer, may be why the current test fails."""
        self.fell_short = True

    def _share(self, name: str, value: Any) -> None:
        try:
            # Its code goes too, since the student may use it after the test is over.
            pickled = self._pickled((student_end.define, [name, value], {}), by_value=True)
        except Exception:
            return  # such as an open file
        self._request(pickled, [])

    def _request(self, pickled: bytes, parts: list[Any]) -> Any:
        serial = next(self._serial_numbers)
        wire.send(self.connection, b"%d" % serial, pickled)
        callback_errors: list[Exception] = []
        kind, body = self._receive(serial)
        while kind == "call":
            self._call_back(body, callback_errors)
            kind, body = self._receive(serial)
        try:
            value, changes = body
            for number, new in dict.items(changes):
                apply_change(parts[number], new)
            error = rebuild_error(value) if kind == "raise" else None
        except Exception:
            raise BadReply("The grader cannot read the result: it is malformed.") from None
        for callback_error in callback_errors:
            # An assertion in a callback is a verdict, which the student's code may not swallow.
            if isinstance(callback_error, AssertionError) or type(error) is _built_in_class(
                callback_error
            ):
                raise callback_error
        if error is not None:
            raise error
        return value

    def _receive(self, serial: int) -> tuple[str, tuple[Any, ...]]:
        message = decode(*wire.receive(self.connection), self._stand_in)
        match message:
            case (int(answered), str(kind), tuple(body), list(shown)):
                if answered != serial:
                    raise wire.Broken
                outputs.extend(shown)
                return kind, body
        raise BadReply("The grader cannot read the result: it is malformed.")

    def _call_back(self, request: tuple[Any, ...], errors: list[Exception]) -> None:
        try:
            number, args, kwargs = request
            reply = b"return", self._pickled(self.callbacks[number](*args, **kwargs))
        except Exception as error:
            errors.append(error)
            # Its message may hold the expected values, so only its kind goes across.
            kind = _built_in_class(error)
            reply = b"raise", self._pickled(kind("raised by a function of the test"))
        wire.send(self.connection, *reply)

    def _stand_in(self, number: int, name: str, description: str) -> StandIn:
        # One for each object, so that comparing with `is` works.
        if number not in self._stand_ins:
            self._stand_ins[number] = make_stand_in(self, number, name, description)
        return self._stand_ins[number]

    def _pickled(self, value: Any, by_value: bool = False) -> bytes:
        file = io.BytesIO()
        _Pickler(file, self, by_value).dump(value)
        return file.getvalue()


def _built_in_class(error: Exception) -> type[Exception]:
    """The nearest built-in class of an error that can be made from a message alone."""
    kinds: list[Any] = [kind for kind in type(error).__mro__ if kind.__module__ == "builtins"]
    simple: type[Exception] = next(k for k in kinds if not issubclass(k, _NEED_MORE_THAN_A_MESSAGE))
    return simple


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, end: JudgeEnd, by_value: bool) -> None:
        super().__init__(file)
        self.end, self.by_value = end, by_value

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if issubclass(kind, StandIn):
            return student_end.student_object, (value._number,)
        is_definition = kind is FunctionType or issubclass(kind, type)
        if is_definition and value.__module__ == "__main__":
            name = value.__name__
            if self.end.given.get(name) is value:
                return student_end.given_object, (name,)
            if kind is FunctionType and not _is_method(value) and not self.by_value:
                return student_end.judge_function, (self._keep(value), name)
        if not self.by_value and (methods := getattr(kind, "methods_called_back", ())):
            numbers = {name: self._keep(getattr(value, name)) for name in methods}
            return student_end.judge_object, (kind, numbers)
        return super().reducer_override(value)

    def _keep(self, function: FunctionType | MethodType) -> int:
        self.end.callbacks.append(function)
        return len(self.end.callbacks) - 1


def _is_method(function: FunctionType) -> bool:
    """A class that a test defines crosses whole, since its objects may be cloned and fitted."""
    owner = function.__qualname__.rpartition(".")[0]
    return bool(owner) and not owner.endswith(">")
