- cell: audit_log
  mistake: The delays are recomputed without allowing for midnight, so sound flights that leave or arrive
    on the next day are accused.
  code: |
    ref = routes.set_index(["origin", "dest"])


    def clock_time(total):
        total = total % 1440
        return total // 60 * 100 + total % 60


    def late(actual, planned):
        return minutes(actual) - minutes(planned)


    def is_sound(f):
        route = ref.loc[(f["origin"], f["dest"])]
        shift = 60 * route["hours_behind"]
        taxi = (minutes(f["arr_time"]) - minutes(f["dep_time"]) + shift) % 1440 - f["air_time"]
        planned = (minutes(f["sched_arr_time"]) - minutes(f["sched_dep_time"]) + shift) % 1440
        return (
            late(f["dep_time"], f["sched_dep_time"]) == f["dep_delay"]
            and late(f["arr_time"], f["sched_arr_time"]) == f["arr_delay"]
            and f["distance"] == route["miles"]
            and 5 <= taxi <= 100
            and 0 <= planned - route["usual_air_time"] <= 90
            and 0.7 <= f["air_time"] / route["usual_air_time"] <= 1.4
        )


    def repairs(f):
        route = ref.loc[(f["origin"], f["dest"])]
        tries = [
            ("dep_delay", late(f["dep_time"], f["sched_dep_time"])),
            ("dep_time", clock_time(minutes(f["sched_dep_time"]) + f["dep_delay"])),
            ("sched_dep_time", clock_time(minutes(f["dep_time"]) - f["dep_delay"])),
            ("arr_delay", late(f["arr_time"], f["sched_arr_time"])),
            ("arr_time", clock_time(minutes(f["sched_arr_time"]) + f["arr_delay"])),
            ("sched_arr_time", clock_time(minutes(f["arr_time"]) - f["arr_delay"])),
            ("distance", route["miles"]),
            ("air_time", route["usual_air_time"]),
        ]
        same_miles = routes[routes["miles"] == f["distance"]]
        tries += [("dest", d) for d in same_miles.loc[same_miles["origin"] == f["origin"], "dest"]]
        tries += [("origin", o) for o in same_miles.loc[same_miles["dest"] == f["dest"], "origin"]]
        return {column: value for column, value in tries if is_sound({**f, column: value})}


    log = []
    repeats = flights.duplicated()
    for row, f in flights.to_dict("index").items():
        if repeats[row]:
            log.append({"row": row, "kind": "duplicate", "action": "drop"})
        elif not is_sound(f):
            fits = repairs(f)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits the row."})
            elif "air_time" in fits:
                log.append({"row": row, "kind": "air_time", "action": "blank"})
            elif fits:
                column = list(fits)[0]
                log.append({"row": row, "kind": column, "action": "correct", "value": fits[column]})
        elif f["dep_delay"] > 180 or f["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
  points: 23.48 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Sound rows accused: 4. You accuse flights that pass midnight between two of their times, where the clock starts again. The lesson's trains show how to mend a trip and a delay for that. Spoiled rows missed: 1. You miss a row that `routes` contradicts.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 2. You accuse a real extreme, although all its columns agree.
  label: specific
- cell: audit_log
  mistake: The gate-to-gate times ignore hours_behind, so sound westbound flights seem to have an impossible
    air_time.
  code: |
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
            entries.append(dict(row=i, kind="duplicate", action="drop"))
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
            for other in routes[(routes.origin == r.origin) & (routes.miles == r.distance)].itertuples():
                if taxi_ok and 0.7 < r.air_time / other.usual_air_time < 1.4:
                    options["dest"] = other.dest
        elif not taxi_ok:
            entries.append(dict(row=i, kind="air_time", action="blank"))
        elif r.dep_delay > 180 or r.arr_delay > 180:
            entries.append(dict(row=i, kind="extreme", action="keep"))

        if len(options) == 1:
            kind, value = options.popitem()
            entries.append(dict(row=i, kind=kind, action="correct", value=value))
        elif len(options) > 1:
            entries.append(dict(row=i, kind="doubtful", action="cannot tell", suspects=sorted(options),
                                reason="Changing any one of these gives a believable flight."))

    log = pd.DataFrame(entries)
  points: 6.5 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Sound rows accused: 85. You accuse flights to other time zones. Both arrival times are on the destination's clock: add 60 minutes for each of `hours_behind` when you compare an arrival with a departure, and only then. Spoiled rows missed: 9. You miss a row that `routes` contradicts. You miss a row whose departure columns disagree. You miss a row whose arrival columns disagree.
    Every error has the right kind
      Hint: Errors blamed on the wrong column: 1. Where a delay and its two times disagree, you blame one whose repair leaves the trip, as flown or as scheduled, at odds with the air time. Your log accuses sound rows too. Mend that first: this may follow from it.
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 1. You rightly call a row a duplicate, but blame its twin for a value that is sound.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows missed: 1. Each is spoiled and has more than one suspect, but your log does not accuse it.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 4. You accuse a real extreme, although all its columns agree.
  label: specific
  first_label: misleading
- cell: audit_log
  mistake: The limits on taxiing are the IQR fences, not the whole range of the sound flights, so sound
    flights with a long taxi are accused.
  code: |
    t = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    CLOCKS = {"dep": ("sched_dep_time", "dep_time", "dep_delay"), "arr": ("sched_arr_time", "arr_time", "arr_delay")}


    def to_clock(m):
        return m % 1440 // 60 * 100 + m % 60


    def delay(x, end):
        planned, actual, _ = CLOCKS[end]
        return (minutes(x[actual]) - minutes(x[planned]) + 120) % 1440 - 120


    def taxi(x):
        return (minutes(x["arr_time"]) + 60 * x["hours_behind"] - minutes(x["dep_time"])) % 1440 - x["air_time"]


    def padding(x):
        block = minutes(x["sched_arr_time"]) + 60 * x["hours_behind"] - minutes(x["sched_dep_time"])
        return block % 1440 - x["usual_air_time"]


    q1, q3 = taxi(t).quantile([0.25, 0.75])
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)  # minutes of taxiing


    def believable(x):
        return low <= taxi(x) <= high and 0 <= padding(x) <= 90


    found = {}  # row -> {suspect: the value that mends the row}
    for end, (planned, actual, behind) in CLOCKS.items():
        for row, x in t[delay(t, end) != t[behind]].iterrows():
            fixes = {
                behind: delay(x, end),
                actual: to_clock(minutes(x[planned]) + x[behind]),
                planned: to_clock(minutes(x[actual]) - x[behind]),
            }
            found[row] = {c: v for c, v in fixes.items() if believable({**x, c: v})}

    for row, x in t[t["distance"] != t["miles"]].iterrows():
        found[row] = {"distance": x["miles"]} if believable(x) else {}
        for _, route in routes[(routes["origin"] == x["origin"]) & (routes["miles"] == x["distance"])].iterrows():
            if believable({**x, **route}):
                found[row]["dest"] = route["dest"]

    for row in t.index[~taxi(t).between(low, high)]:
        found.setdefault(row, {"air_time": None})

    log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in flights.index[flights.duplicated()]]
    for row, fixes in found.items():
        if len(fixes) > 1:
            log.append({"row": row, "kind": "doubtful", "action": "cannot tell", "suspects": list(fixes),
                        "reason": "Each of these repairs leaves a normal flight."})
        elif fixes:
            [(column, value)] = fixes.items()
            if value is None:
                log.append({"row": row, "kind": column, "action": "blank"})
            else:
                log.append({"row": row, "kind": column, "action": "correct", "value": value})

    very_late = t[(t["dep_delay"] > 180) | (t["arr_delay"] > 180)]
    log += [{"row": row, "kind": "extreme", "action": "keep"} for row in very_late.index if row not in found]
  points: 21.77 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Sound rows accused: 7. You accuse flights that were only quicker or slower than most, in the air, on the ground or against the timetable. That varies in sound flights, so a tolerance is too tight. Plot what you measure, and cut in the gap beyond the crowd.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 2. You accuse a real extreme, although all its columns agree.
  label: specific
