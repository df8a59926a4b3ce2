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
# hint: The window counts rows, as `rolling(3)` does
def past_baseline(values, hours, min_readings=1):
    return values.rolling(hours, closed="left", min_periods=min_readings).median()


# %% wrong: shifts a stale baseline across a gap
# hint: An old baseline is carried across the gap
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", min_periods=min_readings).median().shift(1)


# %% wrong: ignores min_readings
# hint: A baseline rests on fewer than `min_readings` readings
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="left").median()


# %% wrong: drops the rows with missing readings
# hint: A row whose reading is missing is dropped
def past_baseline(values, hours, min_readings=1):
    values = values.dropna()
    return values.rolling(f"{hours}h", closed="left", min_periods=min_readings).median()


# %% wrong: closes both ends
# hint: The window includes both its ends
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="both", min_periods=min_readings).median()


# %% wrong: closes neither end
# hint: The window leaves out both its ends
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="neither", min_periods=min_readings).median()


# %% wrong: shifts old readings across a gap
# hint: An old reading is carried across the gap
def past_baseline(values, hours, min_readings=1):
    return values.shift(1).rolling(f"{hours}h", min_periods=min_readings).median()


# %% wrong: forgets the f of the f-string
# hint: pandas cannot read this window
def past_baseline(values, hours, min_readings=1):
    return values.rolling("{hours}h", closed="left", min_periods=min_readings).median()


# %% wrong: fixes the window
# hint: The window is always three hours
def past_baseline(values, hours, min_readings=1):
    return values.rolling("3h", closed="left", min_periods=min_readings).median()


# %% wrong: demands a full window
# hint: A full window is demanded
def past_baseline(values, hours, min_readings=1):
    return values.rolling(f"{hours}h", closed="left", min_periods=hours).median()
