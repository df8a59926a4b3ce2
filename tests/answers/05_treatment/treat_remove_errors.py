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
# hint: Only the high limit is applied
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
# hint: A row with a missing value is dropped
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
# hint: A value exactly on a limit is removed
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
# hint: The function changes what the caller passed in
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
# hint: The rows are numbered afresh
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
# hint: The log holds positions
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


# %% wrong: logs a count
# hint: `rows` holds a count
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append({"rule": rule["name"], "reason": rule["reason"], "rows": bad.sum()})
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned[~bad]
    return cleaned, log


# %% wrong: returns the frame alone
# hint: The result is the frame alone
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append(
            {"rule": rule["name"], "reason": rule["reason"], "rows": list(values[bad].index)}
        )
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned[~bad]
    return cleaned


# %% wrong: returns inside the loop
# hint: Only the first rule is applied
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append(
            {"rule": rule["name"], "reason": rule["reason"], "rows": list(values[bad].index)}
        )
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned[~bad]
        return cleaned, log


# %% wrong: names a key after the rule's own
# hint: Each rule gets a dict with its name, its reason and a
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append(
            {"name": rule["name"], "reason": rule["reason"], "rows": list(values[bad].index)}
        )
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned[~bad]
    return cleaned, log


# %% wrong: misspells a key
# hint: The key 'row' should be spelt 'rows'.
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append({"rule": rule["name"], "reason": rule["reason"], "row": list(values[bad].index)})
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned = cleaned[~bad]
    return cleaned, log


# %% wrong: throws the dropped frame away
# hint: The dropped rows are still there
def remove_errors(frame, rules):
    cleaned, log = frame.copy(), []
    for rule in rules:
        values = cleaned[rule["column"]]
        bad = (values < rule["low"]) | (values > rule["high"])
        log.append(
            {"rule": rule["name"], "reason": rule["reason"], "rows": list(values[bad].index)}
        )
        if rule["action"] == "blank":
            cleaned.loc[bad, rule["column"]] = np.nan
        else:
            cleaned.drop(values[bad].index)
    return cleaned, log
