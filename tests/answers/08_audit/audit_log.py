# %% right: thoughtful, with masks, limits read from the slice, and a DataFrame indexed by row
known = routes.set_index(["origin", "dest"])


def measured(rows):
    table = rows.join(known, on=["origin", "dest"])
    times = {name: minutes(table[name]) for name in table.filter(like="_time")}
    shift, air = 60 * table["hours_behind"], table["air_time"]
    loose = {
        "taxi": (times["arr_time"] - times["dep_time"] + shift) % 1440 - air,
        "spare": (times["sched_arr_time"] - times["sched_dep_time"] + shift) % 1440 - air,
        "pace": 100 * air / table["usual_air_time"],
    }
    exact = table["distance"] == table["miles"]
    for end in "dep", "arr":
        gap = times[f"{end}_time"] - times[f"sched_{end}_time"] - table[f"{end}_delay"]
        exact &= gap % 1440 == 0
    return pd.DataFrame(loose), exact


def as_time(total):
    return total % 1440 // 60 * 100 + total % 60


loose, exact = measured(flights)
is_sound = exact & (loose["taxi"] > 0)
low, high = loose[is_sound].min() - 5, loose[is_sound].max() + 5
broken = flights[~is_sound]
airports = routes.set_index(["origin", "miles"])["dest"].to_dict()
mended = {
    "distance": broken.join(known, on=["origin", "dest"])["miles"],
    "dest": broken.apply(lambda row: airports.get((row["origin"], row["distance"]), ""), axis=1),
    "air_time": minutes(broken["air_time"]),
}
for end in "dep", "arr":
    due, actual = minutes(broken[f"sched_{end}_time"]), minutes(broken[f"{end}_time"])
    mended[f"{end}_delay"] = (actual - due + 120) % 1440 - 120
    mended[f"{end}_time"] = as_time(due + broken[f"{end}_delay"])
    mended[f"sched_{end}_time"] = as_time(actual - broken[f"{end}_delay"])
fits = pd.DataFrame(index=broken.index)
for name, values in mended.items():
    loose, exact = measured(broken.assign(**{name: values}))
    fits[name] = exact & ((loose >= low) & (loose <= high)).all(axis=1)

entries = {}
for row in flights.index[is_sound & (flights[["dep_delay", "arr_delay"]].max(axis=1) > 180)]:
    entries[row] = {"kind": "Extreme", "action": "Keep"}
for row in flights.index[flights.duplicated(keep="last")]:
    entries[row] = {"kind": "duplicate", "action": "drop"}
for row in broken.index:
    names = fits.columns[fits.loc[row]]
    entries[row] = {"kind": names[0], "action": "correct", "value": mended[names[0]][row]}
    if len(names) > 1:
        entries[row] = {"kind": "doubtful", "action": "Cannot tell", "suspects": ", ".join(names)}
        entries[row]["reason"] = "Each repair gives a flight like the sound ones."
log = pd.DataFrame.from_dict(entries, orient="index").rename_axis("row")

# %% wrong: a first attempt, which blames the delay or the distance whenever one disagrees
# hint: Spoiled rows missed: 4.
# hint: Errors blamed on the wrong column: 7.
# hint: at odds with the air time
# hint: does not fit the length of the flight
# hint: never blames `dest`
# hint: It calls no row doubtful
# hint: each of which cancels a right action: 10.
# hint: Doubtful rows logged as plain errors: 3.
# hint: Spoiled rows kept as real extremes: 2.
table = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
implied = {"distance": table["miles"]}
for end in "dep", "arr":
    late = minutes(flights[f"{end}_time"]) - minutes(flights[f"sched_{end}_time"])
    implied[f"{end}_delay"] = (late + 120) % 1440 - 120
long = flights.index[flights[["dep_delay", "arr_delay"]].max(axis=1) > 180]
entries = {row: {"kind": "extreme", "action": "keep"} for row in long}
for row in flights.index[flights.duplicated()]:
    entries[row] = {"kind": "duplicate", "action": "drop"}
for name, values in implied.items():
    for row in flights.index[flights[name] != values]:
        entries[row] = {"kind": name, "action": "correct", "value": values[row]}
log = [{"row": row} | entry for row, entry in entries.items()]

