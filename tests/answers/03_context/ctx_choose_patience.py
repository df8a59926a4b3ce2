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
# hint: A run below `-limit` is not counted
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in [healthy > limit]:
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: joins warm and cold runs
# hint: A warm run and a cold run are joined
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
# hint: This wait allows no alarm at all
def choose_patience(healthy, limit, allowed=0):
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > 0:
        days += 1
    return days


# %% wrong: drops missing days
# hint: The missing day is skipped, which joins two runs
def choose_patience(healthy, limit, allowed=0):
    healthy = healthy.dropna()
    lengths = []
    for beyond in (healthy > limit, healthy < -limit):
        lengths += beyond.groupby((~beyond).cumsum()).sum().tolist()
    days = 1
    while sum(length >= days for length in lengths) > allowed:
        days += 1
    return days


# %% wrong: rings on every day past the wait
# hint: A long run rings on each day past the wait
def choose_patience(healthy, limit, allowed=0):
    side = (healthy > limit).astype(int) - (healthy < -limit).astype(int)
    runs = (side != side.shift()).cumsum()[side != 0].value_counts().tolist()
    days = 1
    while sum(max(0, run - days + 1) for run in runs) > allowed:
        days += 1
    return days


# %% wrong: adds the runs up
# hint: The two runs are added up
def choose_patience(healthy, limit, allowed=0):
    side = (healthy > limit).astype(int) - (healthy < -limit).astype(int)
    runs = (side != side.shift()).cumsum()[side != 0].value_counts().tolist()
    runs = [sum(runs)]
    days = 1
    while sum(run >= days for run in runs) > allowed:
        days += 1
    return days


# %% wrong: loses the last run
# hint: A run that lasts to the final day is not counted
def choose_patience(healthy, limit, allowed=0):
    side = (healthy > limit).astype(int) - (healthy < -limit).astype(int)
    side.iloc[-1] = 0
    runs = (side != side.shift()).cumsum()[side != 0].value_counts().tolist()
    days = 1
    while sum(run >= days for run in runs) > allowed:
        days += 1
    return days


# %% wrong: runs out of runs
# hint: The function fails when there are no more runs than `allowed`
def choose_patience(healthy, limit, allowed=0):
    side = (healthy > limit).astype(int) - (healthy < -limit).astype(int)
    runs = (side != side.shift()).cumsum()[side != 0].value_counts().tolist()
    return runs[allowed] + 1
