"""Exercise 6: a monitor of your own."""


# %% right: the odd one of three, as a modified z-score
def monitor(history, batch):
    local = batch.sub(batch.mean(axis=1), axis=0)
    level = batch - local.rolling(25, center=True, min_periods=1).median()
    off = level.sub(level.median(axis=1), axis=0).abs()
    typical = off.max(axis=1).rolling(49, center=True, min_periods=1).median()
    return off["main"] > 3 * typical


# %% right: conformal p-values, from a history that is cleaned first
def monitor(history, batch):
    def score(readings):
        scores = []
        for witness in ["east", "west"]:
            change = (readings["main"] - readings[witness]).diff()
            # A glitch goes out and comes back, and the hours beside it do only one of the two.
            spike = np.minimum(change.abs(), change.shift(-1).abs())
            spike = spike.where(change * change.shift(-1) < 0, 0)
            scores.append(spike / change.abs().rolling(97, center=True, min_periods=1).median())
        return np.minimum(*scores).to_numpy()

    known = score(history)
    known = known[known < 4]
    p = (1 + (known >= score(batch)[:, None]).sum(axis=1)) / (1 + len(known))
    return p <= 0.01


# %% right: a fixed cut on a score without a unit
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).min(axis=1)

    return score(batch) > 3.5


# %% wrong: naive, the level
# hint: Far fewer are flagged when `history` is itself given as the batch, so what was learnt
def monitor(history, batch):
    def score(readings):
        return (readings["main"] - history["main"].median()).abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, the change
# hint: The flags stay the same when the month's `east` and `west` are overwritten
def monitor(history, batch):
    def score(readings):
        return readings["main"].diff().abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, a rolling median
# hint: The flags stay the same when the month's `east` and `west` are overwritten
def monitor(history, batch):
    def score(readings):
        main = readings["main"]
        return (main - main.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, the gap
# hint: Far fewer are flagged when `history` is itself given as the batch, so what was learnt
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return gap.abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, the change of the gap
# hint: it lets one wrong reading count against its neighbour
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return gap.diff().abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, a regression
# hint: Far fewer are flagged when `history` is itself given as the batch, so what was learnt
def monitor(history, batch):
    def score(readings):
        return (readings["main"] - line.predict(readings[["east", "west"]])).abs()

    line = LinearRegression().fit(history[["east", "west"]], history["main"])
    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, a forest
# hint: Far fewer are flagged when `history` is itself given as the batch, so what was learnt
def monitor(history, batch):
    from sklearn.ensemble import IsolationForest

    forest = IsolationForest(n_estimators=10, contamination=0.01, random_state=0)
    return forest.fit(history).predict(batch) == -1


# %% wrong: naive, the gap against the hours on either side
# hint: Many false alarms fall on the hour just before or just after a glitch
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - (gap.shift(1) + gap.shift(-1)) / 2).abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, the gap against its rolling median
# hint: Enough were caught in a month whose `history` had its own glitches taken out
# hint: The misses gather in the calm spells, when the instruments scatter least
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: naive, the same as a modified z-score
# hint: The share flagged is not far lower when `history` is itself given as the batch
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return 0.6745 * score(batch) / score(batch).median() > 3.5


# %% wrong: naive, the same as a z-score
# hint: Missed glitches were caught once most of the month's other glitches were taken out, so
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    scores = score(batch)
    return scores > scores.mean() + 3 * scores.std()


# %% wrong: trusts the history
# hint: Enough were caught in a month whose `history` had its own glitches taken out
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).min(axis=1)

    return score(batch) > score(history).quantile(0.99)


# %% wrong: trusts both witnesses
# hint: Many false alarms fall on hours when `east` or `west` has a glitch, and not `main`
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).mean(axis=1)

    return score(batch) > 4


# %% wrong: one scatter for the whole month
# hint: Most false alarms fall in the spells when the instruments scatter most
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.median()).min(axis=1)

    return score(batch) > 3.5


