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
# hint: cannot confirm itself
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
# hint: Compare with `high` strictly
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
