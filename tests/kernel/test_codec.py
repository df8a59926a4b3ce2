"""The format in which results leave the student's process: true for any data, safe for any bytes."""

import datetime as dt
import json
import pickle
import random
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from coursekit.kernel.guest.bridge.decode import BadReply, decode
from coursekit.kernel.guest.bridge.encode import encode
from coursekit.kernel.guest.bridge.stand_in import StandIn, describe, make_stand_in

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def refer(value):
    return ["ref", 1, "", describe(type(value))]


def never(*args):
    raise AssertionError("decoding must not call the student's process")


def read(text, raw=b""):
    bridge = SimpleNamespace(ask=never, fall_short=lambda: None)
    return decode(text, raw, lambda *parts: make_stand_in(bridge, *parts))


def crossed(value):
    return read(*encode(value, refer))


hashable = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
hashable |= st.binary() | st.dates() | st.timedeltas() | st.fractions()
plain = st.recursive(
    hashable | st.frozensets(hashable, max_size=1),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(hashable, inner),
    max_leaves=12,
)


@seeded
@given(plain)
def test_python_s_values_cross_exactly(value):
    assert repr(crossed(value)) == repr(value)


@seeded
@given(npst.arrays(npst.scalar_dtypes(), npst.array_shapes(min_dims=0, min_side=0, max_side=3)))
def test_arrays_cross_exactly(array):
    back = crossed(array)
    assert (back.dtype, back.shape, back.tobytes()) == (array.dtype, array.shape, array.tobytes())
    assert type(crossed(array.ravel()[0] if array.size else np.int8(0))) is not StandIn


DAYS = pd.date_range("2013-03-09", periods=3, name="day")
COLUMNS = {
    "float": [1.5, np.nan, np.inf],
    "int": np.array([1, 2, 3], "int8"),
    "bool": [True, False, True],
    "str": ["a", None, "李"],
    "string": pd.array(["a", None, ""], "string"),
    "mixed": pd.array([1, "a", (2, None)], object),
    "text as objects": pd.Index(["a", "b", "c"], dtype=object),
    "nullable": pd.array([1, None, 3], "Int32"),
    "nullable float": pd.array([1.5, None, 3], "Float64"),
    "nullable bool": pd.array([True, None, False], "boolean"),
    "category": pd.Categorical(["b", None, "a"], ["b", "a", "c"], ordered=True),
    "bins": pd.cut([1, 5, 9], 2),
    "time": DAYS,
    "zoned": DAYS.tz_localize("America/New_York"),
    "utc": DAYS.tz_localize("UTC"),
    "offset": DAYS.tz_localize(dt.timezone(dt.timedelta(hours=-3.5))),
    "period": DAYS.to_period("W"),
    "span": DAYS - DAYS[0],
    "interval": pd.interval_range(0, 3, closed="left"),
}
INDEXES = [pd.Index(values) for name, values in COLUMNS.items() if name != "mixed"]
INDEXES += [
    pd.RangeIndex(9, 0, -3),
    pd.MultiIndex.from_arrays([DAYS, list("aab")], names=["d", "x"]),
]
TABLE = pd.DataFrame({name: pd.Series(values) for name, values in COLUMNS.items()})


@pytest.mark.parametrize("index", INDEXES, ids=lambda index: str(index.dtype))
def test_tables_keep_their_types_and_labels(index):
    table = TABLE.set_axis(index)
    for frame in (
        table,
        table.iloc[:0],
        table.iloc[:, [0, 0]],
        table.iloc[:, :0],
        table.iloc[:, :3].T,
    ):
        pd.testing.assert_frame_equal(crossed(frame), frame, check_exact=True)
    for _, column in table.items():
        pd.testing.assert_series_equal(crossed(column), column, check_exact=True)


def test_single_values_of_the_libraries():
    items = [item for _, column in TABLE.items() for item in column.array]
    items += [
        Decimal("1.10"),
        Fraction(1, 3),
        range(2, 9),
        Counter("aab"),
        dt.datetime(2013, 1, 1, 5),
        ValueError("a"),
        2 + 1j,
        pd.NaT,
    ]
    items += [np.str_("a"), np.array(["a", "bc"]), np.ma.array([1, 2], mask=[0, 1])]
    for item in items:
        assert (type(crossed(item)), str(crossed(item))) == (type(item), str(item))
    assert crossed(namedtuple("Fences", "low high")(1, 2)).high == 2


