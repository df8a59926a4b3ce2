"""The field guide's own cells, run on small tables with planted faults, and on awkward files."""

import csv
import re
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tiny import ROOT

GUIDE = nbformat.read(ROOT / "notebooks" / "field_guide.ipynb", as_version=4)
CELLS = [cell for cell in GUIDE.cells if cell.cell_type == "code"]
N = 400

# Older versions of pandas warn about the median of nothing.
pytestmark = pytest.mark.filterwarnings("error:Mean of empty slice")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def run(table, *, draw=False, edit=("", ""), **settings):
    """Run the notebook with these settings in place of its first cell, and return its names."""
    if isinstance(table, pd.DataFrame):
        table = table.to_csv(index=False)
    if isinstance(table, str):
        table = table.encode()
    if table is not None:
        Path("mine.csv").write_bytes(table)
    names = {"path": "mine.csv", "shown": [], **settings}
    for cell in CELLS[1:]:
        if draw or not cell.source.startswith("# Figure:"):
            exec(cell.source.replace(*edit), names)
            names["display"] = lambda thing, **_: names["shown"].append(thing)
    return names


def spans(table, **settings):
    queue = run(table, **settings)["queue"]
    return list(zip(queue["row"], queue["last_row"], queue["column"], strict=True))


@pytest.fixture
def people(rng):
    columns = {
        "id": np.arange(N) + 1000,
        "height": rng.normal(170, 8, N).round(1),
        "spend": rng.lognormal(4, 0.8, N).round(2),
        "visits": rng.poisson(1.5, N),
        "member": rng.integers(0, 2, N),
        "town": rng.choice(["Århus", "Köln"], N),
    }
    return pd.DataFrame(columns)


@pytest.fixture
def sales(rng):
    day = np.arange(N)
    level = (100 + day) * np.where(day % 7 > 4, 0.6, 1) * rng.normal(1, 0.02, N)
    return pd.DataFrame({"date": pd.date_range("2021-01-04", periods=N), "sold": level.round(2)})


def test_the_first_cell_holds_the_five_settings():
    assert [cell for cell in CELLS if "parameters" in cell.metadata.get("tags", [])] == CELLS[:1]
    names = {}
    exec(CELLS[0].source, {}, names)
    assert names == {"path": None, "time": None, "group": None, "ignore": [], "budget": 20}


def test_each_step_links_to_a_lesson():
    for cell in GUIDE.cells:
        if cell.cell_type == "markdown":
            lessons = re.findall(r"\]\((\d\d_\w+\.ipynb)#", cell.source)
            assert lessons or not cell.source.startswith("#"), cell.source
            assert all((ROOT / "notebooks" / name).exists() for name in lessons)


def test_code_in_view_is_short_and_introduced_and_folded_code_says_what_it_does():
    for before, cell in pairwise(GUIDE.cells):
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert re.match("# (Reading|Figure|Writing): ", cell.source)
        elif cell.cell_type == "code":
            assert before.cell_type == "markdown" and len(cell.source.splitlines()) <= 48


def test_with_no_path_it_finds_the_wind_faster_than_sound():
    first = run(None, path=None)["queue"].iloc[0]
    assert (first["row"], first["column"]) == (1009, "wind_speed") and "1048.36" in first["reason"]


def test_clean_tables_give_about_the_stated_number_of_flags(rng):
    got = stated = 0
    for _ in range(12):
        columns = rng.normal(50, 9, N), rng.lognormal(3, 1, N), rng.poisson(4, N)
        names = run(pd.DataFrame(dict(zip("abc", columns, strict=True))))
        got, stated = got + len(names["queue"]), stated + names["chance"]
    assert stated == pytest.approx(3) and got <= stats.poisson.ppf(0.99, stated)


def test_a_path_needs_no_course_library(people, monkeypatch):
    monkeypatch.setitem(sys.modules, "outlierlab.datasets", None)
    people.loc[3, "height"] = 999
    assert spans(people, draw=True)[0] == (3, 3, "height")