# %% wrong: takes two long delays for proof of a real extreme
# hint: Spoiled rows missed: 23.
# hint: accuses no row
# hint: Doubtful rows missed: 3.
# hint: Spoiled rows kept as real extremes: 4.
# hint: at one end only
both_late = flights.index[(flights["dep_delay"] > 180) & (flights["arr_delay"] > 180)]
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in both_late]

# %% wrong: keeps the long delays first, and tests only the other rows
# hint: as sound, under the kind "extreme"
# hint: never blames `dep_time` or `arr_time`
# hint: each of which cancels a right action
# hint: your log settles on one column
# hint: Let your rules decide before the length of the delay does
is_long = flights[["dep_delay", "arr_delay"]].max(axis=1) > 180
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in flights.index[is_long]]
for end in "dep", "arr":
    late = minutes(flights[f"{end}_time"]) - minutes(flights[f"sched_{end}_time"])
    late = (late + 120) % 1440 - 120
    for row in flights.index[(late != flights[f"{end}_delay"]) & ~is_long]:
        log.append({"row": row, "kind": f"{end}_delay", "action": "correct", "value": late[row]})

# %% wrong: never suspects the timetable
# hint: Errors called doubtful
# hint: never names a scheduled time
# hint: Real extremes not kept: 8.
log = []
for end in "dep", "arr":
    names = [f"{end}_time", f"{end}_delay"]
    gap = minutes(flights[names[0]]) - minutes(flights[f"sched_{end}_time"]) - flights[names[1]]
    doubt = {"kind": "doubtful", "action": "cannot tell", "suspects": names, "reason": "They clash"}
    log += [{"row": row} | doubt for row in flights.index[gap % 1440 != 0]]

# %% wrong: keeps every long delay unseen
# hint: Spoiled rows missed: 23.
# hint: accuses no row
# hint: Doubtful rows missed: 3.
# hint: Spoiled rows kept as real extremes: 5.
long = flights.index[flights[["dep_delay", "arr_delay"]].max(axis=1) > 180]
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in long]

# %% wrong: cannot tell whenever a delay and its times disagree
# hint: Spoiled rows missed: 12.
# hint: Doubtful rows missed: 1.
# hint: can be cleared
# hint: leaves the trip as flown
# hint: Real extremes not kept: 8.
log = []
for end in "dep", "arr":
    names = [f"sched_{end}_time", f"{end}_time", f"{end}_delay"]
    gap = minutes(flights[names[1]]) - minutes(flights[names[0]]) - flights[names[2]]
    doubt = {"kind": "doubtful", "action": "cannot tell", "suspects": names, "reason": "They clash"}
    log += [{"row": row} | doubt for row in flights.index[gap % 1440 != 0]]

# %% wrong: tries every repair against the trip as flown only (not simulated)
# hint: Errors called doubtful, and so not found: 3.
# hint: leaves the trip as scheduled
ref = routes.set_index(["origin", "dest"]).to_dict("index")
PAIRS = [("sched_dep_time", "dep_time", "dep_delay"), ("sched_arr_time", "arr_time", "arr_delay")]


def clock(total):
    total = total % 1440
    return total // 60 * 100 + total % 60


def sound(r):
    route = ref.get((r["origin"], r["dest"]))
    if route is None or abs(r["distance"] - route["miles"]) >= 10:
        return False
    for sched, actual, delay in PAIRS:
        if any(r[c] % 100 >= 60 or not 0 <= r[c] <= 2400 for c in (sched, actual)):
            return False
        late = (minutes(r[actual]) - minutes(r[sched]) + 120) % 1440 - 120
        if late != r[delay]:
            return False
    gate_to_gate = (
        minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]
    ) % 1440
    taxi = gate_to_gate - r["air_time"]
    return 5 <= taxi <= 120 and 0.7 <= r["air_time"] / route["usual_air_time"] <= 1.6


def repairs(r):
    tries = []
    for sched, actual, delay in PAIRS:
        tries.append((sched, clock(minutes(r[actual]) - r[delay])))
        tries.append((actual, clock(minutes(r[sched]) + r[delay])))
        tries.append((delay, (minutes(r[actual]) - minutes(r[sched]) + 120) % 1440 - 120))
    route = ref.get((r["origin"], r["dest"]))
    if route is not None:
        tries.append(("distance", route["miles"]))
        tries += [("air_time", t) for t in range(20, 700, 5)]
    for (origin, dest), other in ref.items():
        if other["miles"] == r["distance"]:
            tries += [("origin", origin), ("dest", dest)]
    return {col: value for col, value in tries if sound({**r, col: value})}


