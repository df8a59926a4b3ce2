"""Exercise 5: peer_gaps."""


# %% right: numpy, one column at a time
def peer_gaps(readings):
    table = readings.to_numpy(dtype=float)
    peers = [np.nanmedian(np.delete(table, i, axis=1), axis=1) for i in range(table.shape[1])]
    return readings - np.column_stack(peers)


# %% right: row by row
def peer_gaps(readings):
    def gaps(row):
        return pd.Series({name: value - row.drop(name).median() for name, value in row.items()})

    return readings.apply(gaps, axis=1)


# %% wrong: the sensor among its own peers
# hint: among its own peers
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        others = readings
        gaps[name] = readings[name] - others.median(axis=1)
    return gaps


# %% wrong: the mean of the peers
# hint: Use the median of the peers
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        others = readings.loc[:, readings.columns != name]
        gaps[name] = readings[name] - others.mean(axis=1)
    return gaps


# %% wrong: one missing peer spoils the row
# hint: One missing peer spoils the whole row, as it does in `np.median`
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        others = readings.loc[:, readings.columns != name]
        gaps[name] = readings[name] - np.median(others, axis=1)
    return gaps


# %% wrong: overwrites the readings as it goes
# hint: Later sensors are compared with gaps that have replaced the readings
def peer_gaps(readings):
    gaps = readings
    for name in readings:
        others = readings.loc[:, readings.columns != name]
        gaps[name] = readings[name] - others.median(axis=1)
    return gaps


# %% wrong: no peers counts as no gap
# hint: A reading with no peers has a gap of 0. With nothing
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        others = readings.loc[:, readings.columns != name]
        gaps[name] = readings[name] - others.median(axis=1).fillna(readings[name])
    return gaps


# %% wrong: takes the peers' medians down the columns
# hint: Every gap is NaN, as when labels do not line up
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        gaps[name] = readings[name] - readings.drop(columns=name).median()
    return gaps


# %% wrong: returns the sizes of the gaps
# hint: Keep the sign
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        gaps[name] = readings[name] - readings.drop(columns=name).median(axis=1)
    return gaps.abs()


# %% wrong: returns the peers' medians
# hint: These are the peers' medians
def peer_gaps(readings):
    gaps = readings.copy()
    for name in readings:
        gaps[name] = readings.drop(columns=name).median(axis=1)
    return gaps
