"""Cut the audit's slices from the flights of 2013, and plant errors in them.

This file names the errors, so it is not for students. rebuild_data.py calls it.
"""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pandas as pd

SEED = 2013
SLICES, ROWS, PRACTICE_ROWS = 200, 250, 100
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
# A column and its wrong value, or None if this flight does not lend itself to the error.
Change = tuple[str, Any] | None
Spoil = Callable[[Flight], Change]


def minutes(clock: Any) -> Any:
    """Turn a time such as 1345 into minutes after midnight."""
    return clock // 100 * 60 + clock % 100


def clock_time(total: int) -> int:
    """Turn minutes after midnight into a time such as 1345."""
    return total % DAY // 60 * 100 + total % 60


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


class Witnesses:
    """Decides which columns of a spoiled flight could hold its one wrong value."""

    def __init__(self, routes: pd.DataFrame) -> None:
        self.routes = routes.set_index(["origin", "dest"]).to_dict("index")

    def repairs(self, flight: Flight) -> Iterator[tuple[str, Any]]:
        """List each change of one value that would mend an exact rule."""
        for end in "dep", "arr":
            due, actual = minutes(flight[f"sched_{end}_time"]), minutes(flight[f"{end}_time"])
            yield f"{end}_delay", (actual - due + 120) % DAY - 120
            yield f"{end}_time", clock_time(due + flight[f"{end}_delay"])
            yield f"sched_{end}_time", clock_time(actual - flight[f"{end}_delay"])
        yield "distance", self.routes[flight["origin"], flight["dest"]]["miles"]
        for (origin, dest), route in self.routes.items():
            if route["miles"] == flight["distance"] and origin == flight["origin"]:
                yield "dest", dest
            if route["miles"] == flight["distance"] and dest == flight["dest"]:
                yield "origin", origin

    def verdict(self, flight: Flight) -> str:
        """Say whether a flight is plainly "usual", plainly "absurd", or too "close" to call."""
        route = self.routes[flight["origin"], flight["dest"]]
        clock = {column: minutes(flight[column]) for column in COLUMNS if "_time" in column}
        shift = 60 * route["hours_behind"]
        taxi = (clock["arr_time"] - clock["dep_time"] + shift) % DAY - flight["air_time"]
        allowed = (clock["sched_arr_time"] - clock["sched_dep_time"] + shift) % DAY
        spare, pace = allowed - flight["air_time"], flight["air_time"] / route["usual_air_time"]
        adds_up = flight["distance"] == route["miles"] and not any(
            (clock[f"{end}_time"] - clock[f"sched_{end}_time"] - flight[f"{end}_delay"]) % DAY
            for end in ("dep", "arr")
        )
        if not (adds_up and -10 < taxi < 190 and -45 < spare < 190 and 0.45 < pace < 2.2):
            return "absurd"
        is_usual = 16 <= taxi <= 45 and 18 <= spare <= 60 and 0.9 <= pace <= 1.1
        is_usual &= flight["dep_delay"] >= -8 and flight["arr_delay"] >= -30
        return "usual" if is_usual and -20 <= spare - taxi <= 35 else "close"

    def suspects(self, flight: Flight, column: str, wrong: Any) -> list[str]:
        """Return the columns whose repair fits, or none if any repair is too close to call."""
        spoiled = flight | {column: wrong}
        repairs = sorted({(column, flight[column]), *self.repairs(spoiled)})
        verdicts = [(name, self.verdict(spoiled | {name: value})) for name, value in repairs]
        if self.verdict(spoiled) != "absurd" or any(word == "close" for _, word in verdicts):
            return []
        return [name for name, word in verdicts if word == "usual"]


