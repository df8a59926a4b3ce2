"""Exercise 6: find_episodes."""


# %% right: a loop that remembers the start
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate([*flags, False]):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            if position - start >= min_length:
                episodes.append((flags.index[start], flags.index[position - 1], position - start))
            start = None
    return episodes


# %% right: edges from numpy differences
def find_episodes(flags, min_length=1):
    edges = np.flatnonzero(np.diff(np.r_[0, flags.to_numpy(dtype=int), 0])).reshape(-1, 2)
    labels = flags.index.to_numpy()
    return [(labels[a], labels[b - 1], b - a) for a, b in edges if b - a >= min_length]


# %% wrong: positions for labels
# hint: not positions
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate([*flags, False]):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            if position - start >= min_length:
                episodes.append((start, position - 1, position - start))
            start = None
    return episodes


# %% wrong: ends one row late
# hint: not on the row after it
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate([*flags, False]):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            if position - start >= min_length:
                episodes.append((flags.index[start], flags.index[position], position - start))
            start = None
    return episodes


# %% wrong: forgets an episode that is still running
# hint: An episode that is still running at the last row is lost
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate(flags):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            if position - start >= min_length:
                episodes.append((flags.index[start], flags.index[position - 1], position - start))
            start = None
    return episodes


# %% wrong: ignores min_length
# hint: A run shorter than `min_length` is reported
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate([*flags, False]):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            episodes.append((flags.index[start], flags.index[position - 1], position - start))
            start = None
    return episodes


# %% wrong: reports the quiet runs too
# hint: Runs of False are reported too
def find_episodes(flags, min_length=1):
    runs = [run for _, run in flags.groupby((flags != flags.shift()).cumsum())]
    return [(run.index[0], run.index[-1], len(run)) for run in runs if len(run) >= min_length]


# %% wrong: wants more than min_length
# hint: The episode of one row is missing
def find_episodes(flags, min_length=1):
    runs = [run for _, run in flags.groupby((flags != flags.shift()).cumsum()) if run.iloc[0]]
    return [(run.index[0], run.index[-1], len(run)) for run in runs if len(run) > min_length]


# %% wrong: subtracts labels for a length
# hint: Labels need not be numbers, so count the rows to find a
def find_episodes(flags, min_length=1):
    runs = [run for _, run in flags.groupby((flags != flags.shift()).cumsum()) if run.iloc[0]]
    return [
        (run.index[0], run.index[-1], run.index[-1] - run.index[0])
        for run in runs
        if len(run) >= min_length
    ]


# %% wrong: takes a position for a label
# hint: There is no label 0. To pick from a Series by position,
def find_episodes(flags, min_length=1):
    runs = [run for _, run in flags.groupby((flags != flags.shift()).cumsum()) if run[0]]
    return [(run.index[0], run.index[-1], len(run)) for run in runs if len(run) >= min_length]
