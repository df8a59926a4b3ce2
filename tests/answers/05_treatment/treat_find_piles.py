"""Exercise 1: find_piles."""


# %% right: a loop over the counts
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% right: NumPy
def find_piles(values, times=5):
    distinct, sizes = np.unique(values.dropna(), return_counts=True)
    if len(distinct) < 2:
        return []
    steps = np.arange(len(sizes))
    usual = [np.median(sizes[(abs(steps - i) <= 3) & (steps != i)]) for i in steps]
    return list(distinct[sizes >= times * np.array(usual)])


# %% wrong: returns the counts
# hint: the pile's count
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i in range(len(sizes)):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(sizes[i])
    return found


# %% wrong: returns the positions
# hint: the pile's position
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i in range(len(sizes)):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(i)
    return found


# %% wrong: neighbours in order of count
# hint: The pile at the top is missed
def find_piles(values, times=5):
    counts = values.value_counts()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: the most common value
# hint: the most common value
def find_piles(values, times=5):
    return values.mode().tolist()


# %% wrong: a slice that starts below zero
# hint: A pile at the low end is missed
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[i - 3 : i + 4]
        near = near[:3] + near[4:]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: loses the neighbours below
# hint: judged without the two below it
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[i - 3 : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: the mean of the neighbours
# hint: 999 hides 998
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.mean(near):
            found.append(value)
    return found


# %% wrong: ignores times
# hint: Use the argument
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= 5 * np.median(near):
            found.append(value)
    return found


# %% wrong: four neighbours a side
# hint: Four neighbours on each side
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 4, 0) : i] + sizes[i + 1 : i + 5]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: strictly above the limit
# hint: exactly `times` times
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] > times * np.median(near):
            found.append(value)
    return found


# %% wrong: counts the gaps
# hint: The gaps are counted
def find_piles(values, times=5):
    counts = values.value_counts(dropna=False).sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: two neighbours above
# hint: Only two neighbours above
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i] + sizes[i + 1 : i + 3]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: two neighbours below
# hint: 16 is listed
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 2, 0) : i] + sizes[i + 1 : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: two neighbours a side
# hint: Only two neighbours on each side
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 2, 0) : i] + sizes[i + 1 : i + 3]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: the value among its own neighbours
# hint: Leave the value's own count out of that median
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i + 4]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found


# %% wrong: the value itself, and two above
# hint: 5 is missed
def find_piles(values, times=5):
    counts = values.value_counts().sort_index()
    sizes, found = counts.tolist(), []
    for i, value in enumerate(counts.index):
        near = sizes[max(i - 3, 0) : i + 3]
        if near and sizes[i] >= times * np.median(near):
            found.append(value)
    return found