- cell: audit_log
  mistake: Both rows of each equal pair are dropped, because duplicated is called with keep=False.
  code: |
    ref = routes.set_index(["origin", "dest"])


    def clock_time(total):
        total = total % 1440
        return total // 60 * 100 + total % 60


    def late(actual, planned):
        return (minutes(actual) - minutes(planned) + 120) % 1440 - 120


    def is_sound(f):
        route = ref.loc[(f["origin"], f["dest"])]
        shift = 60 * route["hours_behind"]
        taxi = (minutes(f["arr_time"]) - minutes(f["dep_time"]) + shift) % 1440 - f["air_time"]
        planned = (minutes(f["sched_arr_time"]) - minutes(f["sched_dep_time"]) + shift) % 1440
        return (
            late(f["dep_time"], f["sched_dep_time"]) == f["dep_delay"]
            and late(f["arr_time"], f["sched_arr_time"]) == f["arr_delay"]
            and f["distance"] == route["miles"]
            and 5 <= taxi <= 100
            and 0 <= planned - route["usual_air_time"] <= 90
            and 0.7 <= f["air_time"] / route["usual_air_time"] <= 1.4
        )


    def repairs(f):
        route = ref.loc[(f["origin"], f["dest"])]
        tries = [
            ("dep_delay", late(f["dep_time"], f["sched_dep_time"])),
            ("dep_time", clock_time(minutes(f["sched_dep_time"]) + f["dep_delay"])),
            ("sched_dep_time", clock_time(minutes(f["dep_time"]) - f["dep_delay"])),
            ("arr_delay", late(f["arr_time"], f["sched_arr_time"])),
            ("arr_time", clock_time(minutes(f["sched_arr_time"]) + f["arr_delay"])),
            ("sched_arr_time", clock_time(minutes(f["arr_time"]) - f["arr_delay"])),
            ("distance", route["miles"]),
            ("air_time", route["usual_air_time"]),
        ]
        same_miles = routes[routes["miles"] == f["distance"]]
        tries += [("dest", d) for d in same_miles.loc[same_miles["origin"] == f["origin"], "dest"]]
        tries += [("origin", o) for o in same_miles.loc[same_miles["dest"] == f["dest"], "origin"]]
        return {column: value for column, value in tries if is_sound({**f, column: value})}


    log = []
    repeats = flights.duplicated(keep=False)
    for row, f in flights.to_dict("index").items():
        if repeats[row]:
            log.append({"row": row, "kind": "duplicate", "action": "drop"})
        elif not is_sound(f):
            fits = repairs(f)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits the row."})
            elif "air_time" in fits:
                log.append({"row": row, "kind": "air_time", "action": "blank"})
            elif fits:
                column = list(fits)[0]
                log.append({"row": row, "kind": column, "action": "correct", "value": fits[column]})
        elif f["dep_delay"] > 180 or f["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
  points: 28.5 of 29
  told: |-
    Every error has the right action
      Hint: Both of two equal rows are accused. One is a sound flight, and needs no entry.
  label: specific
- cell: audit_log
  mistake: Every distance that differs from routes is corrected as a wrong distance, without asking whether
    dest is the wrong value.
  code: |
    df = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    dep, sdep = minutes(df.dep_time), minutes(df.sched_dep_time)
    arr, sarr = minutes(df.arr_time), minutes(df.sched_arr_time)


    def hhmm(m):
        m = m % 1440
        return m // 60 * 100 + m % 60


    df["dep_calc"] = (dep - sdep + 120) % 1440 - 120
    df["arr_calc"] = (arr - sarr + 120) % 1440 - 120
    df["taxi"] = (arr - dep + 60 * df.hours_behind) % 1440 - df.air_time
    df["slack"] = (sarr - sdep + 60 * df.hours_behind) % 1440 - df.usual_air_time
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
            entries.append(dict(row=i, kind="duplicate", action="drop"))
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
            options["distance"] = r.miles
        elif not taxi_ok:
            entries.append(dict(row=i, kind="air_time", action="blank"))
        elif r.dep_delay > 180 or r.arr_delay > 180:
            entries.append(dict(row=i, kind="extreme", action="keep"))

        if len(options) == 1:
            kind, value = options.popitem()
            entries.append(dict(row=i, kind=kind, action="correct", value=value))
        elif len(options) > 1:
            entries.append(dict(row=i, kind="doubtful", action="cannot tell", suspects=sorted(options),
                                reason="Changing any one of these gives a believable flight."))

    log = pd.DataFrame(entries)
  points: 25.15 of 29
  told: |-
    Every error has the right kind
      Hint: Errors blamed on the wrong column: 2. Where a row and `routes` disagree, you blame a column whose repair does not fit the length of the flight. Your log never blames `dest`, but an airport can be wrong too.
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 3.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows logged as plain errors: 1. More than one repair fits such a row, but your log settles on one column. Your log never names `dest`, but it can be a suspect too.
  label: specific
  first_label: specific
- cell: audit_log
  mistake: A flight counts as an extreme only if both delays are above 180, where the colleague's rule
    needs only one.
  code: |
    t = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    CLOCKS = {"dep": ("sched_dep_time", "dep_time", "dep_delay"), "arr": ("sched_arr_time", "arr_time", "arr_delay")}


    def to_clock(m):
        return m % 1440 // 60 * 100 + m % 60


    def delay(x, end):
        planned, actual, _ = CLOCKS[end]
        return (minutes(x[actual]) - minutes(x[planned]) + 120) % 1440 - 120


    def taxi(x):
        return (minutes(x["arr_time"]) + 60 * x["hours_behind"] - minutes(x["dep_time"])) % 1440 - x["air_time"]


    def padding(x):
        block = minutes(x["sched_arr_time"]) + 60 * x["hours_behind"] - minutes(x["sched_dep_time"])
        return block % 1440 - x["usual_air_time"]


    low, high = 5, 100  # minutes of taxiing


    def believable(x):
        return low <= taxi(x) <= high and 0 <= padding(x) <= 90


    found = {}  # row -> {suspect: the value that mends the row}
    for end, (planned, actual, behind) in CLOCKS.items():
        for row, x in t[delay(t, end) != t[behind]].iterrows():
            fixes = {
                behind: delay(x, end),
                actual: to_clock(minutes(x[planned]) + x[behind]),
                planned: to_clock(minutes(x[actual]) - x[behind]),
            }
            found[row] = {c: v for c, v in fixes.items() if believable({**x, c: v})}

    for row, x in t[t["distance"] != t["miles"]].iterrows():
        found[row] = {"distance": x["miles"]} if believable(x) else {}
        for _, route in routes[(routes["origin"] == x["origin"]) & (routes["miles"] == x["distance"])].iterrows():
            if believable({**x, **route}):
                found[row]["dest"] = route["dest"]

    for row in t.index[~taxi(t).between(low, high)]:
        found.setdefault(row, {"air_time": None})

    log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in flights.index[flights.duplicated()]]
    for row, fixes in found.items():
        if len(fixes) > 1:
            log.append({"row": row, "kind": "doubtful", "action": "cannot tell", "suspects": list(fixes),
                        "reason": "Each of these repairs leaves a normal flight."})
        elif fixes:
            [(column, value)] = fixes.items()
            if value is None:
                log.append({"row": row, "kind": column, "action": "blank"})
            else:
                log.append({"row": row, "kind": column, "action": "correct", "value": value})

    very_late = t[(t["dep_delay"] > 180) & (t["arr_delay"] > 180)]
    log += [{"row": row, "kind": "extreme", "action": "keep"} for row in very_late.index if row not in found]
  points: 27.75 of 29
  told: |-
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 2. Those that you leave out were over 180 minutes late at one end only. Your colleague's rule deletes them too.
  label: specific
