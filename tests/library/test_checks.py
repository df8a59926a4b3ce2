"""What a student's checks accept, what they refuse and what they say."""

import sys
from contextlib import nullcontext
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor

from outlierlab.checks import (
    CheckFailed,
    NotAttempted,
    call,
    check,
    choice,
    entry,
    expect,
    mistake,
    rule_out,
)
from outlierlab.compare import Tolerance, difference, show
from outlierlab.datasets import NAMES, load

FLAGS = pd.Series([True, False], index=["a", "b"])
TABLE = pd.DataFrame({"u": [1.0, np.nan], "v": ["p", "q"]})


def failure(action):
    with pytest.raises(CheckFailed) as caught, check("Title", about="The task."):
        action()
    return caught.value


def unwritten(*_):
    raise NotImplementedError()


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (0.1 + 0.2, 0.3),
        (np.int64(3), 3.0),
        (Decimal("0.3"), 0.1 + 0.2),
        (np.array(2.5), 2.5),
        (np.inf, np.inf),
        (pd.NA, np.nan),
        (np.True_, True),
        (np.array([1, 2]), (1.0, 2.0)),
        (FLAGS, [True, False]),
        (FLAGS.astype("boolean"), FLAGS),
        (pd.Series({"low": 1, "high": 2}), {"high": 2, "low": 1}),
        (["b", "a"], {"a", "b"}),
        (TABLE.astype(object), TABLE),
        (pd.DataFrame([[1, 2], [3, 4]]), np.array([[1, 2], [3, 4]])),
        (np.datetime64("2011-02-02"), pd.Timestamp("2011-02-02")),
    ],
)
def test_another_form_of_the_same_result_is_accepted(actual, expected):
    assert difference(actual, expected) is None


@pytest.mark.parametrize(
    ("actual", "expected", "problem"),
    [
        (1.001, 1, "1.001 should be 1"),
        (np.nan, 0, "nan should be 0"),
        ("1", 1, "'1' should be 1"),
        (-1, True, "-1 should be True"),
        ([1], 1, "not a single value"),
        ("ab", ["a", "b"], "not a sequence"),
        ([1, 2, 3], [1, 2], "3 items, not 2"),
        (FLAGS.astype(int), FLAGS, "at index a, 1 should be True"),
        (FLAGS.to_numpy(), FLAGS, "not a Series"),
        (FLAGS.reset_index(drop=True), FLAGS, "the index differs"),
        (FLAGS[:1], FLAGS, "1 rows, not 2"),
        (TABLE[["v", "u"]], TABLE, "the columns differ"),
        (TABLE.fillna({"u": 0}), TABLE, "in column 'u', at index 1, 0.0 should be nan"),
        ({"a": 1, "b": 2}, {"a": 1}, "the keys differ"),
        ({"a": [1, 5]}, {"a": [1, 2]}, "at 'a', at index 1, 5 should be 2"),
        ({1}, {1, 2}, "the members differ"),
    ],
)
def test_a_different_result_is_refused_with_its_reason(actual, expected, problem):
    assert problem in difference(actual, expected)


@pytest.mark.parametrize("seed", range(10))
def test_rounding_noise_passes_and_one_changed_value_is_located(seed):
    rng = np.random.default_rng(seed)
    expected = pd.Series(rng.normal(size=50) * 10.0 ** rng.integers(-3, 9), rng.permutation(50))
    expected[rng.random(50) < 0.2] = np.nan
    actual = expected * (1 + 1e-9)
    assert difference(actual, expected) is None
    label = rng.choice(expected.dropna().index)
    actual[label] += 0.01 * (1 + abs(actual[label]))
    assert difference(actual, expected).startswith(f"at index {label}, ")
    assert difference(actual, expected, Tolerance(tolerance=0.05)) is None


def test_a_passing_check_ticks_and_keeps_warnings_off_stderr(capsys):
    with check("Title", about="Unseen.", explain="Unseen."):
        print("a warning", file=sys.stderr)
    assert capsys.readouterr() == ("a warning\n✓ Title\n", "")


def test_a_wrong_result_shows_the_call_both_values_and_what_the_check_is_about():
    error = failure(lambda: call(sorted, [2, 1], reverse=True).returns([1, 2]))
    assert error._render_traceback_() == [
        "✗ Title",
        "  Given:    sorted([2, 1], reverse=True)",
        "  Expected: [1, 2]",
        "  Returned: [2, 1]",
        "  Problem:  at index 0, 2 should be 1",
        "  About:    The task.",
    ]


@pytest.mark.parametrize(("actual", "hint"), [(-2, "Sign."), (4, "Twice."), (9, None)])
def test_a_known_mistake_brings_its_own_hint(actual, hint):
    known = mistake(-2, hint="Sign."), mistake(4, hint="Twice.")
    assert failure(lambda: expect(actual, 2, *known)).facts.get("Hint") == hint
    assert failure(lambda: call(int, actual).returns(2, *known)).facts.get("Hint") == hint