@pytest.mark.parametrize(
    ("column", "value"),
    [("height", 17.2), ("height", 260), ("spend", 90_000), ("spend", -40), ("visits", 45)]
    + [("height", np.inf), ("spend", "ask again")],
)
def test_one_bad_cell_comes_first(people, column, value):
    people[column] = people[column].astype(object)
    people.loc[123, column] = value
    first = run(people, draw=True)["queue"].iloc[0]
    assert (first["row"], first["last_row"], first["column"]) == (123, 123, column)
    assert str(value) in first["reason"]


@pytest.mark.parametrize(("column", "code"), [("height", 0), ("spend", -999), ("visits", 99)])
def test_a_common_code_is_one_entry_and_hides_nothing(people, column, code):
    by_chance = set(spans(people))
    people.loc[5::3, column] = code
    people.loc[100, "height"] = 240
    found = spans(people)
    assert found[:2] == [(5, 5, column), (100, 100, "height")] and set(found[2:]) <= by_chance


def test_true_zeros_are_listed_but_not_queued(people, rng, capsys):
    people["rain"] = (rng.exponential(5, N) * (rng.random(N) < 0.4)).round(1)
    assert "rain" not in [column for *_, column in spans(people)]
    assert "Zeros in rain" in capsys.readouterr().out


def test_a_filled_in_mean_is_one_entry(people):
    people.loc[5::8, "height"] = 170.03
    assert (5, 5, "height") in spans(people)


def test_an_exact_relation_gives_no_flags_for_its_rounding(rng):
    price, items = rng.lognormal(3, 1, 5000).round(2), rng.integers(1, 20, 5000)
    table = pd.DataFrame({"price": price, "items": items, "total": (price * items).round(2)})
    assert "relation" not in set(run(table)["entries"]["kind"])


def test_copies_and_reused_ids_are_found(people):
    people.loc[300] = people.loc[20]
    people.loc[350, "id"] = people.loc[7, "id"]
    assert {(300, 300, "(whole row)"), (350, 350, "id")} <= set(spans(people))


def test_equal_rows_of_coarse_columns_are_no_copies(people):
    assert spans(people[["visits", "member", "town"]]) == []


@pytest.mark.parametrize(
    "formula", [lambda a, b: a + b, lambda a, b: a * b, lambda a, b: (a - 50) ** 2 + b]
)
def test_a_broken_relation_of_three_columns_comes_first(rng, formula):
    a, b = rng.uniform(10, 90, (2, N)).round(1)
    table = pd.DataFrame({"a": a, "b": b, "c": formula(a, b).round(2)})
    row = (table["c"] - table["c"].median()).abs().idxmin()
    table.loc[row, "c"] *= 1.3
    found = spans(table, draw=True)
    assert found[0][:2] == (row, row) and len(found) <= 2


def test_a_value_is_judged_in_its_group(rng):
    shop = np.arange(N) % 4
    table = pd.DataFrame({"Shop": shop, "sold": (10.0**shop * rng.normal(10, 1, N)).round(2)})
    table.loc[200, "sold"] = 100
    assert spans(table, group="shop")[0] == (200, 200, "sold")


def test_faults_in_time_are_found_under_trend_and_cycle(sales):
    sales.loc[100:105, "sold"] *= 0.7
    sales.loc[200:211, "sold"] = sales.loc[200, "sold"]
    sales.loc[N - 1, "sold"] *= 1.4
    sales.loc[50, "date"] = sales.loc[49, "date"]
    sales = sales.drop(range(300, 310))
    found = set(spans(sales, time="date", draw=True))
    wanted = {(100, 105, "sold"), (200, 211, "sold"), (389, 389, "sold"), (299, 300, "date")}
    assert wanted | {(50, 50, "date")} <= found and len(found) <= 8


def test_rows_are_positions_in_the_file_whatever_its_order(sales):
    other = sales.assign(shop="B", sold=sales["sold"][::-1].to_numpy() * 50)
    sales.loc[100:103, "sold"] *= 0.5
    both = pd.concat([sales.assign(shop="A"), other]).sort_values(["date", "shop"], ascending=False)
    rows = np.flatnonzero((both["shop"] == "A") & both.index.isin(range(100, 104)))
    assert spans(both, time="date", group=["shop"])[0] == (rows[0], rows[-1], "sold")


