"""Simulated weather stations with injected glitches, and the trial of a monitor on them.

Every month is made afresh from a seed, so no reading can be looked up. A monitor is scored on one
call for each month, and every flag of that call counts. The graded seeds are in the hidden tests.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from outlierlab.checks import call, mistake, rule_out

SITES = ("valley", "moor", "coast")
COLUMNS = ["main", "east", "west"]
_PAST, _MONTH = 90 * 24, 30 * 24
# The counts are uneven, so that no fixed number of flags suits every month.
_GLITCHES = (0, 0, 0, 15, 50, 55)
_APART = 5  # the fewest hours from one glitch of an instrument to its next

Monitor = Callable[[pd.DataFrame, pd.DataFrame], Any]


class Month(NamedTuple):
    """The two tables that a monitor is given, and the truth that it is not."""

    history: pd.DataFrame
    batch: pd.DataFrame
    errors: pd.DataFrame  # what glitches added to each reading of both tables
    scatter: pd.Series  # the size of the instruments' noise at each hour of the batch

    @property
    def is_glitch(self) -> pd.Series:
        """Whether each `main` reading of the batch is a glitch."""
        return self.errors["main"].iloc[_PAST:] != 0


def months(site: str, seed: int = 0) -> list[Month]:
    """Simulate six unrelated months at a site, each with the 90 days before it."""
    if site not in SITES:
        raise ValueError(f"There is no site {site!r}. Choose from: {', '.join(SITES)}.")
    rng = np.random.default_rng([seed, SITES.index(site)])
    return [_month(site, count, rng) for count in rng.permutation(_GLITCHES)]


def _month(site: str, glitches: int, rng: np.random.Generator) -> Month:
    size = _PAST + _MONTH
    hours = np.arange(size)

    def cycle(period: float) -> np.ndarray:
        return np.asarray(np.sin(2 * np.pi * (hours / period + rng.random())))

    def wander(memory: float) -> np.ndarray:
        steps = rng.normal(size=size) * np.sqrt(1 - memory**2)
        return np.asarray(lfilter([1], [1, -memory], steps))

    scatter = np.ones(size)
    if site == "coast":
        scatter = np.exp(1.1 + 1.3 * cycle(rng.uniform(320, 480)) + 0.5 * cycle(2000))
    weather = 80 * cycle(8760) + 20 * cycle(24) + 30 * wander(0.98) + 8 * rng.normal(size=size)
    local = [15 * cycle(8760) + 5 * cycle(rng.uniform(150, 400)) + wander(0.99) for _ in COLUMNS]
    noise = rng.standard_t(10, (size, len(COLUMNS))) * scatter[:, None]

    errors = np.zeros((size, len(COLUMNS)))

    def inject(column: int, start: int, stop: int, count: int) -> None:
        placed = 0
        for row in rng.permutation(np.arange(start + _APART, stop - _APART)):
            if placed == count:
                return
            if errors[row - _APART : row + _APART, column].any() or errors[row - 1 : row + 2].any():
                continue
            height = rng.uniform(9, 18) * (2 if column else 1)
            errors[row, column] = rng.choice([-1, 1]) * height * scatter[row]
            placed += 1

    inject(0, _PAST, size, glitches)
    if site == "moor":
        inject(0, 0, _PAST, 70)
        for column in 1, 2:
            inject(column, 0, size, 100)

    unit, zero = 10 ** rng.uniform(-1.5, 1), rng.uniform(200, 600)
    start = pd.Timestamp(2013, 1, 1) + pd.Timedelta(days=int(rng.integers(365)))
    index = pd.date_range(start, periods=size, freq="h", name="time")
    values = zero + weather[:, None] + np.transpose(local) + noise + errors
    readings = pd.DataFrame(unit * values, index, COLUMNS)
    return Month(
        readings.iloc[:_PAST].copy(),
        readings.iloc[_PAST:].copy(),
        pd.DataFrame(unit * errors, index, COLUMNS),
        pd.Series(unit * scatter, index).iloc[_PAST:],
    )


def trial(monitor: Monitor, site: str, seed: int = 0) -> pd.DataFrame:
    """Return the share of the sound hours and of the glitches that a monitor flags, by month."""
    run = _Run(monitor, months(site, seed))
    parts: dict[int | str, Any] = {number: number for number in range(len(run.months))}
    rows = {
        name: {
            "glitches": run.glitch[part].sum(),
            "false alarms": _share(run.flags[part], ~run.glitch[part]),
            "caught": _share(run.flags[part], run.glitch[part]),
        }
        for name, part in (parts | {"all": slice(None)}).items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("month").round(3)


def judge_monitor(
    monitor: Monitor, site: str, seed: int = 0, *, false_alarms: float = 0.02, caught: float = 0.8
) -> None:
    """Fail a check unless the monitor keeps to both limits. The hint says what was measured."""
    run = _Run(monitor, months(site, seed))
    print(f"False alarms: {run.rate:.2%} of sound hours. Caught: {run.recall:.1%} of glitches.")
    loud, deaf = run.rate > false_alarms, run.recall < caught
    if not (loud or deaf):
        return
    told = [f"Over {100 * false_alarms:g}% of the sound hours are flagged."] * loud
    told += [f"Under {caught:.0%} of the glitches are caught."] * deaf
    if plain := next(_plain_faults(run), ""):
        told.append(plain)
    else:
        told += [next(_about_false_alarms(run, false_alarms, deaf), "")] if loud else []
        told += [next(_about_misses(run, caught), "")] if deaf else []
    rule_out(True, hint=" ".join(filter(None, told)))


def _share(flags: np.ndarray, among: np.ndarray) -> float:
    return float(flags[among].mean()) if among.any() else np.nan


def _flags(monitor: Monitor, history: pd.DataFrame, batch: pd.DataFrame) -> np.ndarray:
    """Run a monitor, and make sure that it gives one True or False for each hour."""
    result = call(monitor, history, batch).result(
        mistake(
            ValueError("identically-labeled"),
            hint="Two Series with different hours are compared row by row. `history` and `batch` "
            "share no hours, and `dropna` removes some.",
        ),
        mistake(
            ValueError("contains NaN"),
            hint="NaN reaches an estimator. The tables hold none, but `shift`, `diff` and "
            "`rolling` leave some at the ends.",
        ),
    )
    flags = np.asarray(result)
    rule_out(flags.ndim == 0, hint="The result is a single value. Return a flag for each hour.")
    rule_out(flags.ndim > 1, hint="The result is a table. Return one column of flags, for `main`.")
    values = set(flags.tolist())
    rule_out(
        -1 in values and values <= {-1, 1},
        hint="The result holds -1, as `predict` gives for an outlier. Return True or False.",
    )
    rule_out(
        not values <= {True, False},
        hint="The result holds values other than True and False. Return flags, not scores, "
        "labels or NaN.",
    )
    rule_out(
        len(flags) > len(batch),
        hint="There are more flags than `batch` has hours. Return none for `history`.",
    )
    rule_out(
        len(flags) < len(batch),
        hint="There are fewer flags than `batch` has hours. An hour with no score needs one too.",
    )
    return flags.astype(bool)


class _Run:
    """A monitor's flags, with a row for each month and a column for each hour."""

    def __init__(self, monitor: Monitor, simulated: list[Month]) -> None:
        self.monitor, self.months = monitor, simulated
        self.flags = np.array([_flags(monitor, month.history, month.batch) for month in simulated])
        self.errors = np.array([month.errors.iloc[_PAST:] for month in simulated])
        self.glitch = self.errors[..., 0] != 0
        self.rate, self.recall = _share(self.flags, ~self.glitch), _share(self.flags, self.glitch)
        scatter = np.array([month.scatter for month in simulated])
        self.rough = scatter > np.median(scatter, axis=1, keepdims=True)
        # Experiments use the month with the most glitches.
        busiest = self.glitch.sum(axis=1).argmax()
        self.month, self.seen = simulated[busiest], self.flags[busiest]

    def again(self, history: pd.DataFrame, batch: pd.DataFrame) -> np.ndarray:
        """Return the flags for changed tables. They never count towards the marks."""
        try:
            return _flags(self.monitor, history, batch).astype(float)
        except AssertionError:
            # No comparison with NaN holds, so a failed experiment is evidence of nothing.
            return np.full(len(batch), np.nan)

    def moved(self, history: pd.DataFrame, batch: pd.DataFrame) -> float:
        """Return the share of the flags that differ for changed tables."""
        return float(np.abs(self.again(history, batch) - self.seen).mean())


