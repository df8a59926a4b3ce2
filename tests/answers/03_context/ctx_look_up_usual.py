"""Exercise 3: look_up_usual."""


# %% right: a joined table
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% right: row by row
def look_up_usual(train, new, segment, value, min_size=3):
    rows = []
    for name in new[segment]:
        known = train.loc[train[segment] == name, value].dropna()
        fallback = len(known) < min_size
        rows.append((np.nanmedian(train[value] if fallback else known), fallback))
    return pd.DataFrame(rows, index=new.index, columns=["usual", "fallback"])


# %% wrong: learns from train and new together
# hint: shaped their own baseline
def look_up_usual(train, new, segment, value, min_size=3):
    table = pd.concat([train, new]).groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: leaves unseen segments as NaN
# hint: An unseen segment needs
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: falls back on the new rows' median
# hint: overall training median
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(new[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: falls back on the median of the medians
# hint: median of the medians
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(table["median"].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: trusts tiny segments
# hint: at least min_size non-missing
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: counts rows with missing values
# hint: at least min_size non-missing
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "size"])
    table = table[table["size"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: merge loses the index
# hint: merge replaces the index
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.merge(table.reset_index(), on=segment, how="left")["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})