def test_a_list_that_holds_itself_crosses_as_far_as_it_can():
    loop = [1]
    loop.append(loop)
    assert crossed(loop)[0] == 1 and isinstance(crossed(loop)[1], StandIn)


@pytest.mark.parametrize(
    "claim",
    ["pandas:DataFrame", "pandas.core.frame:DataFrame", "builtins:list", "numpy:ndarray", "sklearn.utils.validation:Real"],
)  # fmt: skip
def test_a_stand_in_never_passes_for_data(claim):
    stand_in = read(
        json.dumps(["ref", 1, "", f"DataFrame __eq__ __array_interface__ {claim}"]).encode()
    )
    assert stand_in.__class__.__mro__[1] is StandIn and stand_in != 1
    assert not hasattr(stand_in, "_typ") and not hasattr(stand_in, "__array_interface__")


HUGE = 10**12
EMPTY = ["array", [0], "<f8"]
LONG = ["range index", None, 0, 30_000_000, 1]
BOMBS = {
    "a pickle": pickle.dumps(print),
    "deep JSON": b"[" * 100_000 + b"]" * 100_000,
    "deep lists": b'["list",[' * 300 + b"]]" * 300,
    "many items": b'["list",[' + b"[]," * 3_000_000 + b"1]]",
    "a long number": b"9" * 1_000_000,
    "an array without its bytes": ["array", [1000], "<f8"],
    "an empty array with a long side": ["array", [HUGE, 0], "<f8"],
    "an array of pointers": ["array", [1], "|O"],
    "a wide dtype": ["array", [0], "<U2000000000"],
    "a negative side": ["array", [-1], "<f8"],
    "a long range": ["range", 0, HUGE, 1],
    "a long table with no columns": ["frame", ["range index", None, 0, HUGE, 1], ["index", None, EMPTY, None], []],
    "long levels": ["levels", [LONG] * 50],
    "long categories": ["categories", LONG, ["array", [0], "|i1"], False],
    "a huge power of ten": ["decimal", "1e999999999"],
    "padded texts": ["texts", [100_001], ["a"] * 100_000 + ["a" * 100_000]],
    "colliding keys": ["set", [["int", hex(n * (2**61 - 1))] for n in range(100_000)]],
    "a file as a time zone": ["zoned", ["array", [0], "<M8[s]"], "../../etc/passwd"],
    "a stand-in as an index": ["series", None, ["ref", 1, "", "Index __len__ __iter__"], EMPTY],
    "an unknown tag": ["eval", "1"],
}  # fmt: skip


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_hostile_reply_is_refused(bomb):
    text = BOMBS[bomb]
    with pytest.raises(BadReply):
        read(text if isinstance(text, bytes) else json.dumps(text).encode(), b"\0" * 8)


def nodes_in(node):
    if isinstance(node, list):
        yield node
        for child in node:
            yield from nodes_in(child)


def test_a_mangled_reply_is_refused_or_is_sound_data():
    """Parts of real replies are swapped, dropped and replaced, and their bytes scrambled."""
    chance = random.Random(0)
    samples = [TABLE[[name]].set_axis(chance.choice(INDEXES)) for name in COLUMNS]
    samples += [[{"a": (1, {2})}, Fraction(1, 3), np.arange(4).reshape(2, 2), TABLE["zoned"][0]]]
    messages = [encode(sample, refer) for sample in samples]
    spares = [node for text, _ in messages for node in nodes_in(json.loads(text))]
    spares += [None, True, -1, 0, HUGE, 1e308, "", "str", "|O", [], {}, refer(print)] * 20
    refused = 0
    for _ in range(4000):
        text, raw = chance.choice(messages)
        tree = json.loads(text)
        target = chance.choice([node for node in nodes_in(tree) if node])
        place = chance.randrange(len(target))
        if chance.random() < 0.2:
            raw = chance.randbytes(len(raw))
        else:
            target[place : place + 1] = chance.choices(spares, k=chance.choice([0, 1, 1, 1, 2]))
        try:
            value = read(json.dumps(tree).encode(), raw)
        except BadReply:
            refused += 1
        else:
            assert not isinstance(value, pd.DataFrame) or value.isna().shape == value.shape
    assert 2000 < refused < 4000


@seeded
@given(st.binary(max_size=40) | st.text('[]",0-9e.listdcaref ', max_size=40).map(str.encode))
def test_any_bytes_give_a_value_or_a_refusal(text):
    try:
        value = read(text)
    except BadReply as refusal:
        assert "cannot read the result" in str(refusal)
    else:
        assert type(value) in (int, float, str, bool, list, type(None))