- cell: audit_log
  mistake: An impossible air_time is corrected to the route's usual air time, which is only a guess, instead
    of being blanked.
  code: |
    ref = routes.set_index(["origin", "dest"])


    def clock_time(total):
        total = total % 1440
        return total // 60 * 100 + total % 60


    def late(actual, planned):
        return (minutes(actual) - minutes(planned) + 120) % 1440 - 120


    def is_sound(f):
        route = ref.loc[(f["origin"], f["dest"])]
        shift = 60 * route["hours_behind"]
        taxi = (minutes(f["arr_time"]) - minutes(f["dep_time"]) + shift) % 1440 - f["air_time"]
        planned = (minutes(f["sched_arr_time"]) - minutes(f["sched_dep_time"]) + shift) % 1440
        return (
            late(f["dep_time"], f["sched_dep_time"]) == f["dep_delay"]
            and late(f["arr_time"], f["sched_arr_time"]) == f["arr_delay"]
            and f["distance"] == route["miles"]
            and 5 <= taxi <= 100
            and 0 <= planned - route["usual_air_time"] <= 90
            and 0.7 <= f["air_time"] / route["usual_air_time"] <= 1.4
        )


    def repairs(f):
        route = ref.loc[(f["origin"], f["dest"])]
        tries = [
            ("dep_delay", late(f["dep_time"], f["sched_dep_time"])),
            ("dep_time", clock_time(minutes(f["sched_dep_time"]) + f["dep_delay"])),
            ("sched_dep_time", clock_time(minutes(f["dep_time"]) - f["dep_delay"])),
            ("arr_delay", late(f["arr_time"], f["sched_arr_time"])),
            ("arr_time", clock_time(minutes(f["sched_arr_time"]) + f["arr_delay"])),
            ("sched_arr_time", clock_time(minutes(f["arr_time"]) - f["arr_delay"])),
            ("distance", route["miles"]),
            ("air_time", route["usual_air_time"]),
        ]
        same_miles = routes[routes["miles"] == f["distance"]]
        tries += [("dest", d) for d in same_miles.loc[same_miles["origin"] == f["origin"], "dest"]]
        tries += [("origin", o) for o in same_miles.loc[same_miles["dest"] == f["dest"], "origin"]]
        return {column: value for column, value in tries if is_sound({**f, column: value})}


    log = []
    repeats = flights.duplicated()
    for row, f in flights.to_dict("index").items():
        if repeats[row]:
            log.append({"row": row, "kind": "duplicate", "action": "drop"})
        elif not is_sound(f):
            fits = repairs(f)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits the row."})
            elif fits:
                column = list(fits)[0]
                log.append({"row": row, "kind": column, "action": "correct", "value": fits[column]})
        elif f["dep_delay"] > 180 or f["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
  points: 28 of 29
  told: |-
    Every error has the right action
      Hint: Corrections that are not the true value: 4. You give an estimate as the true value. Where you can only estimate, blank.
  label: specific
- cell: audit_log
  mistake: Corrected times are given as minutes after midnight, and are not turned back into the column's
    clock form.
  code: |
    df = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    dep, sdep = minutes(df.dep_time), minutes(df.sched_dep_time)
    arr, sarr = minutes(df.arr_time), minutes(df.sched_arr_time)


    df["dep_calc"] = (dep - sdep + 120) % 1440 - 120
    df["arr_calc"] = (arr - sarr + 120) % 1440 - 120
    df["taxi"] = (arr - dep + 60 * df.hours_behind) % 1440 - df.air_time
    df["slack"] = (sarr - sdep + 60 * df.hours_behind) % 1440 - df.usual_air_time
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
            entries.append(dict(row=i, kind="duplicate", action="drop"))
            continue
        if r.dep_calc != r.dep_delay:
            gap = r.dep_calc - r.dep_delay
            if taxi_ok and slack_ok:
                options["dep_delay"] = r.dep_calc
            if slack_ok and inside((r.taxi + gap) % 1440, TAXI):
                options["dep_time"] = (sdep[i] + r.dep_delay) % 1440
            if taxi_ok and inside((r.slack - gap) % 1440, SLACK):
                options["sched_dep_time"] = (dep[i] - r.dep_delay) % 1440
        elif r.arr_calc != r.arr_delay:
            gap = r.arr_calc - r.arr_delay
            if taxi_ok and slack_ok:
                options["arr_delay"] = r.arr_calc
            if slack_ok and inside((r.taxi - gap) % 1440, TAXI):
                options["arr_time"] = (sarr[i] + r.arr_delay) % 1440
            if taxi_ok and inside((r.slack + gap) % 1440, SLACK):
                options["sched_arr_time"] = (arr[i] - r.arr_delay) % 1440
        elif r.distance != r.miles:
            if taxi_ok and slack_ok:
                options["distance"] = r.miles
            for other in routes[(routes.origin == r.origin) & (routes.miles == r.distance)].itertuples():
                taxi = r.taxi + 60 * (other.hours_behind - r.hours_behind)
                if inside(taxi, TAXI) and 0.7 < r.air_time / other.usual_air_time < 1.4:
                    options["dest"] = other.dest
        elif not taxi_ok:
            entries.append(dict(row=i, kind="air_time", action="blank"))
        elif r.dep_delay > 180 or r.arr_delay > 180:
            entries.append(dict(row=i, kind="extreme", action="keep"))

        if len(options) == 1:
            kind, value = options.popitem()
            entries.append(dict(row=i, kind=kind, action="correct", value=value))
        elif len(options) > 1:
            entries.append(dict(row=i, kind="doubtful", action="cannot tell", suspects=sorted(options),
                                reason="Changing any one of these gives a believable flight."))

    log = pd.DataFrame(entries)
  points: 27.75 of 29
  told: |-
    Every error has the right action
      Hint: Corrections that are not the true value: 5. A time is given in minutes after midnight. Turn it back into the form 1345.
  label: specific
- cell: audit_log
  mistake: Every row whose delay disagrees with its two times is called doubtful with all three columns
    as suspects, without trying the repairs against a second witness.
  code: |
    t = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    CLOCKS = {"dep": ("sched_dep_time", "dep_time", "dep_delay"), "arr": ("sched_arr_time", "arr_time", "arr_delay")}


    def to_clock(m):
        return m % 1440 // 60 * 100 + m % 60


    def delay(x, end):
        planned, actual, _ = CLOCKS[end]
        return (minutes(x[actual]) - minutes(x[planned]) + 120) % 1440 - 120


    def taxi(x):
        return (minutes(x["arr_time"]) + 60 * x["hours_behind"] - minutes(x["dep_time"])) % 1440 - x["air_time"]


    def padding(x):
        block = minutes(x["sched_arr_time"]) + 60 * x["hours_behind"] - minutes(x["sched_dep_time"])
        return block % 1440 - x["usual_air_time"]


    low, high = 5, 100  # minutes of taxiing


    def believable(x):
        return low <= taxi(x) <= high and 0 <= padding(x) <= 90


    found = {}  # row -> {suspect: the value that mends the row}
    for end, (planned, actual, behind) in CLOCKS.items():
        for row, x in t[delay(t, end) != t[behind]].iterrows():
            fixes = {
                behind: delay(x, end),
                actual: to_clock(minutes(x[planned]) + x[behind]),
                planned: to_clock(minutes(x[actual]) - x[behind]),
            }
            found[row] = fixes  # any of the three could be wrong

    for row, x in t[t["distance"] != t["miles"]].iterrows():
        found[row] = {"distance": x["miles"]} if believable(x) else {}
        for _, route in routes[(routes["origin"] == x["origin"]) & (routes["miles"] == x["distance"])].iterrows():
            if believable({**x, **route}):
                found[row]["dest"] = route["dest"]

    for row in t.index[~taxi(t).between(low, high)]:
        found.setdefault(row, {"air_time": None})

    log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in flights.index[flights.duplicated()]]
    for row, fixes in found.items():
        if len(fixes) > 1:
            log.append({"row": row, "kind": "doubtful", "action": "cannot tell", "suspects": list(fixes),
                        "reason": "Each of these repairs leaves a normal flight."})
        elif fixes:
            [(column, value)] = fixes.items()
            if value is None:
                log.append({"row": row, "kind": column, "action": "blank"})
            else:
                log.append({"row": row, "kind": column, "action": "correct", "value": value})

    very_late = t[(t["dep_delay"] > 180) | (t["arr_delay"] > 180)]
    log += [{"row": row, "kind": "extreme", "action": "keep"} for row in very_late.index if row not in found]
  points: 15.31 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Errors called doubtful, and so not found: 9.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Lists of suspects that are not right: 1. You suspect a column that can be cleared: no repair of it gives a sound flight. Rows called doubtful that can be decided: 9. Only one repair of such a row survives the other witnesses: `routes`, and the air time against the trip, both as flown and as scheduled. A trip can be too long, too.
  label: specific
