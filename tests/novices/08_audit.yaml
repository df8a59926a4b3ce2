- cell: audit_log
  mistake: The time zone is left out of the gate-to-gate time, so sound westbound flights are accused.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"])) % 1440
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
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 6.5 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Sound rows accused: 41. They break no rule, however unusual they look. Try your method on the practice slice, whose key explains each row. Spoiled rows missed: 10. You miss a row that `routes` contradicts. You miss a row whose departure columns disagree. You miss a row whose arrival columns disagree. You miss a row that adds up at each end, but not over the whole trip. You pass an `air_time` that is longer than the time from gate to gate allows.
    Every error has the right kind
      Hint: Errors blamed on the wrong column: 1. Where a delay and its two times disagree, you blame one whose repair leaves the trip, as flown or as scheduled, at odds with the air time. Your log accuses sound rows too. Mend that first: this may follow from it.
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 1.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows missed: 1. Each is spoiled and has more than one suspect, but your log does not accuse it.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 4. Every sound flight with either delay above 180 needs an entry that keeps it.
  label: generic
  why: It counts the rows that are accused and missed. Nothing points at the time zone.
- cell: audit_log
  mistake: The gate-to-gate time is not wrapped at midnight, so overnight flights never count as sound.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"])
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
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 18.11 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Spoiled rows missed: 2. You miss a row that `routes` contradicts. Errors called doubtful, and so not found: 3.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 3. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 1. Every sound flight with either delay above 180 needs an entry that keeps it.
  label: generic
  why: It points at the trip as scheduled, a second fault of this code. Nothing points at midnight.
  first_label: misleading
- cell: audit_log
  mistake: Both rows of each equal pair are logged as duplicates.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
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
    repeated = flights.duplicated(keep=False)
    for row, r in flights.to_dict("index").items():
        if repeated[row]:
            log.append({"row": row, "kind": "duplicate", "action": "drop"})
        elif sound(r):
            if r["dep_delay"] > 180 or r["arr_delay"] > 180:
                log.append({"row": row, "kind": "extreme", "action": "keep"})
        else:
            fits = repairs(r)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 19.94 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Errors called doubtful, and so not found: 3.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      Hint: Both of two equal rows are accused. One is a sound flight, and needs no entry.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 3. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
  label: specific
  first_label: misleading
- cell: audit_log
  mistake: A real extreme must have both delays above 180, where either one is enough.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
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
            if r["dep_delay"] > 180 and r["arr_delay"] > 180:
                log.append({"row": row, "kind": "extreme", "action": "keep"})
        else:
            fits = repairs(r)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 19.19 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Errors called doubtful, and so not found: 3.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 3. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 2. Those that you leave out were over 180 minutes late at one end only. Your colleague's rule deletes them too.
  label: specific
  first_label: misleading
- cell: audit_log
  mistake: Corrected clock times are given in minutes after midnight, not as the column writes them.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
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
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": minutes(fits[col]) if col.endswith("_time") else fits[col]})
  points: 19.44 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Errors called doubtful, and so not found: 3.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      Hint: Corrections that are not the true value: 4. A time is given in minutes after midnight. Turn it back into the form 1345.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 3. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
  label: specific
  first_label: misleading
- cell: audit_log
  mistake: The first repair that fits is taken as the truth, so no row is ever called doubtful.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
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
            if fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 20.65 of 29
  told: |-
    Every error has the right kind
      Hint: Errors blamed on the wrong column: 2. Where a delay and its two times disagree, you blame one whose repair leaves the trip, as flown or as scheduled, at odds with the air time.
    Every error has the right action
      Hint: Corrections of the wrong column or of a doubtful row, each of which cancels a right action: 5.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Doubtful rows logged as plain errors: 3. More than one repair fits such a row, but your log settles on one column. It calls no row doubtful. Where several repairs fit, the action is "cannot tell".
  label: specific
- cell: audit_log
  mistake: Any delay above 180 is kept as a real extreme before the row is tested, even if it is spoiled.
  code: |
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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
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
        elif r["dep_delay"] > 180 or r["arr_delay"] > 180:
            log.append({"row": row, "kind": "extreme", "action": "keep"})
        elif not sound(r):
            fits = repairs(r)
            if len(fits) > 1:
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 16.87 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Spoiled rows missed: 5. Of those, your log keeps 5 as sound, under the kind "extreme". Errors called doubtful, and so not found: 1.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 1. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
    Every real extreme is kept, and no error among them
      Hint: Spoiled rows kept as real extremes: 5. A long delay, even at both ends, does not make a row sound. You find a broken rule only where the delays are short, and keep long delays that break the same rule. Let your rules decide before the length of the delay does.
  label: specific
  first_label: misleading
- cell: audit_log
  mistake: The taxi time is limited by its IQR fences, not by the whole range of the sound flights.
  code: |
    ref = routes.set_index(["origin", "dest"]).to_dict("index")
    PAIRS = [("sched_dep_time", "dep_time", "dep_delay"), ("sched_arr_time", "arr_time", "arr_delay")]


    def clock(total):
        total = total % 1440
        return total // 60 * 100 + total % 60


    joined = flights.join(routes.set_index(["origin", "dest"]), on=["origin", "dest"])
    took = (minutes(joined["arr_time"]) - minutes(joined["dep_time"]) + 60 * joined["hours_behind"]) % 1440
    q1, q3 = (took - joined["air_time"]).quantile([0.25, 0.75])
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)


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
        gate_to_gate = (minutes(r["arr_time"]) - minutes(r["dep_time"]) + 60 * route["hours_behind"]) % 1440
        taxi = gate_to_gate - r["air_time"]
        return low <= taxi <= high and 0.7 <= r["air_time"] / route["usual_air_time"] <= 1.6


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
                log.append({"row": row, "kind": "doubtful", "action": "cannot tell",
                            "suspects": list(fits), "reason": "More than one repair fits."})
            elif fits:
                col = list(fits)[0]
                if col == "air_time":
                    log.append({"row": row, "kind": col, "action": "blank"})
                else:
                    log.append({"row": row, "kind": col, "action": "correct", "value": fits[col]})
  points: 13.21 of 29
  told: |-
    Every spoiled row is found, and no sound row is accused
      Hint: Sound rows accused: 7. You accuse flights that were only quicker or slower than most, in the air, on the ground or against the timetable. That varies in sound flights, so a tolerance is too tight. Plot what you measure, and cut in the gap beyond the crowd. Errors called doubtful, and so not found: 3.
    Every error has the right kind
      About: Each error that you found has the right kind. The points went on errors that you did not find, or on sound rows that you accuse.
    Every error has the right action
      About: Each error of the right kind has the right action. The points went on errors that you did not find or blamed wrongly, or on sound rows that you accuse.
    Every doubtful row has its suspects, and no other row is doubted
      Hint: Rows called doubtful that can be decided: 3. Only one repair makes the whole of such a row like a sound flight. You list a suspect whose repair leaves the trip as scheduled, from `sched_dep_time` to `sched_arr_time`, at odds with the air time.
    Every real extreme is kept, and no error among them
      Hint: Real extremes not kept: 2. You accuse a real extreme, although all its columns agree.
  label: specific
  first_label: misleading
