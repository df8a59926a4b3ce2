"""Exercise 4: past_baseline."""


# %% right: a mask for each time
def past_baseline(values, hours, min_readings=1):
    medians = []
    for now in values.index:
        inside = (values.index >= now - pd.Timedelta(hours=hours)) & (values.index < now)
        window = values[inside].dropna()
        medians.append(window.median() if len(window) >= min_readings else np.nan)
    return pd.Series(medians, index=values.index)


# %% right: a closed window without its last reading
def past_baseline(values, hours, min_readings=1):
    def earlier_median(window):
        earlier = window.iloc[:-1]
        return earlier.median() if earlier.count() >= min_readings else np.nan

    windows = values.rolling(pd.Timedelta(hours=hours), closed="both", min_periods=0)
    return windows.apply(earlier_median)


# %% wrong: the present point in its own baseline
# hint: in its own baseline
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", min_periods=min_readings).median()


# %% wrong: a centred window
# hint: looks into the future
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", center=True, min_periods=min_readings).median()


# %% wrong: a mean
# hint: one spike drags a mean
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="left", min_periods=min_readings).mean()


# %% wrong: a window of rows
# hint: Count hours, not rows
def past_baseline(values, hours, min_readings=1):
    return values.rolling(hours, closed="left", min_periods=min_readings).median()


# %% wrong: shifts a stale baseline across a gap
# hint: shift(1) count rows
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", min_periods=min_readings).median().shift(1)


# %% wrong: ignores min_readings
# hint: below min_readings
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="left").median()


# %% wrong: drops the rows with missing readings
# hint: keep their rows
def past_baseline(values, hours, min_readings=1):
    values = values.dropna()
    return values.rolling(f"{hours}h", closed="left", min_periods=min_readings).median()
