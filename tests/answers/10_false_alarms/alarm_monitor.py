"""Exercise 6: a monitor of your own."""


# %% right: the gap, against the hours on either side
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - (gap.shift(1) + gap.shift(-1)) / 2).abs()

    return score(batch) > score(history).quantile(0.99)


# %% right: a regression, with conformal p-values
def monitor(history, batch):
    def witnesses(readings):
        around = [readings.shift(1), readings.shift(-1), readings[["EWR", "LGA"]]]
        return pd.concat(around, axis=1).ffill().bfill().to_numpy()

    train, calibration = history.iloc[:1000], history.iloc[1000:]
    model = LinearRegression().fit(witnesses(train), train["JFK"])
    known, scores = (
        np.abs(table["JFK"].to_numpy() - model.predict(witnesses(table)))
        for table in (calibration, batch)
    )
    return (1 + (known >= scores[:, None]).sum(axis=1)) / (1 + len(known)) <= 0.01


# %% wrong: the level
# hint: Over 2.5% of the recorded hours are flagged
def monitor(history, batch):
    def score(readings):
        return (readings["JFK"] - history["JFK"].median()).abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: the change alone
# hint: Under 80% of the glitches are caught
def monitor(history, batch):
    def score(readings):
        return readings["JFK"].diff().abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: the gap alone
# hint: Over 2.5% of the recorded hours are flagged
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return gap.abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: the change of the gap
# hint: Under 80% of the glitches are caught
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return gap.diff().abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: high glitches only
# hint: Under 80% of the glitches are caught
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return gap - gap.rolling(5, center=True, min_periods=1).median()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: a cut from the batch
# hint: Under 80% of the glitches are caught
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(batch).quantile(0.99)


# %% wrong: a fixed cut
# hint: Under 80% of the glitches are caught
# hint: In other months and units, under 70% of the glitches are caught
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > 3


# %% wrong: a cut at five per cent
# hint: Over 2.5% of the recorded hours are flagged
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history).quantile(0.95)


# %% wrong: returns scores
# hint: The result holds values other than True and False
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch)


# %% wrong: drops the first hour
# hint: Tries April, July and October, as recorded and with glitches
def monitor(history, batch):
    def score(readings):
        gap = readings["JFK"] - readings[["EWR", "LGA"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch).iloc[1:] > score(history).quantile(0.99)


# %% wrong: flags nothing
# hint: Under 80% of the glitches are caught
def monitor(history, batch):
    return np.zeros(len(batch), dtype=bool)


# %% wrong: flags everything
# hint: Over 2.5% of the recorded hours are flagged
def monitor(history, batch):
    return np.ones(len(batch), dtype=bool)