log = []
repeated = flights.duplicated()
for row, r in flights.to_dict("index").items():
    if repeated[row]:
        log.append({"row": row, "kind": "duplicate", "action": "drop"})
    elif sound(r):
        if r["dep_delay"] > 180 or r["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
    else:
        fits = repairs(r)
        if len(fits) > 1:
            log.append(
                {
                    "row": row,
                    "kind": "doubtful",
                    "action": "cannot tell",
                    "suspects": list(fits),
                    "reason": "More than one repair fits.",
                }
            )
        elif fits:
            col = list(fits)[0]
            if col == "air_time":
                log.append({"row": row, "kind": col, "action": "blank"})
            else:
                log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})

# %% wrong: cannot tell of any row
# hint: Sound rows accused:
# hint: nearly every sound row
# hint: Lists of suspects that are not right: 3.
# hint: can be cleared
# hint: Real extremes not kept: 8.
doubt = {"kind": "doubtful", "action": "cannot tell", "suspects": list(flights), "reason": "Unsure"}
log = [{"row": row} | doubt for row in flights.index]

# %% wrong: forgets time zones
# hint: Sound rows accused:
# hint: other time zones
# hint: Errors blamed on the wrong column: 10.
# hint: Mend that first
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
trip = (minutes(flights["arr_time"]) - minutes(flights["dep_time"])) % 1440
too_long = flights.index[flights["air_time"] > trip]
log = [{"row": row, "kind": "air_time", "action": "blank"} for row in too_long]

# %% wrong: tries every repair, but forgets time zones, so that none fits some rows (not simulated)
# hint: other time zones
# hint: at odds with the air time
# hint: blame its twin
# hint: has more than one suspect, but your log does not accuse it
# hint: You accuse a real extreme
df = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
dep, sdep = minutes(df.dep_time), minutes(df.sched_dep_time)
arr, sarr = minutes(df.arr_time), minutes(df.sched_arr_time)


def hhmm(m):
    m = m % 1440
    return m // 60 * 100 + m % 60


df["dep_calc"] = (dep - sdep + 120) % 1440 - 120
df["arr_calc"] = (arr - sarr + 120) % 1440 - 120
df["taxi"] = (arr - dep) % 1440 - df.air_time
df["slack"] = (sarr - sdep) % 1440 - df.usual_air_time
df["copy_of"] = flights.duplicated()
TAXI, SLACK = (5, 100), (0, 90)


def inside(x, limits):
    return limits[0] <= x <= limits[1]


entries = []
for r in df.itertuples():
    i = r.Index
    options = {}
    taxi_ok, slack_ok = inside(r.taxi, TAXI), inside(r.slack, SLACK)
    if r.copy_of:
        entries.append({"row": i, "kind": "duplicate", "action": "drop"})
        continue
    if r.dep_calc != r.dep_delay:
        gap = r.dep_calc - r.dep_delay
        if taxi_ok and slack_ok:
            options["dep_delay"] = r.dep_calc
        if slack_ok and inside((r.taxi + gap) % 1440, TAXI):
            options["dep_time"] = hhmm(sdep[i] + r.dep_delay)
        if taxi_ok and inside((r.slack - gap) % 1440, SLACK):
            options["sched_dep_time"] = hhmm(dep[i] - r.dep_delay)
    elif r.arr_calc != r.arr_delay:
        gap = r.arr_calc - r.arr_delay
        if taxi_ok and slack_ok:
            options["arr_delay"] = r.arr_calc
        if slack_ok and inside((r.taxi - gap) % 1440, TAXI):
            options["arr_time"] = hhmm(sarr[i] + r.arr_delay)
        if taxi_ok and inside((r.slack + gap) % 1440, SLACK):
            options["sched_arr_time"] = hhmm(arr[i] - r.arr_delay)
    elif r.distance != r.miles:
        if taxi_ok and slack_ok:
            options["distance"] = r.miles
        for other in routes[
            (routes.origin == r.origin) & (routes.miles == r.distance)
        ].itertuples():
            if taxi_ok and 0.7 < r.air_time / other.usual_air_time < 1.4:
                options["dest"] = other.dest
    elif not taxi_ok:
        entries.append({"row": i, "kind": "air_time", "action": "blank"})
    elif r.dep_delay > 180 or r.arr_delay > 180:
        entries.append({"row": i, "kind": "extreme", "action": "keep"})

    if len(options) == 1:
        kind, value = options.popitem()
        entries.append({"row": i, "kind": kind, "action": "correct", "value": value})
    elif len(options) > 1:
        entries.append(
            {
                "row": i,
                "kind": "doubtful",
                "action": "cannot tell",
                "suspects": sorted(options),
                "reason": "Changing any one of these gives a believable flight.",
            }
        )