class Planter:
    """The ways to spoil a flight. `Witnesses` decides whether the result is a fair case."""

    def __init__(self, routes: pd.DataFrame, chance: random.Random) -> None:
        self.chance = chance
        self.all_miles = set(routes["miles"])
        self.routes_from = {
            origin: group.to_dict("records") for origin, group in routes.groupby("origin")
        }

    def errors(self) -> Iterator[Spoil]:
        """Choose the errors of one slice. Their number varies, so that it gives nothing away."""
        for spoil in self.kilometres, self.air_clock, self.sign, self.morning, self.extra_zero:
            yield from [spoil] * self.chance.randint(1, 2)
        yield from [self.destination, self.destination, self.other_distance]
        yield from [self.home_clock, self.short_trip]

    def false_extremes(self) -> list[Spoil]:
        """Choose the errors of rows in which both delays are huge."""
        return [self.delay_clock, self.as_scheduled, self.air_clock, self.air_clock]

    def doubts(self) -> list[tuple[Spoil, int]]:
        """Choose the doubtful rows of one slice, each with its number of suspects."""
        sorts: list[tuple[Spoil, int]]
        sorts = [(self.small_slip, 3), (self.larger_slip, 2), (self.neighbour, 2)]
        return sorts + self.chance.sample(sorts, self.chance.randint(0, 1))

    def kilometres(self, flight: Flight) -> Change:
        """Give the distance in kilometres."""
        wrong = round(flight["distance"] * 1.609344)
        return None if wrong in self.all_miles else ("distance", wrong)

    def air_clock(self, flight: Flight) -> Change:
        """Write the air time as hours and minutes."""
        wrong = clock_time(flight["air_time"])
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
        other = self._far_route(flight)
        return ("dest", other["dest"]) if other else None

    def other_distance(self, flight: Flight) -> Change:
        """Give another route's distance, so that a look-up in reverse blames the wrong column."""
        other = self._far_route(flight)
        return ("distance", other["miles"]) if other else None

    def home_clock(self, flight: Flight) -> Change:
        """Give the scheduled arrival on New York's clock."""
        wrong = clock_time(minutes(flight["sched_arr_time"]) + 60 * flight["hours_behind"])
        return ("sched_arr_time", wrong) if flight["hours_behind"] else None

    def short_trip(self, flight: Flight) -> Change:
        """Move a clock so that the trip is too short: a small gap that can yet be decided."""
        column, step = self.chance.choice([("dep_time", 1), ("arr_time", -1)])
        return column, clock_time(minutes(flight[column]) + step * self.chance.choice([30, 40]))

    def delay_clock(self, flight: Flight) -> Change:
        """Write a long delay as hours and minutes."""
        column = self.chance.choice(["dep_delay", "arr_delay"])
        return column, clock_time(flight[column])

    def as_scheduled(self, flight: Flight) -> Change:
        """Copy a scheduled time over the actual one, so that the clock denies the delay."""
        column = self.chance.choice(["dep_time", "arr_time"])
        return column, flight[f"sched_{column}"]

    def small_slip(self, flight: Flight) -> Change:
        """Move a time or a delay by so little that any of the three at that end could be wrong."""
        return self._slip(flight, ["sched_{}_time", "{}_time", "{}_delay"], 20)

    def larger_slip(self, flight: Flight) -> Change:
        """Move a schedule or a delay by enough for the air time to clear the actual time."""
        return self._slip(flight, ["sched_{}_time", "{}_delay"], 30)

    def neighbour(self, flight: Flight) -> Change:
        """Take the airport or the distance from a route that is flown in much the same time."""
        other = self.chance.choice(self.routes_from[flight["origin"]])
        if abs(other["miles"] - flight["distance"]) < 30:
            return None
        return self.chance.choice([("dest", other["dest"]), ("distance", other["miles"])])

    def _far_route(self, flight: Flight) -> dict[str, Any] | None:
        other = self.chance.choice(self.routes_from[flight["origin"]])
        return None if 0.45 < flight["air_time"] / other["usual_air_time"] < 2.2 else other

    def _slip(self, flight: Flight, columns: list[str], size: int) -> Change:
        column = self.chance.choice(columns).format(self.chance.choice(["dep", "arr"]))
        step = self.chance.choice([-size, size])
        if column.endswith("delay"):
            return column, flight[column] + step
        return column, clock_time(minutes(flight[column]) + step)


class Audit(NamedTuple):
    """The tables of the audit. Only `planted` is kept from students."""

    slices: pd.DataFrame
    planted: pd.DataFrame
    practice: pd.DataFrame
    practice_key: pd.DataFrame


def plant(flights: pd.DataFrame, routes: pd.DataFrame) -> Audit:
    """Cut the slices and the practice slice, and record what was planted in each."""
    chance = random.Random(SEED)
    planter, witnesses = Planter(routes, chance), Witnesses(routes)
    sound = beyond_doubt(flights, routes).sample(frac=1, random_state=SEED)
    delays = sound[["dep_delay", "arr_delay"]]
    longer, shorter = delays.max(axis=1), delays.min(axis=1)
    ordinary = sound[longer <= 170].to_dict("records")
    late_at_both_ends = sound[shorter > 180].to_dict("records")
    late_at_one_end = sound[(longer > 180) & (shorter <= 180)].to_dict("records")
    labels = chance.sample(range(100_000, 1_000_000), SLICES * ROWS)

    def spoiled(pool: list[Flight], spoil: Spoil, count: int = 1) -> Flight:
        """Take a flight from the pool in which the error leaves so many suspects."""
        for _ in range(100_000):
            place = chance.randrange(len(pool))
            flight = pool[place]
            change = spoil(flight) if witnesses.verdict(flight) == "usual" else None
            suspects = witnesses.suspects(flight, *change) if change else []
            if change and len(suspects) == len(set(suspects)) == count:
                column, wrong = change
                del pool[place]
                truth = {"kind": column, "value": flight[column]}
                doubt = {"kind": "doubtful", "value": " ".join(suspects)}
                return flight | {column: wrong} | (truth if count == 1 else doubt)
        raise ValueError(f"No flight is left for {spoil.__name__}.")

    # Few long delays suit an error, so those are taken before the real extremes.
    false_extremes = [
        [spoiled(late_at_both_ends, spoil) for spoil in planter.false_extremes()]
        for _ in range(SLICES)
    ]
    rows, planted = [], []
    for number, chosen in enumerate(false_extremes):
        chosen += [late_at_both_ends.pop() for _ in range(chance.randint(5, 7))]
        chosen += [late_at_one_end.pop() for _ in range(2)]
        chosen += [spoiled(ordinary, spoil) for spoil in planter.errors()]
        for _ in range(2):
            chosen += [ordinary.pop() | {"kind": "duplicate"}] * 2
        doubts = planter.doubts()
        chosen += [ordinary.pop() for _ in range(ROWS - len(chosen) - len(doubts))]
        for spoil, count in doubts:
            # The same flight on another day would hint at the true value.
            taken = {(flight["carrier"], flight["flight"]) for flight in chosen}
            flight = spoiled(ordinary, spoil, count)
            while (flight["carrier"], flight["flight"]) in taken:
                flight = spoiled(ordinary, spoil, count)
            chosen.append(flight)
        for flight in chosen:
            rows.append(flight | {"slice": number, "row": labels.pop()})
            if "kind" in flight:
                planted.append(rows[-1])
    table = pd.DataFrame(rows, columns=["slice", "row", *COLUMNS]).sort_values(["slice", "row"])
    record = pd.DataFrame(planted, columns=["row", "kind", "value"]).sort_values("row")

    usual = [flight for flight in ordinary[:2000] if witnesses.verdict(flight) == "usual"]
    practice = list(practice_errors(usual, late_at_both_ends.pop()))
    extremes = [*late_at_both_ends[-3:], late_at_one_end.pop()]
    others = ordinary[len(practice) + len(extremes) - PRACTICE_ROWS :]
    practice += [flight | defence(flight) for flight in extremes + others]
    chance.shuffle(practice)
    both = pd.DataFrame(practice).assign(row=range(9001, 9001 + PRACTICE_ROWS))
    key = both[["row", "kind", "action", "value", "suspects", "reason"]]
    return Audit(table, record, both[["row", *COLUMNS]], key)