def test_years_serve_as_time(rng):
    year = np.tile(np.arange(1980, 2020), 5)
    output = 1.05 ** (year - 1980) * np.repeat([1, 5, 20, 80, 300], 40) * rng.normal(1, 0.01, 200)
    output[60] *= 1.25
    table = pd.DataFrame({"land": np.repeat(list("ABCDE"), 40), "year": year, "output": output})
    assert spans(table, time="year", group="land")[0] == (60, 60, "output")


def test_weekends_and_clock_changes_are_no_gaps(rng):
    days = pd.bdate_range("2021-01-04", periods=N)
    hours = pd.date_range("2021-10-25", periods=N, freq="h", tz="Europe/London")
    for times in (days, hours):
        table = pd.DataFrame({"t": times, "x": rng.normal(size=N)})
        assert "t" not in [column for *_, column in spans(table, time="t")]


def test_one_column_cannot_fill_the_budget(people):
    people.loc[10:390:25, "spend"] = np.arange(16) * 1e6 + 1e7
    people.loc[123, "height"] = 225
    found = spans(people, budget=6)
    assert len(found) == 6 and (123, 123, "height") in found


SAVED = {
    "semicolons": lambda t: t.to_csv(index=False, sep=";", decimal=","),
    "tabs in UTF-16": lambda t: t.to_csv(index=False, sep="\t").encode("utf-16"),
    "BOM": lambda t: t.to_csv(index=False).encode("utf-8-sig"),
    "Windows": lambda t: t.to_csv(index=False, lineterminator="\r\n").encode("cp1252"),
    "title": lambda t: "Sales, by day\n\n" + t.to_csv(index=False),
    "padded title": lambda t: "Sales,,\n,,\n" + t.to_csv(index=False),
    "empty rows": lambda t: t.to_csv(index=False).replace("\n2021-02", "\n\n,,\n2021-02"),
    "day first": lambda t: t.to_csv(index=False, date_format="%d.%m.%Y"),
    "month first": lambda t: t.to_csv(index=False, date_format="%m/%d/%y"),
    "thousands": lambda t: t.assign(sold=t["sold"].map("${:,.2f}".format)).to_csv(index=False),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_same_queue(sales, save):
    sales["café"] = "Köln"
    sales.loc[150, "sold"] = 2500.5
    clean = run(sales, time="date", group="café")["queue"]
    assert clean.loc[0, "row"] == 150
    pd.testing.assert_frame_equal(run(save(sales), time="date", group="café")["queue"], clean)


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("", {}, "is empty"),
        ("a,b\n", {}, "no rows"),
        ("a,a\n1,2\n", {}, "'a' twice"),
        ("1.5,7.2\n2.5,3.1\n", {}, "no header"),
        ("a,b\n1,2\n3,4,5\n6,7\n", {}, "line 3"),
        (b"PK\x03\x04\x00\x00", {}, "save it as CSV"),
        ("a;b\n1.234;5\n2.345;6\n", {}, "Set DECIMAL"),
        ("t,x\n01/02/2024,1\n01/03/2024,2\n", {"time": "t"}, "day-first or month-first"),
        ("t,x\nsoon,1\nlater,2\n", {"time": "t"}, "'soon' cannot be read"),
        ("a,b\n1,2\n", {"group": "c"}, r"'c', but the columns are \['a', 'b'\]"),
        ("a,b\n1,2\n", {"budget": -1}, "whole number"),
    ],
)
def test_what_cannot_be_read_as_meant_gets_its_cause(text, settings, message):
    with pytest.raises(ValueError, match=message):
        run(text, **settings)


def test_the_remedy_for_ambiguous_dates_works():
    edit = ("DATE_FORMAT = None", "DATE_FORMAT = '%d/%m/%Y'")
    names = run("t,x\n01/02/2024,1\n01/03/2024,2\n", time="t", edit=edit)
    assert names["when"].dt.month.tolist() == [2, 3]


