"""Exercise 5: flag_new_rows."""


# %% right: a loop over the columns
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        inside = new[name].between(q1 - k * (q3 - q1), q3 + k * (q3 - q1))
        flagged |= ~inside & new[name].notna()
    return flagged


# %% right: numpy, by the distance beyond the box
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = np.nanpercentile(train[columns].to_numpy(float), [25, 75], axis=0)
    rows = new[columns].to_numpy(float)
    beyond = np.maximum(q1 - rows, rows - q3)
    return pd.Series((beyond > k * (q3 - q1)).any(axis=1), index=new.index)


# %% wrong: recomputes the fences on the new rows
# hint: not from the new rows
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = new[columns].quantile(0.25), new[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1)


# %% wrong: learns from training and new rows together
# hint: The new rows have shaped the fences
def flag_new_rows(train, new, columns, k=1.5):
    train = pd.concat([train, new])
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1)


# %% wrong: wants every column to be out
# hint: Only a row that is outside in every column is flagged
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).all(axis=1)


# %% wrong: fences the ids too
# hint: Every row is flagged
def flag_new_rows(train, new, columns, k=1.5):
    columns = train.select_dtypes("number").columns
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1)


# %% wrong: ignores k
# hint: The flags ignore `k`
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1)


# %% wrong: drops every training row with a gap
# hint: skip gaps column by column
def flag_new_rows(train, new, columns, k=1.5):
    train = train.dropna()
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1)


# %% wrong: loses the index
# hint: The values are right, but their index is not the one that
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    return ((new[columns] < low) | (new[columns] > high)).any(axis=1).reset_index(drop=True)


# %% wrong: stores the flags in the caller's table
# hint: The function changes one of the caller's tables
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
    new["flag"] = ((new[columns] < low) | (new[columns] > high)).any(axis=1)
    return new["flag"]


# %% wrong: flags values on a fence
# hint: Values on the fences are flagged
def flag_new_rows(train, new, columns, k=1.5):
    q1, q3 = train[columns].quantile(0.25), train[columns].quantile(0.75)
    reach = k * (q3 - q1)
    return ((new[columns] <= q1 - reach) | (new[columns] >= q3 + reach)).any(axis=1)


# %% wrong: overwrites the flags in the loop
# hint: Only the last column counts
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged = (new[name] < low) | (new[name] > high)
    return flagged


# %% wrong: returns inside the loop
# hint: Only the first column is judged
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= (new[name] < low) | (new[name] > high)
        return flagged


# %% wrong: flags the high tail only
# hint: Flag the low tail too
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= new[name] > high
    return flagged


# %% wrong: quotes the variable
# hint: In quotes, 'name' is a label
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train["name"].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= (new[name] < low) | (new[name] > high)
    return flagged


# %% wrong: flags missing values
# hint: A missing value causes a flag
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= ~new[name].between(low, high)
    return flagged


# %% wrong: lets NaN spoil the quartiles
# hint: With NaN in the training rows, nothing is flagged
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = np.percentile(train[name], [25, 75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= (new[name] < low) | (new[name] > high)
    return flagged


# %% wrong: returns the flagged rows
# hint: The result is a table
def flag_new_rows(train, new, columns, k=1.5):
    flagged = pd.Series(False, index=new.index)
    for name in columns:
        q1, q3 = train[name].quantile([0.25, 0.75])
        low, high = q1 - k * (q3 - q1), q3 + k * (q3 - q1)
        flagged |= (new[name] < low) | (new[name] > high)
    return new[flagged]