def practice_errors(usual: list[Flight], extreme: Flight) -> Iterator[Flight]:
    """Spoil flights for the practice slice, in ways that no graded slice uses."""

    def take(suits: Callable[[Flight], bool] = bool) -> Flight:
        return usual.pop(next(place for place, flight in enumerate(usual) if suits(flight)))

    def error(flight: Flight, column: str, wrong: Any, action: str, reason: str) -> Flight:
        value = str(flight[column]) if action == "correct" else None
        entry = {"kind": column, "action": action, "value": value}
        return flight | entry | {column: wrong, "reason": reason.format(**flight)}

    reason = "There is no month 0. No other column depends on the month, so none can restore it."
    yield error(take(), "month", 0, "blank", reason)
    reason = "No flight spends 0 minutes in the air. The row suggests about how long it took, but "
    yield error(take(), "air_time", 0, "blank", reason + "not to the minute.")
    reason = "No two airports are 0 miles apart. For {origin} to {dest}, routes gives {distance}."
    yield error(take(), "distance", 0, "correct", reason)
    reason = "JKF is not in routes. The distance, {distance} miles to {dest}, is that from JFK."
    yield error(take(lambda flight: flight["origin"] == "JFK"), "origin", "JKF", "correct", reason)
    reason = "9999 is a code, and no delay. It was due out at {sched_dep_time} and left at "
    yield error(take(), "dep_delay", 9999, "correct", reason + "{dep_time}.")
    reason = "The flight really was very late, but 9999 is a code, so this is no real extreme. It "
    reason += "was due in at {sched_arr_time} and came at {arr_time}."
    yield error(extreme, "arr_delay", 9999, "correct", reason)
    flight = take(lambda flight: flight["dep_time"] // 100 == 14 and flight["dep_time"] % 10 < 6)
    reason = "The time does not fit the schedule and the delay. Changing either of those would "
    reason += "leave a trip of most of a day, so the time is wrong: {dep_time} has lost a digit."
    yield error(flight, "dep_time", flight["dep_time"] // 10, "correct", reason)
    for month, name, day in (2, "February", 30), (4, "April", 31):
        flight = usual.pop([flight["month"] for flight in usual].index(month))
        reason = f"There is no {day} {name}. Another month would mend the row, and so would "
        reason += "another day. No other column can choose between them."
        entry = {"kind": "doubtful", "action": "cannot tell", "suspects": "month, day"}
        yield flight | entry | {"day": day, "reason": reason}


def defence(flight: Flight) -> dict[str, str]:
    """Say why a sound flight is sound, and what might have made it look wrong."""
    reason = "Its columns agree with each other and with routes."
    if flight["hours_behind"]:
        reason += f" The clock at {flight['dest']} is {flight['hours_behind']} h behind New York's."
    times = [minutes(flight[column]) for column in COLUMNS[6:11] if "_time" in column]
    if min(times) < times[0] - 120:
        reason += " One of its times is past midnight."
    if min(flight["dep_delay"], flight["arr_delay"]) < 0:
        reason += " A negative delay means that it was early."
    reason += f" Taxiing took {flight['gate_to_gate'] - flight['air_time']} minutes."
    if max(flight["dep_delay"], flight["arr_delay"]) > 180:
        reason = f"A delay is above 180, but the row is sound. {reason}"
        return {"kind": "extreme", "action": "keep", "reason": reason}
    return {"kind": "sound", "reason": reason}