def _plain_faults(run: _Run) -> Iterator[str]:
    """Yield findings that make all finer ones pointless, the most basic first."""
    history, batch = run.month.history, run.month.batch
    if any(run.moved(history, batch) > 0 for _ in range(2)):
        yield (
            "The same two tables gave other flags on a later call. Fix the seed of anything "
            "random, and keep nothing between calls."
        )
    if run.rate > 0.9 and run.recall < 0.5:
        yield "Sound hours get True, and most glitches get False. True must mean a glitch."
    if any(run.moved(history * factor, batch * factor) > 0.01 for factor in (64, 1 / 64)):
        yield (
            "The flags change when the same readings are given in another unit. Each station has "
            "its own, so look for a step or a fixed number that is right in one unit only."
        )
    if run.rate > 0.9:
        yield "Nearly every hour is flagged, sound or not."
    if not run.flags.any():
        wild = batch.copy()
        wild.iloc[[200, 500], 0] *= [1000, -1000]
        if run.again(history, wild).sum() == 0:
            yield (
                "Nothing is flagged, not even a reading that is 1,000 times too large. So your "
                "last comparison cannot come out true. Print both of its sides: each must be a "
                "number, and a score must be able to pass the cut."
            )
    counts = run.flags.sum(axis=1)
    if counts.min() > 0 and np.ptp(counts) <= 1:
        yield (
            "Every month gets about the same number of flags, whether it holds no glitch or "
            "dozens. That is what a cut at a quantile of the batch's own scores does."
        )
    for step, side in (1, "after"), (-1, "before"):
        if run.recall < 0.3 and _share(run.flags, np.roll(run.glitch, step, axis=1)) > 0.6:
            yield (
                f"Most glitches get their flag on the hour {side} them, so the flags are one row "
                "out of step with the readings."
            )
    high, low = (_share(run.flags, sign * run.errors[..., 0] > 0) for sign in (1, -1))
    if max(high, low) > 0.6 and min(high, low) < 0.05:
        found, lost = ("high", "low") if high > low else ("low", "high")
        yield (
            f"Glitches that are too {found} are caught, but hardly any that are too {lost}. Your "
            "test works in one direction only, and it must work whatever the sign."
        )