def test_a_crash_and_a_plain_assertion_are_explained():
    message = str(failure(lambda: call(divmod, 1, 0).returns((0, 0))))
    assert "divmod(1, 0)" in message and "ZeroDivisionError" in message
    with pytest.raises(CheckFailed, match="✗ Title\n  Problem:  Found none."), check("Title"):
        raise AssertionError("Found none.")


@pytest.mark.parametrize(
    ("function", "known", "matches"),
    [
        (int, ValueError("invalid literal"), True),
        (int, ValueError("other words"), False),
        (int, TypeError(), False),
        (int, np.nan, False),
        (list, list, True),
        (list, tuple, False),
        (print, None, True),
        (print, np.nan, False),
        (lambda _: np.nan, None, False),
    ],
)
def test_an_error_a_type_or_none_can_be_a_known_mistake(function, known, matches):
    made, named = call(function, "x"), mistake(known, hint="Named.")
    assert ("Named." in str(failure(lambda: made.returns(1, named)))) == matches


def test_a_hint_is_for_its_own_evidence_and_never_for_a_crash():
    rule_out(False, hint="Named.")
    assert failure(lambda: rule_out(True, hint="Named.")).facts["Hint"] == "Named."
    assert "Named." in str(failure(lambda: call(int, "1").raises(ValueError, hint="Named.")))
    assert "Named." in str(failure(lambda: call(list.pop, [1]).keeps_inputs(hint="Named.")))
    for crash in [
        lambda: call(int, None).raises(ValueError, hint="Named."),
        lambda: call(list.pop, []).keeps_inputs(hint="Named."),
    ]:
        assert failure(crash).facts.keys().isdisjoint({"Hint", "About"})


@pytest.mark.parametrize(
    ("actual", "expected", "hint"),
    [
        ({"false_positive": 1}, {"false_positives": 1}, "'false_positive' should be spelt"),
        (TABLE.rename(columns={"u": "U"}), TABLE, "The column 'U' should be spelt 'u'."),
        ([{"rows": 1}, {"row": 1}], [{"rows": 1}] * 2, "'row' should be spelt"),
        (TABLE.T, TABLE, "on its side"),
        (FLAGS.to_numpy(), FLAGS, "asks for a Series"),
        (FLAGS.reset_index(drop=True), FLAGS, "their index"),
        (FLAGS.astype(int), FLAGS, "1 and 0"),
        ([True, True, False, True], [False, False, True, False], "Every True"),
        (FLAGS.sum, 1, "with `()`"),
        ([1, -2], [-1, 2], "opposite sign"),
        ({"share": 25}, {"share": 0.25}, "100 times"),
        ([0, 2, 4, 8], [0, 1, 2, 4], "2 times"),
        ([2, 4], [1, 2], None),
        (0.33, 1 / 3, "rounded"),
        ({"recall": 1}, {"precision": 1}, None),
        ([False, True], [True, False], None),
        (0, 0.25, None),
        ([[1], [1, 2]], [1, 2], None),
        ("a", 1, None),
    ],
)
def test_a_slip_of_any_exercise_is_named_only_when_the_result_shows_it(actual, expected, hint):
    found = failure(lambda: expect(actual, expected)).facts.get("Hint")
    assert hint in found if hint else found is None


def test_an_index_that_may_have_been_reset_is_not_called_right():
    shuffled = pd.Series([5, 6, 7], index=[2, 0, 1])
    assert "a sort or a reset" in difference(shuffled.reset_index(drop=True), shuffled)
    assert "labels are right" in difference(shuffled[::-1], shuffled)


def test_a_slip_is_named_where_the_expected_values_are_rounded():
    exact = pd.Series([1 / 3, 2 / 3], index=["a", "b"])
    table = exact.to_frame()
    for actual, expected, hint in [
        (exact.to_numpy(), exact, "asks for a Series"),
        (exact.reset_index(drop=True), exact, "their index"),
        (-exact, exact, "opposite sign"),
        (table.T, table, "on its side"),
    ]:
        with pytest.raises(CheckFailed, match=hint):
            expect(actual, expected.round(3), atol=0.001)


@pytest.mark.parametrize(
    "action",
    [
        lambda: call(unwritten).value,
        lambda: call(unwritten).returns(1),
        lambda: call(unwritten, [1]).keeps_inputs(),
        lambda: call(unwritten).raises(ValueError),
        lambda: call(unwritten).raises(RuntimeError),
    ],
)
def test_an_unwritten_answer_is_not_attempted(action):
    error = failure(action)
    assert isinstance(error, NotAttempted)
    assert "The task." not in str(error)


def test_raises_wants_that_very_kind_of_error():
    call(int, "x").raises(ValueError)
    assert "Expected: ValueError" in str(failure(lambda: call(int, "1").raises(ValueError)))
    assert "TypeError" in str(failure(lambda: call(int, None).raises(ValueError)))