log = pd.DataFrame(entries)

# %% wrong: forgets midnight
# hint: Sound rows accused: 3.
# hint: pass midnight
# hint: Errors blamed on the wrong column: 4.
# hint: at odds with the air time
# hint: each of which cancels a right action: 5.
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
late = minutes(flights["arr_time"]) - minutes(flights["sched_arr_time"])
wrong = flights.index[late != flights["arr_delay"]]
log = [{"row": row, "kind": "arr_delay", "action": "correct", "value": late[row]} for row in wrong]

# %% wrong: subtracts times as plain numbers
# hint: Sound rows accused:
# hint: as plain numbers
# hint: Errors blamed on the wrong column: 8.
# hint: at odds with the air time
# hint: each of which cancels a right action: 9.
# hint: your value does not mend the row
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
late = flights["dep_time"] - flights["sched_dep_time"]
wrong = flights.index[late != flights["dep_delay"]]
log = [{"row": row, "kind": "dep_delay", "action": "correct", "value": late[row]} for row in wrong]

# %% wrong: makes early flights almost a day late
# hint: Sound rows accused:
# hint: flights that were early
# hint: Errors blamed on the wrong column: 5.
# hint: at odds with the air time
# hint: each of which cancels a right action: 7.
# hint: Doubtful rows logged as plain errors: 2.
# hint: Real extremes not kept: 8.
late = (minutes(flights["dep_time"]) - minutes(flights["sched_dep_time"])) % 1440
wrong = flights.index[late != flights["dep_delay"]]
log = [{"row": row, "kind": "dep_delay", "action": "correct", "value": late[row]} for row in wrong]

# %% wrong: forgets taxiing
# hint: Sound rows accused:
# hint: leaves out taxiing
# hint: Errors blamed on the wrong column: 16.
# hint: Doubtful rows logged as plain errors: 3.
# hint: Real extremes not kept: 8.
table = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
trip = (minutes(table["arr_time"]) - minutes(table["dep_time"]) + 60 * table["hours_behind"]) % 1440
wrong = flights.index[flights["air_time"] != trip]
log = [{"row": row, "kind": "air_time", "action": "blank"} for row in wrong]

# %% wrong: allows too little around the usual air time, and takes that for the true one
# hint: Sound rows accused: 19.
# hint: tolerance is too tight
# hint: Errors blamed on the wrong column: 3.
# hint: each of which cancels a right action: 3.
# hint: give an estimate
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
usual = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["usual_air_time"]
wrong = flights.index[(flights["air_time"] - usual).abs() > 20]
log = [{"row": row, "kind": "air_time", "action": "correct", "value": usual[row]} for row in wrong]

# %% wrong: looks up the miles by destination alone
# hint: Sound rows accused:
# hint: `origin` and `dest` together
# hint: Errors blamed on the wrong column: 5.
# hint: does not fit the length of the flight
# hint: each of which cancels a right action: 8.
# hint: your value does not mend the row
# hint: Doubtful rows logged as plain errors: 3.
# hint: Real extremes not kept: 8.
miles = flights["dest"].map(routes.groupby("dest")["miles"].first())
wrong = flights.index[flights["distance"] != miles]
log = [{"row": row, "kind": "distance", "action": "correct", "value": miles[row]} for row in wrong]

# %% wrong: takes a flight number that comes back for a duplicate
# hint: Sound rows accused: 13.
# hint: equals no other
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
copies = flights.index[flights.duplicated(["carrier", "flight"])]
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

# %% wrong: gives a time in minutes after midnight
# hint: Spoiled rows missed: 21.
# hint: Corrections that are not the true value: 2.
# hint: in minutes after midnight
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
due = (minutes(flights["sched_arr_time"]) + flights["arr_delay"]) % 1440
wrong = flights.index[(minutes(flights["arr_time"]) - due).abs() == 720]
log = [{"row": row, "kind": "arr_time", "action": "correct", "value": due[row]} for row in wrong]

