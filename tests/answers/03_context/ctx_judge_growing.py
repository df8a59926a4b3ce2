"""Exercise 5: judge_growing."""


# %% right: a table, and look-ups by slot
def judge_growing(values, slots, window):
    table = pd.DataFrame({"value": values, "slot": slots})
    table["cycle"] = table["slot"].map(table.groupby("slot")["value"].median())
    table["level"] = table.eval("value / cycle").rolling(window, center=True).median()
    table["expected"] = table["cycle"] * table["level"]
    table["miss"] = (table["value"] - table["expected"]) / table["expected"]
    spread = table["miss"].abs().groupby(table["slot"]).median()
    table["score"] = 0.6745 * table["miss"] / table["slot"].map(spread)
    return table[["expected", "score"]]


# %% right: one slot at a time
def judge_growing(values, slots, window):
    def by_slot(numbers):
        medians = pd.Series(np.nan, index=numbers.index)
        for slot in slots.unique():
            medians[slots == slot] = np.nanmedian(numbers[slots == slot])
        return medians

    cycle = by_slot(values)
    expected = values.div(cycle).rolling(window, center=True, min_periods=1).median().mul(cycle)
    miss = values / expected - 1
    return pd.DataFrame({"expected": expected, "score": 0.6745 * miss / by_slot(miss.abs())})


# %% wrong: subtracts, as the lesson does
# hint: The cycle is subtracted, as in the lesson
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values - cycle).rolling(window, center=True).median()
    expected = cycle + level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a window that ends at the row
# hint: The window ends at each row
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a level from the past
# hint: The level comes from the past only
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, closed="left").median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a rolling mean
# hint: The level is a rolling mean, which one odd value drags
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).mean()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the slots' means
# hint: The cycle is each slot's mean
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("mean")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the level of the raw values
# hint: The level is taken from the raw values
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = values.rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: adds the level
# hint: The level is added to the cycle
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle + level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the level alone
# hint: This is the level alone
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the cycle alone
# hint: This is the cycle alone
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a miss in counts
# hint: The miss is a difference
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values - expected
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: no minus one
# hint: A value equal to the expected one must miss by 0
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: one spread for all slots
# hint: The slots share one spread
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().median()
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the mean miss
# hint: The spread is the mean size of the misses
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("mean")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: no factor
# hint: The factor 0.6745 is missing
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: no sign
# hint: Keep the sign: a low value has a negative score
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss.abs() / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a share of the value
# hint: The miss is a share of the value
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = 1 - expected / values
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a fixed window
# hint: The window is always five days
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling("5D", center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the scores alone
# hint: The result is one Series
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return score


# %% wrong: drops a missing value
# hint: The row with a missing value is dropped
def judge_growing(values, slots, window):
    values = values.dropna()
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a missing value scores 0
# hint: A missing value scores 0
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = (0.6745 * miss / mad).fillna(0)
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a window in rows
# hint: The window counts nine rows
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(int(window[:-1]), center=True, min_periods=1).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: a window in rows, which must be full
# hint: The rows near each end get no level
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(int(window[:-1]), center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the modified z-score of the misses
# hint: Each slot's median miss is subtracted
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    centred = miss - miss.groupby(slots).transform("median")
    mad = centred.abs().groupby(slots).transform("median")
    score = 0.6745 * centred / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: the MAD about the median miss
# hint: The spread is measured from the slot's median miss
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    centred = miss - miss.groupby(slots).transform("median")
    mad = centred.abs().groupby(slots).transform("median")
    score = 0.6745 * miss / mad
    return pd.DataFrame({"expected": expected, "score": score})


# %% wrong: centres the miss but not its spread
# hint: subtracted before the division
def judge_growing(values, slots, window):
    cycle = values.groupby(slots).transform("median")
    level = (values / cycle).rolling(window, center=True).median()
    expected = cycle * level
    miss = values / expected - 1
    centred = miss - miss.groupby(slots).transform("median")
    mad = miss.abs().groupby(slots).transform("median")
    score = 0.6745 * centred / mad
    return pd.DataFrame({"expected": expected, "score": score})