@pytest.mark.parametrize(
    ("data", "spoil"),
    [
        ([2, 1], list.sort),
        ({1}, set.clear),
        ({"a": 1}, dict.clear),
        (np.array([2.0, 1.0]), np.ndarray.sort),
        (TABLE, lambda table: table.pop("u")),
        (TABLE, lambda table: table.insert(0, "flag", True)),
        (([2, 1], "nested"), lambda pair: pair[0].sort()),
    ],
)
def test_a_changed_argument_is_caught_and_the_original_is_safe(data, spoil):
    before = repr(data)
    call(len, data).keeps_inputs()
    assert "changed its argument" in str(failure(lambda: call(spoil, data).keeps_inputs()))
    assert repr(data) == before


def test_estimators_among_the_arguments_do_not_count_as_changed():
    call(len, {"mean": DummyRegressor()}).returns(1).keeps_inputs()
    call(len, [("mean", DummyRegressor())]).returns(1).keeps_inputs()


def test_choice_forgives_form_and_lists_the_options():
    assert [choice(answer, "ABCD") for answer in ["b", " (B) ", "b."]] == ["B"] * 3
    assert choice("Keep", ["cap", "keep"]) == "keep"
    for answer in ["E", "AB", "", None, 1, ["A"]]:
        with pytest.raises(CheckFailed, match="one of 'A', 'B', 'C', 'D'"):
            choice(answer, "ABCD")


def test_choice_names_a_near_miss_and_records_a_wrong_option():
    options = ["contextual", "collective"]
    assert "but 'collective' is" in str(failure(lambda: choice("colective", options)))
    assert "'Taxi' should be" in str(failure(lambda: choice({"Taxi": "A"}, "AB", key="taxi")))
    assert failure(lambda: expect(choice({"k": "a"}, "AB", key="k"), "B")).facts["chosen"] == "A"


def test_an_entry_is_found_or_its_near_miss_is_named():
    assert entry({"keep": 1}, "keep") == 1
    assert "'Keep' should be" in str(failure(lambda: entry({"Keep": 1}, "keep")))
    assert "not a dict" in str(failure(lambda: entry([1], "keep")))


def test_values_are_shown_briefly():
    assert show(FLAGS) == "Series([True, False], index=['a', 'b'])"
    assert show({"k": (np.float64(1 / 3), np.int64(2))}) == "{'k': (0.3333333, 2)}"
    assert show(np.arange(5000)).endswith("13, ... 5000 in all])")
    assert len(show(load("credit")).splitlines()) < 20


def test_data_sets_load_with_their_rows_and_times():
    rows = {name: len(load(name)) for name in NAMES}
    assert rows.items() >= {"credit": 4454, "newcomb": 66, "shuttle": 49097}.items()
    assert all(rows.values())
    for name, column in [("ridership", "date"), ("water_flow", "time"), ("weather", "time")]:
        assert pd.api.types.is_datetime64_dtype(load(name)[column])


def test_each_load_is_a_fresh_copy():
    spoiled = load("newcomb")
    spoiled.loc[:, "passage_time"] = 0
    assert load("newcomb")["passage_time"].min() == -44


def test_an_unknown_data_set_lists_the_known_ones():
    with pytest.raises(ValueError, match="no data set 'credits'.*credit, .*engel"):
        load("credits")


@pytest.mark.parametrize(
    ("actual", "expected", "limits", "passes"),
    [
        (9e-7, 2e-9, {}, False),
        (0, 2e-9, {}, False),
        (2.1e-9, 2e-9, {}, False),
        (2.000001e-9, 2e-9, {}, True),
        (1 / 24, 0.041667, {}, True),
        (6.334e-5, 0.000063, {}, True),
        (3e-8, 0, {}, True),
        (0, 0.1 + 0.2 - 0.3, {}, True),
        (1e9 + 1, 1e9, {}, True),
        (0.29, 0.434, {"rtol": 0.15}, False),
        (0.29, 0.434, {"atol": 0.15}, True),
        (0.29, 0.434, {"tolerance": 0.15}, True),
        (110, 100, {"rtol": 0.15}, True),
        (110, 100, {"atol": 0.15}, False),
        (110, 100, {"tolerance": 0.15}, True),
        (1e-9, 0, {"rtol": 0.15}, False),
        (1e-9, 0, {"rtol": 0.15, "atol": 1e-6}, True),
        (1 + 1e-9, 1, {"atol": 0}, False),
    ],
)
@pytest.mark.parametrize("shape", [lambda x: x, lambda x: np.array([x], float), lambda x: {"a": x}])
def test_a_tolerance_is_relative_or_absolute(actual, expected, limits, passes, shape):
    for compare in (
        lambda: expect(shape(actual), shape(expected), **limits),
        lambda: call(shape, actual).returns(shape(expected), **limits),
    ):
        with nullcontext() if passes else pytest.raises(CheckFailed):
            compare()


def test_a_misspelt_tolerance_is_refused():
    with pytest.raises(TypeError, match="tolerence"):
        expect(1, 1, tolerence=0.1)
