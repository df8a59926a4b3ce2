"""Exercise 7: unconfirmed."""


# %% right: the strongest neighbour
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed]


# %% right: row by row
def unconfirmed(readings, station, high):
    doubted = [
        label
        for label, row in readings[readings[station] > high].iterrows()
        if not any(2 * value >= row[station] for value in row.drop(station))
    ]
    return readings.loc[doubted]


# %% wrong: wants every neighbour to confirm
# hint: Any one neighbour can confirm
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).min(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: lets the station confirm itself
# hint: No row is returned
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.max(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: forgets the fence
# hint: Only readings above `high`
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[~confirmed]


# %% wrong: wants more than half
# hint: includes exactly half
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) > own / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: doubts a reading on the fence
# hint: A reading equal to `high` is returned
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[(own >= high) & ~confirmed]


# %% wrong: takes silence for confirmation
# hint: Every comparison with NaN is False
def unconfirmed(readings, station, high):
    own = readings[station]
    alone = readings.drop(columns=station).max(axis=1) < own / 2
    return readings[(own > high) & alone]


# %% wrong: returns the station's column alone
# hint: Return the whole rows
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed][station]


# %% wrong: averages the neighbours
# hint: The neighbours are averaged
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).mean(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: halves the fence
# hint: Compare the neighbours with half of the station's reading, not half of
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= high / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: wants a neighbour above the fence
# hint: A neighbour need not pass `high`
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) > high
    return readings[(own > high) & ~confirmed]


# %% wrong: returns the confirmed rows
# hint: These rows are the confirmed ones
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[(own > high) & confirmed]


# %% wrong: returns the mask
# hint: This is the mask
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return (own > high) & ~confirmed


# %% wrong: drops a row, not a column
# hint: `drop` did not find that label
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(station).max(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed]


# %% wrong: resets the index
# hint: The values are right, but their index is not the one that
def unconfirmed(readings, station, high):
    own = readings[station]
    confirmed = readings.drop(columns=station).max(axis=1) >= own / 2
    return readings[(own > high) & ~confirmed].reset_index(drop=True)
