# %% right: masks, and a DataFrame indexed by row that drops the earlier copy
table = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
elapsed = minutes(table["arr_time"]) - minutes(table["dep_time"]) + 60 * table["hours_behind"]
taxi = elapsed % 1440 - table["air_time"]
log = pd.DataFrame(index=flights.index, columns=["kind", "action", "value"], dtype=object)


def note(rows, kind, action, values=None):
    log.loc[rows, "kind"] = kind
    log.loc[rows, "action"] = action
    if values is not None:
        log.loc[rows, "value"] = values[rows]


note(table[["dep_delay", "arr_delay"]].max(axis=1) > 180, "Extreme", "Keep")
note(taxi < 0, "air_time", "correct", minutes(table["air_time"]))
for end in "dep", "arr":
    late = minutes(table[f"{end}_time"]) - minutes(table[f"sched_{end}_time"])
    late = (late + 120) % 1440 - 120
    note(late != table[f"{end}_delay"], f"{end}_delay", "correct", late)
due = (minutes(table["sched_arr_time"]) + table["arr_delay"]) % 1440
note(taxi > 300, "arr_time", "correct", due // 60 * 100 + due % 60)
note(table["distance"] != table["miles"], "distance", "correct", table["miles"])
airports = routes.set_index(["origin", "miles"])["dest"].to_dict()
fitting = table.apply(lambda flight: airports.get((flight["origin"], flight["distance"])), axis=1)
note((table["distance"] != table["miles"]) & fitting.notna(), "dest", "correct", fitting)
note(flights.duplicated(keep="last"), "duplicate", "drop")
log = log.dropna(subset="kind")

# %% wrong: tests only the clocks, and always blames the delay
# hint: At least one error is not logged
# hint: has the wrong kind
log = []
for end in "dep", "arr":
    late = minutes(flights[f"{end}_time"]) - minutes(flights[f"sched_{end}_time"])
    late = (late + 120) % 1440 - 120
    for row in flights.index[late != flights[f"{end}_delay"]]:
        log.append({"row": row, "kind": f"{end}_delay", "action": "correct", "value": late[row]})
both_late = flights.index[flights[["dep_delay", "arr_delay"]].min(axis=1) > 180]
log += [{"row": row, "kind": "extreme", "action": "keep"} for row in both_late]

# %% wrong: forgets midnight
# hint: At least one error is not logged
# hint: has the wrong kind
# hint: sound row is called an error
# hint: has a time past midnight
# hint: is not in the log
late = minutes(flights["arr_time"]) - minutes(flights["sched_arr_time"])
wrong = flights.index[(late != flights["arr_delay"]) & (flights["dep_delay"] <= 180)]
log = [{"row": row, "kind": "arr_delay", "action": "correct", "value": late[row]} for row in wrong]

# %% wrong: keeps every long delay unseen
# hint: calls no row an error
# hint: kept as an extreme
long = flights.index[flights[["dep_delay", "arr_delay"]].max(axis=1) > 180]
log = [{"row": row, "kind": "extreme", "action": "keep"} for row in long]

# %% wrong: drops the flights with a wrong distance
# hint: At least one error is not logged
# hint: has the wrong kind
# hint: A real flight is dropped
log = []
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
log += [{"row": row, "kind": "distance", "action": "drop"} for row in wrong]
both_late = flights.index[flights[["dep_delay", "arr_delay"]].min(axis=1) > 180]
log += [{"row": row, "kind": "extreme", "action": "keep"} for row in both_late]

# %% wrong: blanks what it could correct
# hint: At least one error is not logged
# hint: has the wrong kind
# hint: A value is blanked
# hint: is not in the log
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
log = [{"row": row, "kind": "distance", "action": "blank"} for row in wrong]

# %% wrong: replaces a distance by the median
# hint: At least one error is not logged
# hint: has the wrong kind
# hint: not the true value
# hint: is not in the log
miles = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])["miles"]
wrong = flights.index[flights["distance"] != miles]
usual = flights["distance"].median()
log = [{"row": row, "kind": "distance", "action": "correct", "value": usual} for row in wrong]