# %% wrong: drops the flights with a wrong distance
# hint: Spoiled rows missed: 17.
# hint: Errors blamed on the wrong column: 2.
# hint: does not fit the length of the flight
# hint: Real flights dropped for one wrong value, with all their sound values: 3.
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
log = [{"row": row, "kind": "distance", "action": "drop"} for row in wrong]

# %% wrong: blanks what it could correct
# hint: Spoiled rows missed: 17.
# hint: Errors blamed on the wrong column: 2.
# hint: does not fit the length of the flight
# hint: Values blanked although the row, with `routes`, gives the true one: 3.
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
log = [{"row": row, "kind": "distance", "action": "blank"} for row in wrong]

# %% wrong: gives the wrong value as the correction
# hint: Spoiled rows missed: 17.
# hint: Errors blamed on the wrong column: 2.
# hint: does not fit the length of the flight
# hint: each of which cancels a right action: 3.
# hint: holds the wrong value
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.loc[flights["distance"] != miles, "distance"]
log = [
    {"row": row, "kind": "distance", "action": "correct", "value": v} for row, v in wrong.items()
]

# %% wrong: replaces a distance by the median
# hint: Spoiled rows missed: 17.
# hint: Errors blamed on the wrong column: 2.
# hint: does not fit the length of the flight
# hint: each of which cancels a right action: 3.
# hint: your value does not mend the row
# hint: Doubtful rows logged as plain errors: 1.
# hint: Real extremes not kept: 8.
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
usual = flights["distance"].median()
log = [{"row": row, "kind": "distance", "action": "correct", "value": usual} for row in wrong]

# %% wrong: drops both copies
# hint: Spoiled rows missed: 21.
# hint: Both of two equal rows
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
copies = flights.index[flights.duplicated(keep=False)]
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

# %% wrong: blanks a duplicate
# hint: Spoiled rows missed: 21.
# hint: but is not dropped
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
copies = flights.index[flights.duplicated()]
log = [{"row": row, "kind": "duplicate", "action": "blank"} for row in copies]

# %% wrong: trusts the IQR rule
# hint: Sound rows accused: 21.
# hint: Rare is not wrong
# hint: Errors blamed on the wrong column: 7.
# hint: Real flights dropped for one wrong value, with all their sound values: 1.
# hint: Doubtful rows missed: 3.
# hint: Real extremes not kept: 8.
q1, q3 = flights["arr_delay"].quantile([0.25, 0.75])
outside = flights.index[~flights["arr_delay"].between(q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1))]
log = [{"row": row, "kind": "arr_delay", "action": "drop"} for row in outside]

# %% wrong: flags everything
# hint: Sound rows accused:
# hint: nearly every sound row
# hint: Errors blamed on the wrong column:
# hint: Doubtful rows logged as plain errors: 3.
# hint: Real extremes not kept: 8.
log = [{"row": row, "kind": "carrier", "action": "drop"} for row in flights.index]

# %% wrong: flags nothing
# hint: empty, so it earns nothing
log = []

# %% wrong: a friend's log, or one made before the id was changed
# hint: None of the log's rows is in slice
theirs = all_slices[all_slices["slice"] == (my_slice.number + 1) % 200].set_index("row")
copies = theirs.index[theirs.duplicated()]
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

# %% wrong: hands in the practice log
# hint: in the practice slice
log = load("flights_practice_key").query("kind != 'sound'")

# %% wrong: audits all the slices
# hint: not `all_slices`
long = all_slices.loc[all_slices["dep_delay"] > 180, "row"]
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in long]

# %% wrong: mistypes a row
# hint: These rows are not in your slice
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in (flights.index[0], 12345)]

# %% wrong: gives positions
# hint: look like positions
copies = np.flatnonzero(flights.duplicated())
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

# %% wrong: gives only the rows
# hint: must be a list of dicts
log = list(flights.index[flights.duplicated()])

# %% wrong: gives several rows in one entry
# hint: an entry of its own
log = [{"row": flights.index[flights.duplicated()], "kind": "duplicate", "action": "drop"}]

# %% wrong: appends a list
# hint: where an entry should be
log = []
log.append([{"row": flights.index[0], "kind": "duplicate", "action": "drop"}])

# %% wrong: describes the kind in its own words
# hint: is not a known kind
log = [{"row": flights.index[0], "kind": "typo", "action": "blank"}]