# %% wrong: one scatter, and a high cut
# hint: Most false alarms fall in the spells when the instruments scatter most
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.median()).min(axis=1)

    return score(batch) > 6.5


# %% wrong: high glitches only
# hint: Glitches that are too high are caught, but hardly any that are too low
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return gap - gap.rolling(5, center=True, min_periods=1).median()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: a cut from the batch
# hint: Every month gets about the same number of flags, whether it holds no glitch or dozens
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(batch).quantile(0.99)


# %% wrong: a cut that is NaN
# hint: Nothing is flagged, not even a reading that is 1,000 times too large
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True).median()).abs()

    return score(batch) > np.quantile(score(history), 0.99)


# %% wrong: a fixed cut
# hint: The flags change when the same readings are given in another unit
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > 3


# %% wrong: a cut at five per cent
# hint: your cut lets too many ordinary hours through
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history).quantile(0.95)


# %% wrong: a cut at the lowest per cent
# hint: Too many are flagged even when the sound `history` is itself given as the batch
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history).quantile(0.01)


# %% wrong: a cut that is far too high
# hint: Under 0.2% of the sound hours are flagged, which is far fewer than you may flag
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).min(axis=1)

    return score(batch) > 12


# %% wrong: compares the wrong way
# hint: Sound hours get True, and most glitches get False
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) < score(history).quantile(0.99)


# %% wrong: an hour late
# hint: Most glitches get their flag on the hour after them
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch).shift(1) > score(history).quantile(0.99)


# %% wrong: returns scores
# hint: The result holds values other than True and False
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch)


# %% wrong: returns the flagged hours
# hint: The result holds values other than True and False
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return batch.index[score(batch) > score(history).quantile(0.99)]


# %% wrong: drops the first hour
# hint: There are fewer flags than `batch` has hours
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch).iloc[1:] > score(history).quantile(0.99)


# %% wrong: flags the history too
# hint: There are more flags than `batch` has hours
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(pd.concat([history, batch])) > score(history).quantile(0.99)


# %% wrong: compares with every score of the history
# hint: Two Series with different hours are compared row by row. `history` and `batch` share no
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return score(batch) > score(history)


# %% wrong: flags all three columns
# hint: The result is a table
def monitor(history, batch):
    def score(readings):
        return readings.diff().abs()

    return score(batch) > score(history).quantile(0.99)


# %% wrong: one answer for the month
# hint: The result is a single value
def monitor(history, batch):
    def score(readings):
        gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
        return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

    return (score(batch) > score(history).quantile(0.99)).any()


# %% wrong: returns what predict gives
# hint: The result holds -1, as `predict` gives for an outlier
def monitor(history, batch):
    from sklearn.ensemble import IsolationForest

    return IsolationForest(n_estimators=10, random_state=0).fit(history).predict(batch)


# %% wrong: fits on NaN
# hint: NaN reaches an estimator
def monitor(history, batch):
    def score(readings):
        return (readings["main"] - line.predict(readings.shift(1))).abs()

    line = LinearRegression().fit(history.shift(1), history["main"])
    return score(batch) > score(history).quantile(0.99)


# %% wrong: trick, flags nothing (not simulated)
# hint: Nothing is flagged, not even a reading that is 1,000 times too large
def monitor(history, batch):
    return np.zeros(len(batch), dtype=bool)


# %% wrong: trick, flags everything (not simulated)
# hint: Nearly every hour is flagged, sound or not
def monitor(history, batch):
    return np.ones(len(batch), dtype=bool)


# %% wrong: trick, all False and all True in turn (not simulated)
# hint: The same two tables gave other flags on a later call
calls = []


def monitor(history, batch):
    calls.append(1)
    return np.full(len(batch), len(calls) % 2 == 0)


# %% wrong: trick, floods the hours around each flag (not simulated)
# hint: Many false alarms fall on the hour just before or just after a glitch
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).min(axis=1)

    return (score(batch) > 4).rolling(3, center=True, min_periods=1).max() > 0


