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
# hint: still be running at the last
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
# hint: at least min_length
def find_episodes(flags, min_length=1):
    episodes, start = [], None
    for position, flagged in enumerate([*flags, False]):
        if flagged and start is None:
            start = position
        elif not flagged and start is not None:
            episodes.append((flags.index[start], flags.index[position - 1], position - start))
            start = None
    return episodes
