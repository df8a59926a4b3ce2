"""Exercise 3: peer_ratio."""


# %% right: a loop over the groups
def peer_ratio(history, new, column, by, min_peers):
    yardstick = pd.Series(history[column].median(), index=new.index, dtype=float)
    for group in new[by].dropna().unique():
        known = history.loc[history[by] == group, column].dropna()
        if len(known) >= min_peers:
            yardstick[new[by] == group] = np.median(known)
    return new[column] / yardstick


# %% right: a join
def peer_ratio(history, new, column, by, min_peers):
    peers = history.groupby(by)[column].agg(["median", "count"])
    joined = new.join(peers, on=by)
    yardstick = joined["median"].where(joined["count"] >= min_peers, history[column].median())
    return joined[column] / yardstick


# %% wrong: uses the mean
# hint: drag a mean
def peer_ratio(history, new, column, by, min_peers):
    peers = history.groupby(by)[column]
    medians = peers.mean()[peers.count() >= min_peers]
    yardstick = new[by].map(medians).fillna(history[column].mean())
    return new[column] / yardstick


# %% wrong: uses one median for everyone
# hint: Both rows are divided by the overall median
def peer_ratio(history, new, column, by, min_peers):
    return new[column] / history[column].median()


# %% wrong: takes the medians from the new rows
# hint: The medians come from the new rows
def peer_ratio(history, new, column, by, min_peers):
    peers = new.groupby(by)[column]
    medians = peers.median()[peers.count() >= min_peers]
    yardstick = new[by].map(medians).fillna(new[column].median())
    return new[column] / yardstick


# %% wrong: misaligns the medians with the rows
# hint: In the history, the median income is 50 for part time and
def peer_ratio(history, new, column, by, min_peers):
    return new[column] / history.groupby(by)[column].transform("median")


# %% wrong: has no fallback
# hint: Small and unseen groups get NaN. Use the overall median for them
def peer_ratio(history, new, column, by, min_peers):
    peers = history.groupby(by)[column]
    medians = peers.median()[peers.count() >= min_peers]
    yardstick = new[by].map(medians)
    return new[column] / yardstick


# %% wrong: counts the rows with gaps as peers
# hint: Missing values count as peers
def peer_ratio(history, new, column, by, min_peers):
    peers = history.groupby(by)[column]
    medians = peers.median()[peers.size() >= min_peers]
    yardstick = new[by].map(medians).fillna(history[column].median())
    return new[column] / yardstick


# %% wrong: wants more than min_peers
# hint: exactly `min_peers`
def peer_ratio(history, new, column, by, min_peers):
    peers = history.groupby(by)[column]
    medians = peers.median()[peers.count() > min_peers]
    yardstick = new[by].map(medians).fillna(history[column].median())
    return new[column] / yardstick


# %% wrong: falls back to the median of the group medians
# hint: The fallback is the median of the groups' medians
def peer_ratio(history, new, column, by, min_peers):
    groups = history.groupby(by)[column]
    medians = groups.median()[groups.count() >= min_peers]
    usual = new[by].map(medians).astype(float)
    usual = usual.fillna(groups.median().median())
    return new[column] / usual