@pytest.mark.parametrize("text", ["a\n1\n", "a,b\nx,y\nz,w\n", "t,x\n1,5\n2,6\n3,9\n"])
def test_a_table_with_nothing_to_judge_gives_an_empty_queue(text):
    queue = run(text, draw=True)["queue"]
    assert queue.empty and list(queue) == ["row", "last_row", "column", "reason"]


def test_settings_may_take_other_forms(people):
    people.loc[3, "height"] = 999
    assert spans(people, path=Path("mine.csv"), group=("TOWN",), budget="1") == [(3, 3, "height")]
    assert spans(people, ignore="Height", budget=1) != [(3, 3, "height")]
    assert spans(people, budget=0) == []


def test_the_log_overwrites_nothing_and_holds_no_formula(people):
    people.loc[3, "height"] = 999
    people = people.rename(columns={"height": "=1+1"})
    first = run(people)["log_file"]
    with first.open(encoding="utf-8-sig") as file:
        entry = next(csv.DictReader(file))
    assert (entry["row"], entry["column"], entry["decision"]) == ("3", "'=1+1", "")
    assert entry["reason"].startswith("'=1+1 is 999")
    first.write_text("filled in")
    before = Path("mine.csv").read_bytes()
    assert run(None)["log_file"] != first
    assert first.read_text() == "filled in" and Path("mine.csv").read_bytes() == before


def test_the_figure_describes_the_table_in_hand(people):
    people.loc[3, "height"] = 999
    assert "Entry 0: height, extreme, row 3." in run(people, draw=True)["shown"][0]["text/html"]


def test_a_lone_code_far_below_zero_comes_before_an_ordinary_extreme(people):
    people.loc[7, "spend"] = -9999
    people.loc[20, "height"] = 340
    assert spans(people)[:2] == [(7, 7, "spend"), (20, 20, "height")]


def test_many_equal_extremes_share_one_entry(people):
    people.loc[[30, 90, 150, 210, 270], "height"] = 17
    people.loc[5, "height"] = 16.9  # So the pile is not at the end, where it would be a code.
    queue = run(people)["queue"].query("column == 'height'").set_index("row")
    assert sorted(queue.index) == [5, 30] and queue.at[30, "last_row"] == 30
    assert "This affects 5 rows (30, 90, 150, …)." in queue.at[30, "reason"]


def test_a_spike_keeps_its_strength_inside_a_longer_and_weaker_account():
    names = run("a\n1\n2\n3\n")
    found = [("extreme", "a", [4, 5], 1.2, ""), ("spike", "a", [5], 9, "")]
    kept = names["one_per_event"](names["as_frame"](found))
    assert kept[["row", "last_row", "strength"]].to_numpy().tolist() == [[4, 5, 9]]


def test_a_panel_of_twelve_steps_is_judged_in_time(rng):
    step = np.tile(np.arange(12), 30)
    life = (40 + 2 * step + rng.normal(0, 0.5, 360)).round(1)
    life[12 * 4 + 6] -= 12
    panel = pd.DataFrame({"land": np.arange(360) // 12, "year": 1952 + 5 * step, "life": life})
    first = run(panel, time="year", group="land")["queue"].iloc[0]
    assert (first["row"], first["last_row"]) == (54, 54)
    assert "cycle" not in first["reason"]  # The series has none.


def test_a_prediction_beyond_the_column_is_not_blamed_on_the_row():
    rows = set(run(None, path=None)["queue"]["row"])
    # By the Magnus formula, the humidity is right in the first row and 21 points out in the second.
    assert 16539 not in rows and 4810 in rows


def test_a_row_with_no_group_says_so(sales):
    text = sales.assign(shop="A").to_csv(index=False) + "Total,99999,\n"
    reasons = run(text, time="date", group="shop")["queue"].set_index("row")["reason"]
    assert reasons[[N]].str.startswith("shop (empty): ").all()
