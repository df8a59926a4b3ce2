"""Messages on the bridge's socket. Each is a text and some raw bytes, behind their two lengths."""

import socket
import struct

_LENGTHS = struct.Struct("<QQ")
MOST_TEXT = 16 * 2**20
MOST_RAW = 256 * 2**20


class Broken(BaseException):
    """The other end has gone, or has lost its place in the stream. No test may catch this."""


class CannotCross(Exception):
    """Something that works within one process cannot be done between the two."""


def send(connection: socket.socket, text: bytes, raw: bytes = b"") -> None:
    """Send one message."""
    try:
        connection.sendall(_LENGTHS.pack(len(text), len(raw)) + text + raw)
    except OSError as error:
        raise Broken from error


def receive(connection: socket.socket) -> tuple[bytearray, bytearray]:
    """Wait for one message. One that claims to be too long is refused before it is read."""
    text_length, raw_length = _LENGTHS.unpack(_read(connection, _LENGTHS.size))
    if text_length > MOST_TEXT or raw_length > MOST_RAW:
        raise Broken
    return _read(connection, text_length), _read(connection, raw_length)


def _read(connection: socket.socket, length: int) -> bytearray:
    data = bytearray(length)
    unfilled = memoryview(data)
    while unfilled:
        try:
            count = connection.recv_into(unfilled)
        except OSError as error:
            raise Broken from error
        if not count:
            raise Broken
        unfilled = unfilled[count:]
    return data
