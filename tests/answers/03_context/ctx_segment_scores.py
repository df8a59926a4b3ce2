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
# hint: The scores are in segment order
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
# hint: Dividing by a MAD of 0 gives infinity
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: ignores min_size
# hint: A segment below `min_size` is scored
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
# hint: One NaN spoils its whole segment, as it does in `np.median`
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - np.median(values)
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context)[value].transform(score)


# %% wrong: uses the first context column only
# hint: Only the first context column forms the segments
def segment_scores(frame, context, value, min_size=5):
    def score(values):
        residual = values - values.median()
        mad = residual.abs().median()
        if values.count() < min_size or mad == 0:
            return values * np.nan
        return 0.6745 * residual / mad

    return frame.groupby(context[0])[value].transform(score)


# %% wrong: loses the index
# hint: The result does not have the index of `frame`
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


# %% wrong: one MAD for all the segments
# hint: The segments share one MAD. Each needs its own
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().median()
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: centres on the mean
# hint: The centre is the segment's mean
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("mean")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: divides by the standard deviation
# hint: The divisor is the standard deviation
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / segments.transform("std")).where(trusted)


# %% wrong: plain z-scores
# hint: These are plain z-scores
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("mean")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return ((frame[value] - median) / segments.transform("std")).where(trusted)


# %% wrong: leaves out the brackets
# hint: Put the subtraction in brackets
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * frame[value] - median / mad).where(trusted)


# %% wrong: wants more than min_size
# hint: Every score is NaN. Each segment has exactly `min_size` values, which is
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") > min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: fixes min_size at five
# hint: With `min_size=3`, segments of three values get NaN. Use the argument, and
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= 5) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: uses the last context column only
# hint: Only the last context column forms the segments
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context[-1:]]
    segments = frame[value].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: quotes the argument
# hint: In quotes, 'value' is a label
def segment_scores(frame, context, value, min_size=5):
    keys = [frame[name] for name in context]
    segments = frame["value"].groupby(keys)
    median = segments.transform("median")
    mad = (frame[value] - median).abs().groupby(keys).transform("median")
    trusted = (segments.transform("count") >= min_size) & (mad > 0)
    return (0.6745 * (frame[value] - median) / mad).where(trusted)


# %% wrong: quotes the value argument as a literal column name
# hint: In quotes, 'value' is a label
def segment_scores(frame, context, value, min_size=5):
    groups = frame.groupby(context)["value"]
    median = groups.transform("median")
    mad = groups.transform(lambda s: (s - s.median()).abs().median())
    n = groups.transform("count")
    z = 0.6745 * (frame["value"] - median) / mad
    z[n < min_size] = np.nan
    z[mad == 0] = np.nan
    return z
