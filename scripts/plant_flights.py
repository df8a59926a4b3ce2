"""Cut the audit's slices from the flights of 2013, and plant errors in them.

This file names the errors, so it is not for students. rebuild_data.py calls it.
"""

import random
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

SEED = 2013
SLICES, ROWS, EXTREMES = 200, 250, 8
COLUMNS = [
    *["month", "day", "carrier", "flight", "origin", "dest"],
    *["sched_dep_time", "dep_time", "dep_delay", "sched_arr_time", "arr_time", "arr_delay"],
    *["air_time", "distance"],
]
# Their clocks ignore daylight saving, so their difference from New York's is not constant.
NO_DAYLIGHT_SAVING = ["PHX", "HNL", "SJU", "BQN", "STT", "PSE"]
CLOCK_CHANGES = [309, 310, 1102, 1103]  # month and day; a night flight may span the change
DAY = 24 * 60

Flight = dict[str, Any]
# A column and its wrong value, or None if the error would not be provable in this flight.
Change = tuple[str, Any] | None


def minutes(clock: Any) -> Any:
    """Turn a time such as 1345 into minutes after midnight."""
    return clock // 100 * 60 + clock % 100


def make_routes(flights: pd.DataFrame, airports: pd.DataFrame) -> pd.DataFrame:
    """Describe each route that was flown at least 100 times."""
    flown = flights.dropna(subset="air_time")
    flown = flown[~flown["dest"].isin(NO_DAYLIGHT_SAVING)]
    routes = flown.groupby(["origin", "dest"], as_index=False).agg(
        miles=("distance", "median"), usual_air_time=("air_time", "median"), count=("day", "size")
    )
    routes = routes[routes["count"] >= 100].drop(columns="count")
    airports = airports.set_index("faa")
    routes.insert(2, "airport", routes["dest"].map(airports["name"].str.replace("\\", "")))
    routes["hours_behind"] = -5 - routes["dest"].map(airports["tz"])
    return routes.astype({"miles": int, "usual_air_time": int, "hours_behind": int})


def beyond_doubt(flights: pd.DataFrame, routes: pd.DataFrame) -> pd.DataFrame:
    """Leave out each real flight that a careful auditor could take for an error."""
    table = flights.dropna(subset=COLUMNS)[COLUMNS].merge(routes, on=["origin", "dest"])
    table = table.astype(dict.fromkeys(COLUMNS[6:], int))
    table = table.drop_duplicates(["month", "day", "carrier", "flight"], keep=False)
    on_the_clocks = minutes(table["arr_time"]) - minutes(table["dep_time"])
    table["gate_to_gate"] = (on_the_clocks + 60 * table["hours_behind"]) % DAY
    scheduled = table["gate_to_gate"] + table["dep_delay"] - table["arr_delay"]
    return table[
        (table["distance"] == table["miles"])
        & (table["gate_to_gate"] - table["air_time"]).between(10, 70)
        & (table["air_time"] / table["usual_air_time"]).between(0.8, 1.25)
        & (table["distance"] / table["air_time"] * 60 < 560)
        & (scheduled - table["air_time"]).between(5, 90)
        & (table["dep_delay"] >= -20)
        & (table["arr_delay"] >= -55)
        & (table["dep_time"] != 2400)
        & (table["arr_time"] != 2400)
        & ~(100 * table["month"] + table["day"]).isin(CLOCK_CHANGES)
    ]


class Planter:
    """The ways to spoil a flight. Each leaves two witnesses against the wrong value."""

    def __init__(self, routes: pd.DataFrame, chance: random.Random) -> None:
        self.chance = chance
        self.all_miles = set(routes["miles"])
        self.routes_from = {
            origin: group.to_dict("records") for origin, group in routes.groupby("origin")
        }

    def plan(self) -> Iterator[Callable[[Flight], Change]]:
        """Choose the errors of one slice. Their number varies, so that it gives nothing away."""
        for spoil in self.kilometres, self.air_clock, self.sign, self.morning, self.destination:
            yield from [spoil] * self.chance.randint(2, 3)
        yield from [self.extra_zero] * self.chance.randint(3, 4)

    def kilometres(self, flight: Flight) -> Change:
        """Give the distance in kilometres."""
        wrong = round(flight["distance"] * 1.609344)
        return None if wrong in self.all_miles else ("distance", wrong)

    def air_clock(self, flight: Flight) -> Change:
        """Write the air time as hours and minutes."""
        wrong = flight["air_time"] // 60 * 100 + flight["air_time"] % 60
        return ("air_time", wrong) if wrong >= flight["gate_to_gate"] + 20 else None

    def sign(self, flight: Flight) -> Change:
        """Turn a delay of an hour or more into its opposite."""
        column = self.chance.choice(["dep_delay", "arr_delay"])
        return (column, -flight[column]) if flight[column] >= 60 else None

    def extra_zero(self, flight: Flight) -> Change:
        """Make a modest delay look like one of the real extremes."""
        column = self.chance.choice(["dep_delay", "arr_delay"])
        return (column, 10 * flight[column]) if 24 <= flight[column] <= 60 else None

    def morning(self, flight: Flight) -> Change:
        """Move an arrival from the afternoon or evening to the morning."""
        return ("arr_time", flight["arr_time"] - 1200) if flight["arr_time"] >= 1300 else None

    def destination(self, flight: Flight) -> Change:
        """Name an airport far from the true one, which the distance still identifies."""
        routes = self.routes_from[flight["origin"]]
        if sum(abs(route["miles"] - flight["distance"]) <= 2 for route in routes) > 1:
            return None
        other = self.chance.choice(routes)
        if 0.45 < flight["air_time"] / other["usual_air_time"] < 2.2:
            return None
        return "dest", other["dest"]


def plant(flights: pd.DataFrame, routes: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return all the slices as one table, and the record of what was planted in them."""
    chance = random.Random(SEED)
    planter = Planter(routes, chance)
    sound = beyond_doubt(flights, routes)
    delays = sound[["dep_delay", "arr_delay"]]
    ordinary = sound[delays.max(axis=1) <= 170].to_dict("records")
    extreme = sound[delays.min(axis=1) >= 200].to_dict("records")
    chance.shuffle(ordinary)
    chance.shuffle(extreme)
    labels = chance.sample(range(100_000, 1_000_000), SLICES * ROWS)

    rows, planted = [], []
    for number in range(SLICES):
        chosen = [extreme.pop() for _ in range(EXTREMES)]
        for spoil in planter.plan():
            change = None
            while change is None:
                flight = ordinary.pop()
                change = spoil(flight)
            column, wrong = change
            chosen.append(flight | {column: wrong, "kind": column, "value": flight[column]})
        for _ in range(chance.randint(2, 3)):
            chosen += [ordinary.pop() | {"kind": "duplicate"}] * 2
        chosen += [ordinary.pop() for _ in range(ROWS - len(chosen))]
        for flight in chosen:
            rows.append(flight | {"slice": number, "row": labels.pop()})
            if "kind" in flight:
                planted.append(rows[-1])
    table = pd.DataFrame(rows, columns=["slice", "row", *COLUMNS])
    record = pd.DataFrame(planted, columns=["row", "kind", "value"])
    return table.sort_values(["slice", "row"]), record.sort_values("row")