# %% wrong: corrects without a value
# hint: needs the true `value`
log = [{"row": flights.index[0], "kind": "distance", "action": "correct"}]

# %% wrong: logs a row in two ways
# hint: Blame the one that explains them all
log = [{"row": flights.index[0], "kind": kind, "action": "blank"} for kind in ("dest", "distance")]

# %% wrong: two rules that accuse too many, and clash on a row
# hint: a rule must be catching sound ones
log = [{"row": row, "kind": "air_time", "action": "blank"} for row in flights.index[:100]]
log.append({"row": flights.index[0], "kind": "duplicate", "action": "drop"})

# %% wrong: puts the suspects in the kind
# hint: `kind` names one column
log = [{"row": flights.index[0], "kind": ["dest", "distance"], "action": "cannot tell"}]

# %% wrong: cannot tell, but names no suspect
# hint: needs `suspects`
log = [{"row": flights.index[0], "kind": "doubtful", "action": "cannot tell", "reason": "Unsure"}]

# %% wrong: cannot tell, but gives no reason
# hint: needs a `reason`
doubt = {"kind": "doubtful", "action": "cannot tell", "suspects": ["dest", "distance"]}
log = [{"row": flights.index[0]} | doubt]

# %% proof: on every slice, careful reasoning earns full marks and no detector earns half
from sklearn.decomposition import PCA
from sklearn.ensemble import IsolationForest

from outlierlab.audit import Slice

# One forest serves all the slices, since fitting 200 would take too long.
numbers = all_slices.set_index("row").loc[:, "sched_dep_time":]
standard = (numbers - numbers.mean()) / numbers.std()
likeliest_column = standard.abs().idxmax(axis=1).to_dict()
forest = IsolationForest(n_estimators=50, random_state=0).fit(standard)
forest_scores = pd.Series(-forest.score_samples(standard), index=standard.index)
long_delays = set(numbers.index[numbers[["dep_delay", "arr_delay"]].max(axis=1) > 180])


def outside_fences(rows):
    values = numbers.loc[rows].to_numpy()
    q1, q3 = np.quantile(values, [0.25, 0.75], axis=0)
    return rows[((values < q1 - 1.5 * (q3 - q1)) | (values > q3 + 1.5 * (q3 - q1))).any(axis=1)]


def pca_scores(rows):
    values = standard.loc[rows].to_numpy()
    pca = PCA(n_components=0.9).fit(values)
    return pd.Series(((values - pca.inverse_transform(pca.transform(values))) ** 2).sum(1), rows)


def log_of(flagged, rows):
    """Blame each flagged row's most extreme column, and keep the other long delays."""
    kept = long_delays.intersection(rows).difference(flagged)
    blamed = [{"row": row, "kind": likeliest_column[row], "action": "blank"} for row in flagged]
    return blamed + [{"row": row, "kind": "extreme", "action": "keep"} for row in kept]


def points_of(log, own, key):
    points, _ = probe_score(read_verdicts(log, own), key)
    return sum(points.values())


assert all_slices["row"].is_unique, "a log could fit two slices"
assert all_slices["slice"].nunique() == 200, "the assignment promises 200 slices"
for number, table in all_slices.groupby("slice"):
    own = Slice("", number, table.drop(columns="slice").set_index("row"))
    rows, key = own.flights.index, probe_make_key(own.flights)
    spoiled = len(key[0]) + len(key[1])
    assert 15 <= spoiled <= 25, f"slice {number} has {spoiled} spoiled rows"
    assert len(key[1]) in (3, 4), f"slice {number} has {len(key[1])} doubtful rows"
    assert points_of(audit(own.flights, routes), own, key) == 29, f"care fails on slice {number}"
    assert points_of(log_of(rows, rows), own, key) == 0, f"flagging all pays on slice {number}"
    shortcuts = {
        "the IQR rule": outside_fences(rows),
        "the forest": forest_scores[rows].nlargest(spoiled).index,
        "PCA": pca_scores(rows).nlargest(spoiled).index,
        "keeping everything": [],
    }
    for name, flagged in shortcuts.items():
        points = points_of(log_of(flagged, rows), own, key)
        assert points < 29 / 2, f"{name} earns {points} on slice {number}"

# %% proof: on every slice, a first attempt earns under half, and neither recipe nor hedge pays
from outlierlab.audit import Slice

