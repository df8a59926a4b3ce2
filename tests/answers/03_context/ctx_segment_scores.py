"""Exercise 2: segment_scores."""


# %% right: one function applied to each segment
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% right: a loop with scipy's scaled MAD
def segment_scores(frame, context, value, min_size=5):
    scores = pd.Series(np.nan, index=frame.index)
    for _, rows in frame.groupby(context):
        values = rows[value].dropna()
        if len(values) >= min_size:
            spread = stats.median_abs_deviation(values, scale="normal")
            if spread > 0:
                scores.loc[values.index] = (values - np.median(values)) / spread
    return scores


# %% wrong: global limits for every segment
# hint: These are global scores
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return score(frame[value])


# %% wrong: scores left in segment order
# hint: misaligned with the rows
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    parts = [score(values) for _, values in frame.groupby(context)[value]]
    return pd.Series(np.concatenate(parts), index=frame.index)


# %% wrong: mean absolute deviation
# hint: not their mean
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().mean()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: no 0.6745
# hint: 0.6745 is missing
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: 0.6745 on top of a scaled MAD
# hint: applied twice
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median() / 0.6745
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: divides by zero spread
# hint: Dividing by zero spread
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: ignores min_size
# hint: below min_size
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: counts missing values towards the size
# hint: not its rows
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if len(values) < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: one NaN spoils its segment
# hint: np.median does not skip NaN
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - np.median(values)
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: uses the first context column only
# hint: every context column
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context[0])[value].transform(score)


# %% wrong: loses the index
# hint: keep the index
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score).reset_index(drop=True)


# %% wrong: adds a column to the caller's frame
# hint: caller's frame
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    frame["score"] = frame.groupby(context)[value].transform(score)
    return frame["score"]


# %% wrong: prints the scores
# hint: printing is not returning
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    print(frame.groupby(context)[value].transform(score))
