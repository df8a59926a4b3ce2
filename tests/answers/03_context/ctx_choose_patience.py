"""Exercise 7: choose_patience."""


# %% right: tries each wait in turn
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% right: replays the alarm day by day
def choose_patience(healthy, limit, allowed=0):
    for days in range(1, len(healthy) + 2):
        warm = cold = rings = 0
        for gap in healthy:
            warm = warm + 1 if gap > limit else 0
            cold = cold + 1 if gap < -limit else 0
            rings += days in (warm, cold)
        if rings <= allowed:
            return days


# %% wrong: waits only as long as the longest run
# hint: still rings
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length > days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: one tail only
# hint: both tails
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in [healthy > limit]:
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: joins warm and cold runs
# hint: are two runs
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in [healthy.abs() > limit]:
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: counts a gap on the limit
# hint: exactly on the limit
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in (healthy >= limit, healthy <= -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: ignores the allowance
# hint: Use `allowed`
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > 0:
        days += 1
    return days


# %% wrong: drops missing days
# hint: joins runs that are apart
def choose_patience(healthy, limit, allowed=0):
    healthy = healthy.dropna()
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days