def _about_false_alarms(run: _Run, limit: float, deaf: bool) -> Iterator[str]:
    """Yield findings on where the false alarms fall, the most telling first."""
    sound = ~run.glitch
    beside = np.roll(run.glitch, 1, axis=1) | np.roll(run.glitch, -1, axis=1)
    others = np.abs(run.errors[..., 1:]).sum(axis=2) > 0
    rest = _share(run.flags, sound & ~beside & ~others)
    if _share(run.flags, others) > 0.15 + 2 * rest:
        yield (
            "Many false alarms fall on hours when `east` or `west` has a glitch, and not `main`. "
            "So one bad instrument is enough to get `main` blamed. Look at how you use the other "
            "two: a gap between two readings does not say which is wrong."
        )
    if _share(run.flags, beside) > 0.15 + 2 * rest:
        yield (
            "Many false alarms fall on the hour just before or just after a glitch. So a glitch "
            "sets off the flag of a sound hour beside it. Look at the step that uses the nearby "
            "hours: it lets one wrong reading count against its neighbour."
        )
    if _share(run.flags, sound & run.rough) > 5 * _share(run.flags, sound & ~run.rough):
        yield (
            "Most false alarms fall in the spells when the instruments scatter most. So what you "
            "count as far out does not keep up with the conditions of the day."
        )
    if run.month.errors.iloc[:_PAST].any(axis=None):
        return
    at_home = run.again(run.month.history, run.month.history).mean()
    # A stricter cut is no remedy where too few glitches are caught already.
    remedy = "" if deaf else " So your cut lets too many ordinary hours through: make it stricter."
    if at_home > limit:
        yield (
            "Too many are flagged even when the sound `history` is itself given as the batch."
            + remedy
        )
    if at_home < run.rate / 2:
        yield (
            "Far fewer are flagged when `history` is itself given as the batch, so what was "
            "learnt there does not carry over to the month."
        )
    if at_home >= run.rate / 2:
        yield (
            "The share flagged is not far lower when `history` is itself given as the batch."
            + remedy
        )


def _about_misses(run: _Run, least: float) -> Iterator[str]:
    """Yield findings on which glitches are missed, the most telling first."""
    history, batch, errors, _ = run.month
    glitch = run.month.is_glitch.to_numpy()
    before = _share(run.seen, glitch)
    past = errors.iloc[:_PAST]
    if past.any(axis=None) and _share(run.again(history - past, batch), glitch) >= least > before:
        yield (
            "Enough were caught in a month whose `history` had its own glitches taken out. So "
            "those glitches distort what you learn from it, and hide the new ones."
        )
    if _share(run.flags, run.glitch & run.rough) > 0.3 + _share(run.flags, run.glitch & ~run.rough):
        yield (
            "The misses gather in the calm spells, when the instruments scatter least. So your "
            "test asks for too large a jump on a calm day."
        )
    kept = glitch & (glitch.cumsum() % 6 == 0)
    thinned = batch - errors.iloc[_PAST:].mul(~kept, axis=0)
    if _share(run.again(history, thinned), kept) >= max(least, _share(run.seen, kept) + 0.2):
        yield (
            "Missed glitches were caught once most of the month's other glitches were taken out, "
            "so they hide each other. They distort what you learn from the month itself."
        )
    if run.seen.any():
        if run.moved(history, batch.assign(east=batch["main"], west=batch["main"])) == 0:
            yield (
                "The flags stay the same when the month's `east` and `west` are overwritten. "
                "Without them, your monitor cannot tell a glitch from a change in the weather."
            )
        order = np.random.default_rng(0).permutation(len(batch))
        shuffled = run.again(history, batch.iloc[order].set_axis(batch.index))
        if (shuffled == run.seen[order]).all():
            yield (
                "Each row keeps its flag when the month's rows are shuffled out of time order, so "
                "your monitor makes no use of the hours around a reading."
            )
    if run.rate < 0.002:
        yield (
            "Under 0.2% of the sound hours are flagged, which is far fewer than you may flag. So "
            "your cut is stricter than it need be."
        )