- cell: audit_log
  mistake: The first repair that fits is taken as the correction, so rows that several repairs fit are
    never called doubtful.
  code: |
    ref = routes.set_index(["origin", "dest"])


    def clock_time(total):
        total = total % 1440
        return total // 60 * 100 + total % 60


    def late(actual, planned):
        return (minutes(actual) - minutes(planned) + 120) % 1440 - 120


    def is_sound(f):
        route = ref.loc[(f["origin"], f["dest"])]
        shift = 60 * route["hours_behind"]
        taxi = (minutes(f["arr_time"]) - minutes(f["dep_time"]) + shift) % 1440 - f["air_time"]
        planned = (minutes(f["sched_arr_time"]) - minutes(f["sched_dep_time"]) + shift) % 1440
        return (
            late(f["dep_time"], f["sched_dep_time"]) == f["dep_delay"]
            and late(f["arr_time"], f["sched_arr_time"]) == f["arr_delay"]
            and f["distance"] == route["miles"]
            and 5 <= taxi <= 100
            and 0 <= planned - route["usual_air_time"] <= 90
            and 0.7 <= f["air_time"] / route["usual_air_time"] <= 1.4
        )


    def repairs(f):
        route = ref.loc[(f["origin"], f["dest"])]
        tries = [
            ("dep_delay", late(f["dep_time"], f["sched_dep_time"])),
            ("dep_time", clock_time(minutes(f["sched_dep_time"]) + f["dep_delay"])),
            ("sched_dep_time", clock_time(minutes(f["dep_time"]) - f["dep_delay"])),
            ("arr_delay", late(f["arr_time"], f["sched_arr_time"])),
            ("arr_time", clock_time(minutes(f["sched_arr_time"]) + f["arr_delay"])),
            ("sched_arr_time", clock_time(minutes(f["arr_time"]) - f["arr_delay"])),
            ("distance", route["miles"]),
            ("air_time", route["usual_air_time"]),
        ]
        same_miles = routes[routes["miles"] == f["distance"]]
        tries += [("dest", d) for d in same_miles.loc[same_miles["origin"] == f["origin"], "dest"]]
        tries += [("origin", o) for o in same_miles.loc[same_miles["dest"] == f["dest"], "origin"]]
        return {column: value for column, value in tries if is_sound({**f, column: value})}


    log = []
    repeats = flights.duplicated()
    for row, f in flights.to_dict("index").items():
        if repeats[row]:
            log.append({"row": row, "kind": "duplicate", "action": "drop"})
        elif not is_sound(f):
            fits = repairs(f)
            if "air_time" in fits:
                log.append({"row": row, "kind": "air_time", "action": "blank"})
            elif fits:
                column = list(fits)[0]
                log.append({"row": row, "kind": column, "action": "correct", "value": fits[column]})
        elif f["dep_delay"] > 180 or f["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
  points: 22.25 of 29
  told: |-
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 3.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows logged as plain errors: 3. More than one repair fits such a row, but your log settles on one column. It calls no row doubtful. Where several repairs fit, the action is "cannot tell".
  label: specific
- cell: audit_log
  mistake: The scheduled times are trusted and never tried as suspects, so a wrong one is missed and doubtful
    rows lose a suspect.
  code: |
    t = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    CLOCKS = {"dep": ("sched_dep_time", "dep_time", "dep_delay"), "arr": ("sched_arr_time", "arr_time", "arr_delay")}


    def to_clock(m):
        return m % 1440 // 60 * 100 + m % 60


    def delay(x, end):
        planned, actual, _ = CLOCKS[end]
        return (minutes(x[actual]) - minutes(x[planned]) + 120) % 1440 - 120


    def taxi(x):
        return (minutes(x["arr_time"]) + 60 * x["hours_behind"] - minutes(x["dep_time"])) % 1440 - x["air_time"]


    def padding(x):
        block = minutes(x["sched_arr_time"]) + 60 * x["hours_behind"] - minutes(x["sched_dep_time"])
        return block % 1440 - x["usual_air_time"]


    low, high = 5, 100  # minutes of taxiing


    def believable(x):
        return low <= taxi(x) <= high and 0 <= padding(x) <= 90


    found = {}  # row -> {suspect: the value that mends the row}
    for end, (planned, actual, behind) in CLOCKS.items():
        for row, x in t[delay(t, end) != t[behind]].iterrows():
            fixes = {
                behind: delay(x, end),
                actual: to_clock(minutes(x[planned]) + x[behind]),
            }
            found[row] = {c: v for c, v in fixes.items() if believable({**x, c: v})}

    for row, x in t[t["distance"] != t["miles"]].iterrows():
        found[row] = {"distance": x["miles"]} if believable(x) else {}
        for _, route in routes[(routes["origin"] == x["origin"]) & (routes["miles"] == x["distance"])].iterrows():
            if believable({**x, **route}):
                found[row]["dest"] = route["dest"]

    for row in t.index[~taxi(t).between(low, high)]:
        found.setdefault(row, {"air_time": None})

    log = [{"row": row, "kind": "duplicate", "action": "drop"} for row in flights.index[flights.duplicated()]]
    for row, fixes in found.items():
        if len(fixes) > 1:
            log.append({"row": row, "kind": "doubtful", "action": "cannot tell", "suspects": list(fixes),
                        "reason": "Each of these repairs leaves a normal flight."})
        elif fixes:
            [(column, value)] = fixes.items()
            if value is None:
                log.append({"row": row, "kind": column, "action": "blank"})
            else:
                log.append({"row": row, "kind": column, "action": "correct", "value": value})

    very_late = t[(t["dep_delay"] > 180) | (t["arr_delay"] > 180)]
    log += [{"row": row, "kind": "extreme", "action": "keep"} for row in very_late.index if row not in found]
  points: 24.9 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Spoiled rows missed: 1. You miss a row whose arrival columns disagree.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 1.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows logged as plain errors: 1. More than one repair fits such a row, but your log settles on one column. Lists of suspects that are not right: 1. You leave out a column whose repair fits as well as the others. Your log never names a scheduled time, but one can be a suspect too.
  label: specific
- cell: audit_log
  mistake: The air_time is never compared with the gate-to-gate time on its own, so impossible air times
    are missed and the late ones are kept as real extremes.
  code: |
    df = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    dep, sdep = minutes(df.dep_time), minutes(df.sched_dep_time)
    arr, sarr = minutes(df.arr_time), minutes(df.sched_arr_time)


    def hhmm(m):
        m = m % 1440
        return m // 60 * 100 + m % 60


    df["dep_calc"] = (dep - sdep + 120) % 1440 - 120
    df["arr_calc"] = (arr - sarr + 120) % 1440 - 120
    df["taxi"] = (arr - dep + 60 * df.hours_behind) % 1440 - df.air_time
    df["slack"] = (sarr - sdep + 60 * df.hours_behind) % 1440 - df.usual_air_time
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
            entries.append(dict(row=i, kind="duplicate", action="drop"))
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
            for other in routes[(routes.origin == r.origin) & (routes.miles == r.distance)].itertuples():
                taxi = r.taxi + 60 * (other.hours_behind - r.hours_behind)
                if inside(taxi, TAXI) and 0.7 < r.air_time / other.usual_air_time < 1.4:
                    options["dest"] = other.dest
        elif r.dep_delay > 180 or r.arr_delay > 180:
            entries.append(dict(row=i, kind="extreme", action="keep"))

        if len(options) == 1:
            kind, value = options.popitem()
            entries.append(dict(row=i, kind=kind, action="correct", value=value))
        elif len(options) > 1:
            entries.append(dict(row=i, kind="doubtful", action="cannot tell", suspects=sorted(options),
                                reason="Changing any one of these gives a believable flight."))

    log = pd.DataFrame(entries)
  points: 23.08 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Spoiled rows missed: 4. Of those, your log keeps 2 as sound, under the kind "extreme". You miss a row that adds up at each end, but not over the whole trip. You pass an `air_time` that is longer than the time from gate to gate allows.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every real extreme is kept, and no error among them
      Hint: Spoiled rows kept as real extremes: 2. A long delay, even at both ends, does not make a row sound. You keep a row with a sort of fault that your log catches nowhere else either.
  label: specific
