"""Exercise 3: remove_errors."""


# %% right: between, loc and drop
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% right: recursion over the rules
def remove_errors(frame, rules):
    if not rules:
        return frame, []
    rule, column = rules[0], rules[0]["column"]
    rows = [label for label, x in frame[column].items() if x < rule["low"] or x > rule["high"]]
    valid = ~frame.index.isin(rows)
    blanked = frame.assign(**{column: np.where(valid, frame[column], np.nan)})
    cleaned, log = remove_errors(frame[valid] if rule["action"] == "drop" else blanked, rules[1:])
    return cleaned, [{"rows": rows, "rule": rule["name"], "reason": rule["reason"]}, *log]


# %% wrong: blanks the whole row
# hint: Blank only the rule's column
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: one tail only
# hint: beyond either limit
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values > rule["high"]
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: treats missing values as errors
# hint: never touched
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: removes values on a limit
# hint: exactly on a limit
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"], inclusive="neither")
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: changes the raw data
# hint: Work on a copy
def remove_errors(frame, rules):
    cleaned, log = frame, []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: resets the index
# hint: do not reset the index
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned.reset_index(drop=True), log


# %% wrong: logs only the rules that fired
# hint: even one that touched nothing
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        if rows:
            log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log


# %% wrong: logs positions
# hint: not positions
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows)
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": np.flatnonzero(bad)})
    return cleaned, log


# %% wrong: judges every rule on the raw frame
# hint: result of the one before
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = frame[rule["column"]]
        bad = values.notna() & ~values.between(rule["low"], rule["high"])
        rows = list(values[bad].index)
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned.drop(index=rows, errors="ignore")
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": rows})
    return cleaned, log
