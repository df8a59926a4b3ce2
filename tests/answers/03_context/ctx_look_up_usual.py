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
# hint: An unseen segment is left as NaN. Fill in the overall training
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: falls back on the new rows' median
# hint: The fallback is the median of `new`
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
# hint: A segment below `min_size` keeps its own median
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: counts rows with missing values
# hint: A segment with `min_size` rows but fewer values keeps its own median
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "size"])
    table = table[table["size"] >= min_size]
    found = new.join(table, on=segment)["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: merge loses the index
# hint: The index of `new` is lost, as it is by `merge` or
def look_up_usual(train, new, segment, value, min_size=3):
    table = train.groupby(segment)[value].agg(["median", "count"])
    table = table[table["count"] >= min_size]
    found = new.merge(table.reset_index(), on=segment, how="left")["median"]
    usual = found.fillna(train[value].median())
    return pd.DataFrame({"usual": usual, "fallback": found.isna()})


# %% wrong: takes the segments' means
# hint: These are the segments' means
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.mean()[segments.count() >= min_size]
    usual = new[segment].map(medians)
    fallback = usual.isna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fallback": fallback})


# %% wrong: wants more than min_size
# hint: Both shops fall back, although training has exactly `min_size` values for each,
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.median()[segments.count() > min_size]
    usual = new[segment].map(medians)
    fallback = usual.isna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fallback": fallback})


# %% wrong: turns the mark round
# hint: Known segments are marked as fallbacks
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.median()[segments.count() >= min_size]
    usual = new[segment].map(medians)
    fallback = usual.notna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fallback": fallback})


# %% wrong: fills before it marks
# hint: The unseen segment gets the overall median, but `fallback` does not say
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.median()[segments.count() >= min_size]
    usual = new[segment].map(medians)
    fallback = usual.fillna(0).isna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fallback": fallback})


# %% wrong: fails on an unseen segment
# hint: The look-up fails for a segment that training never saw
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.median()[segments.count() >= min_size]
    usual = new[segment].map(lambda name: medians[name])
    fallback = usual.isna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fallback": fallback})


# %% wrong: misspells a column
# hint: The column 'fall_back' should be spelt 'fallback'.
def look_up_usual(train, new, segment, value, min_size=3):
    segments = train.groupby(segment)[value]
    medians = segments.median()[segments.count() >= min_size]
    usual = new[segment].map(medians)
    fallback = usual.isna()
    return pd.DataFrame({"usual": usual.fillna(train[value].median()), "fall_back": fallback})