KEEP, DROP = {"kind": "extreme", "action": "keep"}, {"kind": "duplicate", "action": "drop"}
PARTIES = {"distance": ["dest", "distance"]} | {names[2]: names for names in probe_ends.values()}
whole = all_slices.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
whole = whole.set_index("row")
implied = pd.DataFrame({f"{end}_delay": lateness(whole, end) for end in ("dep", "arr")})
implied["distance"] = whole["miles"]
clashes = {}
for name in implied:
    for row, value in implied.loc[implied[name] != whole[name], name].items():
        clashes[row] = name, value
long_delays = set(whole.index[whole[["dep_delay", "arr_delay"]].max(axis=1) > 180])
both_late = set(whole.index[whole[["dep_delay", "arr_delay"]].min(axis=1) > 180])


def doubt(names):
    return {"kind": "doubtful", "action": "cannot tell", "suspects": names, "reason": "Unsure"}


def parts_of(entries, own, key):
    log = [{"row": row} | entry for row, entry in entries.items()]
    return probe_score(read_verdicts(log, own), key)[0]


def points_of(entries, own, key):
    return sum(parts_of(entries, own, key).values())


for number, table in all_slices.groupby("slice"):
    own = Slice("", number, table.drop(columns="slice").set_index("row"))
    rows, key = set(own.flights.index), probe_make_key(own.flights)
    plain = dict.fromkeys(rows & long_delays, KEEP)
    plain |= dict.fromkeys(own.flights.index[own.flights.duplicated()], DROP)
    broken = {row: clashes[row] for row in rows & clashes.keys()}
    first = {
        row: {"kind": name, "action": "correct", "value": value}
        for row, (name, value) in broken.items()
    }
    attempts = {
        "the first attempt": first,
        "blanking": {row: entry | {"action": "blank"} for row, entry in first.items()},
        "hedging": {row: doubt(PARTIES[name]) for row, (name, _) in broken.items()},
    }
    for name, entries in attempts.items():
        points = points_of(plain | entries, own, key)
        assert points < 29 / 2, f"{name} earns {points} on slice {number}"
    recipe = dict.fromkeys(rows & both_late, KEEP)
    assert points_of(recipe, own, key) == 0, f"the threshold recipe pays on slice {number}"
    unsure = dict.fromkeys(rows, doubt(list(own.flights)))
    assert points_of(unsure, own, key) == 0, f"doubting every row pays on slice {number}"

    careful = {entry["row"]: entry for entry in audit(own.flights, routes)}
    guessed = careful | {row: first[row] for row in key[1]}
    assert points_of(guessed, own, key) < 23, f"guessing is free on slice {number}"
    for row in broken.keys() - key[1].keys():
        hedged = careful | {row: doubt(PARTIES[broken[row][0]])}
        silent = {other: entry for other, entry in careful.items() if other != row}
        assert points_of(hedged, own, key) < points_of(silent, own, key), f"{row} rewards a hedge"

# %% proof: on every slice, strict limits and lax ones leave the same suspects
known = routes.set_index(["origin", "dest"]).to_dict("index")


def measures(flight):
    route, air = known[flight["origin"], flight["dest"]], flight["air_time"]
    spare = trip(flight, route, "sched_") - air
    return trip(flight, route) - air, spare, air / route["usual_air_time"]


def fits(flight, low, high):
    return (
        flight["distance"] == known[flight["origin"], flight["dest"]]["miles"]
        and all(flight[f"{end}_delay"] == lateness(flight, end) for end in ("dep", "arr"))
        and all(a <= value <= b for a, value, b in zip(low, measures(flight), high, strict=True))
    )


for number, table in all_slices.groupby("slice"):
    table = table.drop(columns="slice").set_index("row")
    errors, doubts, _ = probe_make_key(table)
    key = {min(rows): {kind} for rows, kind, _ in errors if kind != "duplicate"} | doubts
    rows = table.to_dict("index")
    sound = np.array([measures(flight) for row, flight in rows.items() if row not in key])
    strict, lax = (sound.min(axis=0), sound.max(axis=0)), ((-5, -40, 0.5), (180, 180, 2))
    for limits in strict, lax:
        for row, suspects in key.items():
            flight = rows[row]
            tried = [*repairs(flight, known), ("air_time", minutes(flight["air_time"]))]
            left = {name for name, value in tried if fits(flight | {name: value}, *limits)}
            assert left == suspects, f"row {row} of slice {number} is a close case"
