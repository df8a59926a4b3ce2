"""In the judge: read a value in the closed format, whoever wrote it.

Only the types named here are ever built. Time and memory are bounded by the size of the message
and by a budget, so that a reply made to be slow or huge fails at once.
"""

import datetime as dt
import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import prod
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from coursekit.kernel.guest.bridge.encode import MOST_DEPTH, Node
from coursekit.kernel.guest.bridge.errors import rebuild_error

BUDGET = 2_000_000  # in units of about one plain item of a list
MOST_ELEMENTS = 32_000_000  # of one array or range
_COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_CHEAP = {*_COLLECTIONS, "dict", "float64", "str", "float"}
_DTYPE = re.compile(r"[<>|](b1|[iufc]\d{1,2}|[mM]8(\[\d{0,3}[A-Za-z]{1,2}\])?)")


class BadReply(Exception):
    """The student's process sent something that is not in the format."""


class _NamedTuple(tuple[Any, ...]):
    """collections.namedtuple would evaluate code that it makes from the field names."""

    _fields: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self[self._fields.index(name)]


class _Mapping(dict[Any, Any]):
    """Any other mapping. Some, such as a pipeline's steps, offer their keys as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self:
            raise AttributeError(name)
        return self[name]


def decode(text: bytes | bytearray, raw: bytes | bytearray, stand_in: Callable[..., Any]) -> Any:
    """The value of a message. ``stand_in`` makes what a "ref" node asks for. Raises BadReply."""
    try:
        if text.count(b",") + text.count(b"[") > BUDGET:
            raise BadReply("it has too many items")
        return _Decoder(raw, stand_in).value(json.loads(text))
    except Exception as error:
        cause = error if isinstance(error, BadReply) else "it is malformed"
        raise BadReply(f"The grader cannot read the result: {cause}.") from None


class _Decoder:
    def __init__(self, raw: bytes | bytearray, stand_in: Callable[..., Any]) -> None:
        self.unread = memoryview(raw)
        self.stand_in = stand_in
        self.budget = BUDGET
        self.depth = 0

    def value(self, node: Node) -> Any:
        if type(node) is not list:
            if type(node) is dict:
                raise TypeError
            return node
        self.spend(3 if node[0] in _CHEAP else 15 if node[0] in ("scalar", "array") else 100)
        self.depth += 1
        # A table takes a few levels of the format for one level of the value.
        if self.depth > 4 * MOST_DEPTH:
            raise BadReply("it is nested too deeply")
        value = self.from_python(node)
        self.depth -= 1
        return value

    def values(self, nodes: list[Node]) -> list[Any]:
        return [self.value(node) for node in nodes]

    def typed(self, node: Node, *kinds: type) -> Any:
        """A part of a table. Its real type counts, so that pandas is never handed a stand-in."""
        value = self.value(node)
        if not issubclass(type(value), kinds):
            raise TypeError
        return value

    def spend(self, cost: int) -> None:
        self.budget -= cost
        if self.budget < 0:
            raise BadReply("it has too many items")

    def take(self, length: int) -> memoryview:
        if not 0 <= length <= len(self.unread):
            raise ValueError
        taken, self.unread = self.unread[:length], self.unread[length:]
        return taken

    def from_python(self, node: list[Node]) -> Any:
        match node:
            case [tag, list(items)] if tag in _COLLECTIONS:
                return _COLLECTIONS[tag](self.values(items))
            case ["dict" | "mapping" | "counter" as tag, list(keys), list(items)]:
                pairs = dict(zip(self.values(keys), self.values(items), strict=True))
                return {"dict": dict, "mapping": _Mapping, "counter": Counter}[tag](pairs)
            case ["ref", int(number), str(name), str(description)]:
                return self.stand_in(number, name, description)
            case ["named", list(fields), list(items)] if len(fields) == len(items):
                named = _NamedTuple(self.values(items))
                named._fields = tuple(map(str, fields))
                return named
            case ["str", str(plain)] | ["float", float(plain)]:
                return plain
            case ["int", str(digits)] if len(digits) < 100_000:
                return int(digits, 16)
            case ["complex", float(real), float(imaginary)]:
                return complex(real, imaginary)
            case ["bytes", int(length)]:
                return bytes(self.take(length))
            case ["range", int(start), int(stop), int(step)]:
                return _range(start, stop, step)
            case ["decimal", str(digits)] if abs(Decimal(digits).adjusted()) + len(digits) < 5000:
                return Decimal(digits)
            case ["fraction", above, below]:
                numerator, denominator = self.typed(above, int), self.typed(below, int)
                self.spend((numerator.bit_length() + denominator.bit_length()) // 2)
                return Fraction(numerator, denominator)
            case ["datetime" | "date" | "time" as tag, str(text)]:
                return getattr(dt, tag).fromisoformat(text)
            case ["timedelta", int(days), int(seconds), int(microseconds)]:
                return dt.timedelta(days, seconds, microseconds)
            case ["error", description]:
                # An exception that is only a value needs no traceback, which is the costly part.
                return rebuild_error({**self.typed(description, dict), "frames": []})
        return self.from_numpy(node)

    def from_numpy(self, node: list[Node]) -> Any:
        match node:
            case ["float64", float(number)]:
                return np.float64(number)
            case ["scalar", array]:
                return self.typed(array, np.ndarray).reshape(())[()]
            case ["array", list(shape), str(name)] if _DTYPE.fullmatch(name):
                dtype = np.dtype(name)
                values = np.frombuffer(self.take(_size(shape) * dtype.itemsize), dtype)
                # A Boolean that is neither 0 nor 1 would be both equal and unequal to True.
                values = values.view("u1") != 0 if dtype.kind == "b" else values.copy()
                return values.reshape(shape)
            case ["objects", list(shape), list(items)] if len(items) == _size(shape):
                return np.fromiter(self.values(items), object, len(items)).reshape(shape)
            case ["texts", list(shape), list(items)] if len(items) == _size(shape):
                texts = [self.typed(item, str, bytes) for item in items]
                # Every text is padded to the length of the longest.
                self.spend(len(texts) * max(map(len, texts), default=0) // 16)
                return np.array(texts, dtype=None if texts else str).reshape(shape)
            case ["masked", data, mask]:
                return np.ma.MaskedArray(self.typed(data, np.ndarray), self.typed(mask, np.ndarray))
        return self.from_pandas(node)

    def from_pandas(self, node: list[Node]) -> Any:
        match node:
            case ["NA" | "NaT" as tag]:
                return getattr(pd, tag)
            case ["series", name, index, column]:
                name, index = self.value(name), self.typed(index, pd.Index)
                values = self.column(column, len(index))
                return pd.Series(values, index, values.dtype, name, copy=False)
            case ["frame", index, labels, list(columns)]:
                return self.frame(self.typed(index, pd.Index), labels, columns)
            case ["range index", name, int(start), int(stop), int(step)]:
                return pd.RangeIndex(_range(start, stop, step), name=self.value(name))
            case ["index", name, column, None | str() as step]:
                name, values = self.value(name), self.column(column)
                index = pd.Index(values, values.dtype, name=name, tupleize_cols=False)
                if step:
                    self.spend(len(index))
                    with suppress(ValueError):  # its name does not say all about a custom step
                        index.freq = step[:40]
                return index
            case ["levels", list(nodes)]:
                return pd.MultiIndex.from_arrays([self.costly_index(level) for level in nodes])
            case ["item", column]:
                return self.column(column, 1)[0]
        return self.extension_array(node)

    def frame(self, index: Any, labels: Node, nodes: list[Node]) -> Any:
        names = self.typed(labels, pd.Index)
        self.spend(100 * len(nodes))
        columns = {}
        for number, node in enumerate(nodes):
            values = self.column(node, len(index))
            # pandas would guess a narrower type for a bare array of objects.
            columns[number] = pd.Series(values, dtype=object) if values.dtype == object else values
        frame = pd.DataFrame(columns, pd.RangeIndex(len(index)))
        frame.index, frame.columns = index, names
        return frame

    def column(self, node: Node, length: int | None = None) -> Any:
        values = self.typed(node, np.ndarray, pd.api.extensions.ExtensionArray)
        if values.ndim != 1 or length not in (None, len(values)):
            raise ValueError
        return values

    def costly_index(self, node: Node) -> Any:
        """An index that pandas will go through item by item, though a range is sent in a word."""
        index = self.typed(node, pd.Index)
        self.spend(len(index))
        return index

    def extension_array(self, node: list[Node]) -> Any:
        match node:
            case ["strings", "str" | "string" as name, list(items)]:
                if not set(map(type, items)) <= {str, type(None)}:
                    raise TypeError
                return pd.array(items, dtype=name)
            case ["categories", categories, codes, bool(ordered)]:
                dtype = pd.CategoricalDtype(self.costly_index(categories), ordered)
                return pd.Categorical.from_codes(self.column(codes), dtype=dtype)
            case ["zoned", utc, str() | float() as key]:
                zone = ZoneInfo(key) if isinstance(key, str) else dt.timezone(dt.timedelta(0, key))
                return pd.array(self.column(utc)).tz_localize("UTC").tz_convert(zone)
            case ["periods", ordinals, str(name)]:
                return pd.arrays.PeriodArray(self.column(ordinals), pd.PeriodDtype(name[:40]))
            case ["intervals", left, right, str(closed)]:
                ends = self.costly_index(left), self.costly_index(right)
                return pd.arrays.IntervalArray.from_arrays(*ends, closed)
            case ["nullable", data, mask]:
                values = self.column(data)
                kinds = {"b": pd.arrays.BooleanArray, "f": pd.arrays.FloatingArray}
                kind = kinds.get(values.dtype.kind, pd.arrays.IntegerArray)
                return kind(values, self.column(mask, len(values)))
            case ["extension", data]:
                values = self.column(data)
                return pd.array(values, dtype=values.dtype)
        raise ValueError


def _size(shape: list[Any]) -> int:
    if len(shape) > 32 or not all(type(side) is int and side >= 0 for side in shape):
        raise ValueError
    # An empty array takes no room, but a loop over its long side would still take for ever.
    if prod(side or 1 for side in shape) > MOST_ELEMENTS:
        raise BadReply("an array in it is too large")
    return int(prod(shape))


def _range(start: int, stop: int, step: int) -> range:
    numbers = range(start, stop, step)
    _size([len(numbers)])
    return numbers
