"""Exercise 2: worst_column."""


# %% right: distance from the middle of the box
def worst_column(history, new, columns):
    scores = {}
    for name in columns:
        low, high = np.nanpercentile(history[name], [25, 75])
        if high > low:
            scores[name] = (new[name] - (low + high) / 2).abs() / (high - low) - 0.5
    table = pd.DataFrame(scores).dropna(how="all")
    result = pd.DataFrame({"score": table.max(axis=1), "reason": table.idxmax(axis=1)})
    return result.reindex(new.index)


# %% right: a running best, column by column
def worst_column(history, new, columns):
    score, reason = np.full(len(new), np.nan), np.full(len(new), None)
    for name in columns:
        low, high = history[name].quantile([0.25, 0.75])
        if low == high:
            continue
        values = new[name].to_numpy()
        distance = np.maximum(low - values, values - high) / (high - low)
        better = distance > np.nan_to_num(score, nan=-np.inf)
        score[better], reason[better] = distance[better], name
    return pd.DataFrame({"score": score, "reason": reason}, index=new.index)


# %% right: row by row, with None for missing
def worst_column(history, new, columns):
    boxes = {name: np.nanpercentile(history[name], [25, 75]) for name in columns}
    worst = []
    for row in new.to_dict("records"):
        scores = [
            (max(low - row[name], row[name] - high) / (high - low), name)
            for name, (low, high) in boxes.items()
            if high > low and pd.notna(row[name])
        ]
        worst.append(max(scores, default=(None, None)))
    return pd.DataFrame(worst, index=new.index, columns=["score", "reason"])


# %% wrong: measures from the median
# hint: not from the median
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = (new[columns] - history[columns].median()).abs() / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: looks at the upper tail only
# hint: The low age is missed
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = (new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: takes the quartiles from the new rows
# hint: The quartiles come from the new rows
def worst_column(history, new, columns):
    q1, q3 = new[columns].quantile(0.25), new[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: divides by an IQR of 0
# hint: A column is divided by an IQR of 0. Skip it
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: lets one gap spoil the score
# hint: A row of `new` with a gap in one column gets no score
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1, skipna=False)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: gives a reason for a blank row
# hint: A row with nothing to judge is given a reason
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: judges every numeric column
# hint: A reason names a column that is not in `columns`
def worst_column(history, new, columns):
    columns = history.select_dtypes("number").columns
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: clips the score at 0
# hint: Scores stop at 0. Inside the box they are negative
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    distances = np.maximum(q1 - new[columns], new[columns] - q3) / (q3 - q1)
    distances = distances.loc[:, q3 > q1]
    score = distances.max(axis=1).clip(lower=0)
    reason = distances.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: puts the reason first
# hint: Put `score` first
def worst_column(history, new, columns):
    boxes = {name: np.nanpercentile(history[name], [25, 75]) for name in columns}
    worst = []
    for row in new.to_dict("records"):
        scores = [
            (max(low - row[name], row[name] - high) / (high - low), name)
            for name, (low, high) in boxes.items()
            if high > low and pd.notna(row[name])
        ]
        worst.append(max(scores, default=(None, None)))
    return pd.DataFrame(worst, index=new.index, columns=["score", "reason"])[["reason", "score"]]


# %% wrong: uses the built-in max on two Series
# hint: Python's `max` and `min` compare single values
def worst_column(history, new, columns):
    scores = pd.DataFrame(index=new.index)
    for col in columns:
        q1 = history[col].quantile(0.25)
        q3 = history[col].quantile(0.75)
        iqr = q3 - q1
        if iqr == 0:
            continue
        scores[col] = max(q1 - new[col], new[col] - q3) / iqr
    score = scores.max(axis=1)
    reason = scores.fillna(-np.inf).idxmax(axis=1).where(score.notna())
    return pd.DataFrame({"score": score, "reason": reason})


# %% wrong: takes the absolute score
# hint: The score has lost its sign
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    iqr = q3 - q1
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.abs().max(axis=1)
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: takes the maximum down the rows
# hint: The columns' names have become rows
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    iqr = q3 - q1
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.max()
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: sums the columns
# hint: The columns' scores are added
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    iqr = q3 - q1
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.sum(axis=1)
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: drops history rows with gaps
# hint: A history row with one gap is dropped from every column
def worst_column(history, new, columns):
    q1, q3 = history[columns].dropna().quantile(0.25), history[columns].dropna().quantile(0.75)
    iqr = q3 - q1
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.max(axis=1)
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: puts 1 for an IQR of 0
# hint: A column with an IQR of 0 is still judged, with some other divisor
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    iqr = (q3 - q1).replace(0, 1)
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.max(axis=1)
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: takes quartiles of every column
# hint: A column of text reaches the arithmetic
def worst_column(history, new, columns):
    q1, q3 = history.quantile(0.25), history.quantile(0.75)
    iqr = q3 - q1
    used = [name for name in columns if iqr[name] > 0]
    table = pd.DataFrame(index=new.index)
    for name in used:
        x = new[name]
        table[name] = np.maximum(q1[name] - x, x - q3[name]) / iqr[name]
    score = table.max(axis=1)
    reason = table.dropna(how="all").idxmax(axis=1)
    return pd.DataFrame({"score": score, "reason": reason.reindex(new.index)})


# %% wrong: drops every new row with a gap
# hint: A row of `new` with a gap in one column gets no score
def worst_column(history, new, columns):
    q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
    iqr = q3 - q1
    use = [c for c in columns if iqr[c] > 0]
    table = np.maximum(q1[use] - new[use], new[use] - q3[use]) / iqr[use]
    table = table.dropna()
    result = pd.DataFrame({"score": table.max(axis=1), "reason": table.idxmax(axis=1)})
    return result.reindex(new.index)


# %% wrong: takes percentiles of a history with gaps
# hint: A gap in a column of `history` leaves a new row with no score
def worst_column(history, new, columns):
    scores = pd.DataFrame(index=new.index)
    for col in columns:
        q1, q3 = np.percentile(history[col], [25, 75])
        if q3 == q1:
            continue
        scores[col] = np.maximum(q1 - new[col], new[col] - q3) / (q3 - q1)
    scores = scores.dropna(how="all")
    return pd.DataFrame({"score": scores.max(axis=1), "reason": scores.idxmax(axis=1)}).reindex(
        new.index
    )