# %% wrong: drops both copies
# hint: At least one error is not logged
# hint: Both of two equal rows
# hint: is not in the log
copies = flights.index[flights.duplicated(keep=False)]
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

# %% wrong: blanks a duplicate
# hint: At least one error is not logged
# hint: but is not dropped
# hint: is not in the log
copies = flights.index[flights.duplicated()]
log = [{"row": row, "kind": "duplicate", "action": "blank"} for row in copies]

# %% wrong: trusts the IQR rule
# hint: At least one error is not logged
# hint: sound row is called an error
# hint: has the wrong kind
# hint: A real flight is dropped
# hint: A real extreme is called an error
q1, q3 = flights["arr_delay"].quantile([0.25, 0.75])
outside = flights.index[~flights["arr_delay"].between(q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1))]
log = [{"row": row, "kind": "arr_delay", "action": "drop"} for row in outside]

# %% wrong: flags everything
# hint: sound row is called an error
# hint: has the wrong kind
# hint: A real extreme is called an error
log = [{"row": row, "kind": "carrier", "action": "drop"} for row in flights.index]

# %% wrong: flags nothing
# hint: calls no row an error
# hint: is not in the log
log = []

# %% wrong: a friend's log, or one made before the id was changed
# hint: None of the log's rows is in slice
theirs = all_slices[all_slices["slice"] == (my_slice.number + 1) % 200].set_index("row")
copies = theirs.index[theirs.duplicated()]
log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in copies]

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

# %% wrong: describes the kind in its own words
# hint: is not a known kind
log = [{"row": flights.index[0], "kind": "typo", "action": "blank"}]

# %% wrong: corrects without a value
# hint: needs the true `value`
log = [{"row": flights.index[0], "kind": "distance", "action": "correct"}]

# %% wrong: logs a row in two ways
# hint: two entries that differ
log = [{"row": flights.index[0], "kind": kind, "action": "blank"} for kind in ("dest", "distance")]

# %% proof: on every slice, careful reasoning earns full marks and no shortcut earns half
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
    values = standard.loc[rows]
    pca = PCA(n_components=0.9).fit(values)
    return ((values - pca.inverse_transform(pca.transform(values))) ** 2).sum(axis=1)


def log_of(flagged, rows):
    """Blame each flagged row's most extreme column, and keep the other long delays."""
    kept = long_delays.intersection(rows).difference(flagged)
    blamed = [{"row": row, "kind": likeliest_column[row], "action": "blank"} for row in flagged]
    return blamed + [{"row": row, "kind": "extreme", "action": "keep"} for row in kept]


def points_of(log, own, key):
    points, _ = probe_score(read_log(log, own), key)
    return sum(points.values())


assert all_slices["row"].is_unique, "a log could fit two slices"
assert all_slices["slice"].nunique() == 200, "the assignment promises 200 slices"
for number, table in all_slices.groupby("slice"):
    own = Slice("", number, table.drop(columns="slice").set_index("row"))
    rows, key = own.flights.index, probe_make_key(own.flights)
    assert 15 <= len(key[0]) <= 25, f"slice {number} has {len(key[0])} errors"
    assert points_of(audit(own.flights, routes), own, key) == 29, f"care fails on slice {number}"
    assert points_of([], own, key) == 0, f"flagging nothing pays on slice {number}"
    assert points_of(log_of(rows, rows), own, key) == 0, f"flagging all pays on slice {number}"
    shortcuts = {
        "the IQR rule": outside_fences(rows),
        "the forest": forest_scores[rows].nlargest(len(key[0])).index,
        "PCA": pca_scores(rows).nlargest(len(key[0])).index,
        "keeping everything": [],
    }
    for name, flagged in shortcuts.items():
        points = points_of(log_of(flagged, rows), own, key)
        assert points < 29 / 2, f"{name} earns {points} on slice {number}"
