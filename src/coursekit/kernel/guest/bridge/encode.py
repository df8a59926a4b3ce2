"""In the student's process: write a value in the closed format that ``decode`` reads.

None, Booleans, numbers and strings are themselves in JSON. Anything else is a list that starts
with a tag. The bytes of arrays travel beside the JSON, in the order in which they are mentioned.
"""

import datetime as dt
import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from coursekit.kernel.guest.bridge.errors import describe_error
from coursekit.kernel.guest.bridge.wire import MOST_RAW, MOST_TEXT

MOST_DEPTH = 40
_PLAIN = (type(None), bool, float, str)
_MASKED = (pd.arrays.IntegerArray, pd.arrays.FloatingArray, pd.arrays.BooleanArray)
Node = Any


def encode(value: Any, refer: Callable[[Any], Node]) -> tuple[bytes, bytes]:
    """The text and the raw bytes for ``value``. ``refer`` gives the node for what is not data."""
    encoder = _Encoder(refer)
    text = json.dumps(encoder.node(value), separators=(",", ":")).encode()
    if len(text) > MOST_TEXT or len(encoder.raw) > MOST_RAW:
        raise ValueError("it is too large.")
    return text, bytes(encoder.raw)


class _Encoder:
    def __init__(self, refer: Callable[[Any], Node]) -> None:
        self.refer = refer
        self.raw = bytearray()
        self.unfinished: set[int] = set()  # the values that the current one lies inside

    def node(self, value: Any) -> Node:
        kind = type(value)
        if kind in _PLAIN or (kind is int and value.bit_length() < 64):
            return value
        if id(value) in self.unfinished or len(self.unfinished) >= MOST_DEPTH:
            return self.refer(value)
        self.unfinished.add(id(value))
        node = self.from_library(value) or self.from_python(value) or self.refer(value)
        self.unfinished.remove(id(value))
        return node

    def nodes(self, values: Iterable[Any]) -> list[Node]:
        return [self.node(value) for value in values]

    def from_python(self, value: Any) -> Node:
        match value:
            case tuple() if hasattr(value, "_fields"):
                return ["named", list(value._fields), self.nodes(value)]
            case list() | tuple() | set() | frozenset():
                kind = next(k for k in (list, tuple, set, frozenset) if isinstance(value, k))
                return [kind.__name__, self.nodes(value)]
            case Mapping():
                tag = "dict" if type(value) is dict else "mapping"
                tag = "counter" if isinstance(value, Counter) else tag
                return [tag, self.nodes(value.keys()), self.nodes(value.values())]
            case str():
                return ["str", str.__str__(value)]
            case int():
                return ["int", hex(value)]
            case float():
                return ["float", float(value)]
            case complex():
                return ["complex", value.real, value.imag]
            case bytes() | bytearray():
                self.raw += value
                return ["bytes", len(value)]
            case range():
                return ["range", value.start, value.stop, value.step]
            case Decimal():
                return ["decimal", str(value)]
            case Fraction():
                return ["fraction", self.node(value.numerator), self.node(value.denominator)]
            case dt.datetime() | dt.date() | dt.time():
                clock = next(k for k in (dt.datetime, dt.date, dt.time) if isinstance(value, k))
                return [clock.__name__, value.isoformat()]
            case dt.timedelta():
                return ["timedelta", value.days, value.seconds, value.microseconds]
            case Exception():
                return ["error", self.node(describe_error(value))]
        return None

    def from_library(self, value: Any) -> Node:
        if value is pd.NA or value is pd.NaT:
            return ["NA" if value is pd.NA else "NaT"]
        match value:
            case np.float64():
                return ["float64", float(value)]
            case np.generic() if value.dtype.kind != "V":
                return ["scalar", self.array(np.asarray(value))]
            case np.ma.MaskedArray():
                mask = np.ma.getmaskarray(value)
                return ["masked", self.array(value.data), self.array(mask)]
            case np.ndarray() if value.dtype.kind != "V":
                return self.array(np.asarray(value))
            case pd.Series():
                name = self.node(value.name)
                return ["series", name, self.index(value.index), self.column(value)]
            case pd.DataFrame():
                labels = [self.index(value.index), self.index(value.columns)]
                return ["frame", *labels, [self.column(column) for _, column in value.items()]]
            case pd.Index():
                return self.index(value)
            case pd.api.extensions.ExtensionArray():
                return self.extension_array(value)
            case pd.Timestamp() | pd.Timedelta() | pd.Period() | pd.Interval():
                return ["item", self.extension_array(pd.array([value]))]
        return None

    def array(self, values: np.ndarray) -> Node:
        if values.dtype.kind in "OUST":
            tag = "objects" if values.dtype.kind in "OT" else "texts"
            return [tag, values.shape, self.nodes(values.ravel().tolist())]
        self.raw += values.tobytes()
        return ["array", values.shape, values.dtype.str]

    def column(self, column: Any) -> Node:
        """The values of a Series or of a flat Index."""
        if isinstance(column.dtype, np.dtype):
            return self.array(column.to_numpy())
        return self.extension_array(column.array)

    def extension_array(self, values: Any) -> Node:
        dtype = values.dtype
        match dtype:
            case pd.StringDtype():
                return ["strings", dtype.name, values.to_numpy(object, na_value=None).tolist()]
            case pd.CategoricalDtype():
                categories = self.index(dtype.categories)
                return ["categories", categories, self.array(values.codes), bool(dtype.ordered)]
            case pd.DatetimeTZDtype():
                zone = getattr(dtype.tz, "key", None)
                offset = dtype.tz.utcoffset(None) or dt.timedelta()
                utc = self.array(values.tz_convert(None).to_numpy())
                return ["zoned", utc, zone or offset.total_seconds()]
            case pd.PeriodDtype():
                return ["periods", self.array(values.asi8), dtype.name]
            case pd.IntervalDtype():
                ends = [self.index(values.left), self.index(values.right)]
                return ["intervals", *ends, values.closed]
        if isinstance(values, _MASKED):
            filled = values.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0))
            return ["nullable", self.array(filled), self.array(values.isna())]
        return ["extension", self.array(np.asarray(values))]

    def index(self, index: Any) -> Node:
        if isinstance(index, pd.MultiIndex):
            return ["levels", [self.index(index.get_level_values(n)) for n in range(index.nlevels)]]
        name = self.node(index.name)
        if isinstance(index, pd.RangeIndex):
            return ["range index", name, index.start, index.stop, index.step]
        has_step = isinstance(index, pd.DatetimeIndex | pd.TimedeltaIndex)
        return ["index", name, self.column(index), index.freqstr if has_step else None]
