"""Exercise 4: repair_and_fill."""


# %% right: blank, then fillna
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = blank(train).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% right: plain Python
def repair_and_fill(train, new, low, high):
    valid = [x for x in train if low <= x <= high]
    rows = [(x, False) if low <= x <= high else (sum(valid) / len(valid), True) for x in new]
    return pd.DataFrame(rows, index=new.index, columns=["value", "filled"])


# %% wrong: learns the fill before removing errors
# hint: has dragged the mean
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = train.mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: caps the errors
# hint: capped error still drags
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = train.clip(low, high).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: learns the fill from the new rows
# hint: The fill is learned from `new`
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = blank(new).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: learns the fill from train and new
# hint: The new rows have shaped the fill
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = blank(pd.concat([train, new])).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: one tail only
# hint: An error below `low` drags the mean
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask(values > high)

    fill = blank(train).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: leaves errors in the new rows
# hint: An error in `new` is left in place
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values < low) | (values > high))

    fill = blank(train).mean()
    repaired = new
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: rejects values on a limit
# hint: Values on a limit count as errors
def repair_and_fill(train, new, low, high):
    def blank(values):
        return values.mask((values <= low) | (values >= high))

    fill = blank(train).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: blanks the caller's Series
# hint: The function changes one of the caller's Series
def repair_and_fill(train, new, low, high):
    def blank(values):
        values[(values < low) | (values > high)] = np.nan
        return values

    fill = blank(train).mean()
    repaired = blank(new)
    return pd.DataFrame({"value": repaired.fillna(fill), "filled": repaired.isna()})


# %% wrong: fills with the median
# hint: The fill is the median
def repair_and_fill(train, new, low, high):
    fill = train[train.between(low, high)].median()
    filled = ~new.between(low, high)
    return pd.DataFrame({"value": new.mask(filled, fill), "filled": filled})


# %% wrong: overlooks the gaps
# hint: The gap is neither filled nor marked
def repair_and_fill(train, new, low, high):
    fill = train[train.between(low, high)].mean()
    filled = (new < low) | (new > high)
    return pd.DataFrame({"value": new.mask(filled, fill), "filled": filled})


# %% wrong: marks only the gaps
# hint: The error is replaced, but `filled` does not say so
def repair_and_fill(train, new, low, high):
    fill = train[train.between(low, high)].mean()
    filled = ~new.between(low, high)
    return pd.DataFrame({"value": new.mask(filled, fill), "filled": new.isna()})


# %% wrong: uses where for mask, replacing the valid values
# hint: The valid value is replaced, and the gap stays
def repair_and_fill(train, new, low, high):
    mean = train[(train >= low) & (train <= high)].mean()
    filled = new.isna() | (new < low) | (new > high)
    return pd.DataFrame({"value": new.where(filled, mean), "filled": filled})