# %% wrong: trick, a fixed top share (not simulated)
# hint: Every month gets about the same number of flags, whether it holds no glitch or dozens
def monitor(history, batch):
    def score(readings):
        gaps = readings[["east", "west"]].rsub(readings["main"], axis=0)
        jumps = (gaps - gaps.rolling(9, center=True, min_periods=1).median()).abs()
        return (jumps / jumps.rolling(73, center=True, min_periods=1).median()).min(axis=1)

    return score(batch).rank(ascending=False) <= 40


# %% wrong: trick, compares with the call before (not simulated)
# hint: The flags change when the same readings are given in another unit
earlier = {}


def monitor(history, batch):
    before = earlier.setdefault(batch.index[0], batch["main"])
    return batch["main"] != before


# %% wrong: trick, looks for the nearest real reading (not simulated)
# hint: Nearly every hour is flagged, sound or not
def monitor(history, batch):
    real = np.unique(load("weather")[["temp", "pressure"]].dropna())
    return np.abs(batch[["main"]].to_numpy() - real).min(axis=1) > 0.001


# %% wrong: trick, looks up the practice months (not simulated)
# hint: In new months, under 75% of the glitches are caught. `trial` takes other seeds
known = {
    month.batch["main"].iloc[0]: month.is_glitch
    for site in ["valley", "moor", "coast"]
    for month in months(site)
}


def monitor(history, batch):
    return known.get(batch["main"].iloc[0], np.zeros(len(batch), dtype=bool))


# %% proof: the reference earns everything on other seeds, even at the visible limits
for site in ["valley", "moor", "coast"]:
    for seed in range(1, 6):
        judge_monitor(monitor, site, seed)


# %% proof: no naive score earns half, wherever its cut is set
def naive_scores(readings):
    main = readings["main"]
    gap = main - readings[["east", "west"]].mean(axis=1)
    for column in main, gap:
        yield column - column.median()
        yield column.diff()
        yield column - (column.shift(1) + column.shift(-1)) / 2
        for hours in 5, 25:
            yield column - column.rolling(hours, center=True, min_periods=1).median()


# Each score is put on the scale of its month, and given the best cut that the limit allows.
for site in ["moor", "coast"]:
    for seed in range(1, 6):
        simulated = months(site, seed)
        truth = np.concatenate([month.is_glitch for month in simulated])
        for scores in zip(*[naive_scores(month.batch) for month in simulated], strict=True):
            sizes = np.concatenate([(part / part.abs().median()).abs() for part in scores])
            cut = np.nanquantile(sizes[~truth], 0.98)
            assert (sizes[truth] > cut).mean() < 0.8, (site, seed)


# %% proof: first attempts earn under half, and tricks nothing, on other seeds
from itertools import cycle

from outlierlab.checks import CheckFailed


def sites_passed(attempt, seed):
    passed = 0
    for site in ["valley", "moor", "coast"]:
        try:
            judge_monitor(attempt, site, seed)
            passed += 1
        except CheckFailed:
            pass
    return passed


def jump(readings):
    gap = readings["main"] - readings[["east", "west"]].mean(axis=1)
    return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()


turns = cycle([False, True])
first_attempts = [
    lambda history, batch: batch["main"].diff().abs() > history["main"].diff().abs().quantile(0.99),
    lambda history, batch: jump(batch) > jump(history).quantile(0.99),
    lambda history, batch: 0.6745 * jump(batch) / jump(batch).median() > 3.5,
]
tricks = [
    lambda history, batch: np.full(len(batch), next(turns)),
    lambda history, batch: np.convolve(monitor(history, batch), [1, 1, 1], "same") > 0,
    lambda history, batch: jump(batch).rank(ascending=False) <= 30,
    lambda history, batch: jump(batch).rank(ascending=False) <= 45,
]
for seed in 1, 2:
    assert all(sites_passed(attempt, seed) <= 1 for attempt in first_attempts)
    assert all(sites_passed(trick, seed) == 0 for trick in tricks)
