"""Simulated records of a warehouse, for the open task of assignment 9.

No row is real, and each seed makes a warehouse with materials of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from outlierlab.checks import CheckFailed, call, mistake, rule_out

__all__ = ["Trial", "faulty_batch", "trial"]

Task = Literal["large", "small", "stuck"]
Detector = Callable[[pd.DataFrame], Any]

ROWS, FAULTS, COPIES, RARE, HUGE = 1000, 30, 40, 30, 30
_DECIMALS = {"length": 1, "width": 1, "height": 1, "weight": 3, "price": 2}
_DECIMALS |= {"hall_temp": 1, "belt_speed": 3}
_MATERIALS = ["of a common, uniform material"] * 2
_MATERIALS += ["of the variable material", "of the rare material"]
_WRONG = ["with a wrong size"] * 3 + ["with a wrong weight", "with a wrong price"]
_COPY = "from the stuck logger"
_SIZES, _HALL = ["length", "width", "height"], ["hall_temp", "belt_speed"]


def _simulate(
    task: Task,
    seed: int,
    *,
    faults: int = FAULTS,
    rare: int = RARE,
    variation: float = 0.06,
    alike: bool = False,
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """Return a batch, the words for what each row is, and whether it has a value too high."""
    if task not in ("large", "small", "stuck"):
        raise ValueError(f'The task must be "large", "small" or "stuck", not {task!r}.')
    rng = np.random.default_rng(seed)

    # Materials 0 and 1 are uniform, 2 is variable, and 3 is uniform but rare.
    material = rng.choice(3, ROWS, p=[0.3, 0.3, 0.4])
    material[-rare:] = 3
    spread = np.array([0.005, 0.005, variation, 0.005])[material]
    # A dearer material is also denser, so that no fault turns one into another.
    step = rng.permutation(4) * (not alike)
    density = (0.4 * np.exp(rng.uniform(0.8, 1.1, 4).cumsum() - 1))[step][material]
    rate = np.exp(rng.uniform(0.8, 1.2, 4).cumsum())[step][material]

    sizes = rng.lognormal(np.log([500, 250, 120]), 0.35, (ROWS, 3))
    huge = rng.choice(ROWS, HUGE, replace=False)
    sizes[huge] *= rng.uniform(2, 4, (HUGE, 1))
    weight = sizes.prod(axis=1) / 1e6 * density * rng.lognormal(0, spread)
    price = weight * rate * rng.lognormal(0, spread)
    hall = rng.normal([17, 0.8], [3, 0.1], (ROWS, 2))
    rows = np.column_stack([sizes, weight, price, hall])

    kinds = np.array(_MATERIALS, dtype=object)[material]
    # A small error in the variable material could not be told from a sound block.
    least, most, materials = (1.5, 2, 3) if task == "large" else (1.05, 1.1, 2)
    faulty = rng.choice(np.flatnonzero(material < materials), faults, replace=False)
    factors = rng.uniform(least, most, faults) ** rng.choice([-1, 1], faults)
    columns = np.resize([0, 3, 4, 1, 3, 4, 2, 3, 4], faults)
    rows[faulty, columns] *= factors
    kinds[faulty] = np.array(_WRONG)[columns]
    is_high = np.isin(np.arange(ROWS), faulty[factors > 1])
    if task == "stuck":
        lost = np.flatnonzero(~_is_fault(kinds) & (material != 3))
        copies = rng.choice(lost, COPIES, replace=False)
        rows[copies] = rows[rng.choice(faulty)] * rng.lognormal(0, 0.002, (COPIES, rows.shape[1]))
        kinds[copies] = _COPY

    # Rounding comes last, so that a fault does not show in its digits.
    order = rng.permutation(ROWS)
    batch = pd.DataFrame(rows[order], columns=list(_DECIMALS)).round(_DECIMALS)
    return batch, kinds[order], is_high[order]


def _is_fault(kinds: np.ndarray) -> np.ndarray:
    return ~np.isin(kinds, _MATERIALS)


def faulty_batch(task: Task = "large", seed: int = 0) -> tuple[pd.DataFrame, np.ndarray]:
    """Return 1,000 simulated records with injected faults, and a mask of the faulty rows."""
    batch, kinds, _ = _simulate(task, seed)
    return batch, _is_fault(kinds)


@dataclass(frozen=True, repr=False)
class Trial:
    """What a detector flagged, added up over some batches."""

    flags: int
    false: Counter[str]
    """The sound rows that were flagged, by their material."""
    missed: Counter[str]
    """The faulty rows that were not flagged, by their fault."""
    tied: int
    """The false flags that have the same score as a missed fault."""
    false_if_reversed: int
    _runs: "tuple[_Run, ...]" = field(default=(), compare=False)

    @property
    def false_share(self) -> float:
        """The share of the flags that fell on sound rows."""
        return self.false.total() / self.flags

    def __repr__(self) -> str:
        return f"{self.false.total()} of {self.flags} flags are false ({self.false_share:.1%})."

    def findings(self) -> str:
        """Say what was measured. The same counts have many causes, so it names no remedy."""
        false = self.false.total()
        if not false:
            return repr(self)
        if self.false_if_reversed < false / 2:
            return (
                f"{self} Your lowest scores do better: {self.false_if_reversed} of their flags "
                "would be false. Higher must mean more likely to be faulty."
            )
        if self.tied > false / 2:
            return (
                f"{self} Of those, {self.tied} have the same score as a fault that was missed, "
                "and a tie counts against you."
            )
        return (
            f"{self} Sound blocks flagged: {_listed(self.false)}. "
            f"Faults missed: {_listed(self.missed)}."
        )

    def allow(self, false_share: float) -> None:
        """Fail if more than this share of the flags is false, and say why if experiments show."""
        if self.false_share > false_share:
            told = [self.findings()]
            # Experiments show nothing where the scores are upside down or tied.
            if self._runs and self.tied <= self.false.total() / 2 <= self.false_if_reversed:
                told += _causes(self._runs)
            rule_out(True, hint=" ".join(told))
        print(self)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in counts.most_common())


def _scores(detector: Detector, batch: pd.DataFrame) -> np.ndarray:
    """Return the detector's scores, or fail with what is wrong with their form."""
    result = call(detector, batch).result(
        mistake(
            ValueError("contains NaN"),
            hint="`batch` has no gaps, so a step of yours made the NaN that scikit-learn refuses. "
            "The logarithm of a negative number is one way to get it.",
        ),
        mistake(
            AttributeError("has no attribute 'score_samples'"),
            hint="This detector has no `score_samples`. For LOF without `novelty=True`, the "
            "fitted rows' scores are in `negative_outlier_factor_`.",
        ),
    )
    try:
        scores = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        hint = f"The result, of type {type(result).__name__}, is not a column of numbers."
        raise CheckFailed({"kind": "wrong", "Hint": hint}) from None
    rule_out(
        scores.shape not in [(ROWS,), (ROWS, 1)],
        hint=f"The result has the shape {scores.shape}. It needs one score for each of the "
        f"{ROWS:,} rows.",
    )
    gaps = np.isnan(scores).sum()
    rule_out(gaps, hint=f"The score is NaN in {gaps:,} of the rows. Every row needs a number.")
    if isinstance(result, pd.Series | pd.DataFrame) and set(result.index) == set(batch.index):
        rule_out(
            list(result.index) != list(batch.index),
            hint="The scores are not in the order of the rows of `batch`.",
        )
    return scores.ravel()


def _flags(scores: np.ndarray, is_fault: np.ndarray) -> np.ndarray:
    """Mark as many top rows as there are faults. Of equal scores, the sound rows come first."""
    flagged = np.zeros(len(scores), dtype=bool)
    flagged[np.lexsort((is_fault, -scores))[: is_fault.sum()]] = True
    return flagged


class _Run:
    """A detector's flags on one batch."""

    def __init__(self, detector: Detector, task: Task, seed: int, **changes: Any) -> None:
        self.detector, self.task, self.seed = detector, task, seed
        self.batch, self.kinds, self.is_high = _simulate(task, seed, **changes)
        self.scores, self.is_fault = _scores(detector, self.batch), _is_fault(self.kinds)
        self.flagged = _flags(self.scores, self.is_fault)
        self.is_false, self.is_missed = self.flagged & ~self.is_fault, self.is_fault & ~self.flagged
        self.false = Counter(self.kinds[self.is_false])
        self.missed = Counter(self.kinds[self.is_missed])

    def moved(self, scores: np.ndarray) -> float:
        """Return the share of the flags that other scores would put elsewhere."""
        return float(1 - _flags(scores, self.is_fault)[self.flagged].mean())

    def shuffled(self, columns: list[str]) -> pd.DataFrame:
        """Return the batch with these columns taken from other rows."""
        others = self.batch.sample(frac=1, random_state=0)
        return self.batch.assign(**{name: others[name].to_numpy() for name in columns})


def trial(detector: Detector, task: Task = "large", seeds: Iterable[int] = (0, 1, 2)) -> Trial:
    """Run a detector on one batch for each seed, and count its false flags."""
    runs = tuple(_Run(detector, task, seed) for seed in seeds)
    if not runs:
        raise ValueError("`seeds` is empty. Give at least one, such as `seeds=[5]`.")
    false: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    flags = tied = false_if_reversed = 0
    for run in runs:
        flags += int(run.flagged.sum())
        false += run.false
        missed += run.missed
        tied += int(np.isin(run.scores[run.is_false], run.scores[run.is_missed]).sum())
        false_if_reversed += int((_flags(-run.scores, run.is_fault) & ~run.is_fault).sum())
    return Trial(flags, false, missed, tied, false_if_reversed, runs)


def _causes(runs: tuple[_Run, ...]) -> list[str]:
    """Say what experiments on the worst batch show. They never count towards the marks."""
    run = max(runs, key=lambda each: each.false.total())
    try:
        if run.moved(_scores(run.detector, run.batch)) > 0.1:
            return ["The same batch gets other flags on a second call. Fix every random seed."]
        if run.task == "stuck":
            # Changes to the rows would break up the crowd, so go on without it.
            crowded, run = run, _Run(run.detector, "small", run.seed)
            if run.false.total() <= FAULTS / 5:
                return list(_about_the_crowd(crowded))
        return (
            list(_about_columns(run))
            or list(_about_materials(run))
            or list(_about_direction(runs))
            or list(_about_masking(run))
            or list(_about_the_mix(run))
        )
    except AssertionError:
        return []  # a failed experiment is evidence of nothing


def _about_the_crowd(run: _Run) -> Iterator[str]:
    if run.missed[_COPY] > run.missed.total() / 2:
        yield (
            "Small errors are found when the logger is not stuck, so the copies hide by being "
            "many. They are almost, but not exactly, the same, and your score takes such a crowd "
            "for sound blocks. Ask what sets it apart from a rare material."
        )
    else:
        yield (
            "Small errors are found when the logger is not stuck, so the crowd of copies changes "
            "how your score ranks the other rows."
        )


def _about_columns(run: _Run) -> Iterator[str]:
    """Yield findings on what the score heeds, and what it does not."""
    if run.moved(_scores(run.detector, run.shuffled(_HALL))) > 0.2:
        yield (
            "Your flags move when `hall_temp` and `belt_speed` are shuffled. Those say nothing "
            "about a block, so they only add noise to your score."
        )
    resized = run.shuffled(_SIZES)
    growth = resized[_SIZES].prod(axis=1) / run.batch[_SIZES].prod(axis=1)
    resized[["weight", "price"]] = resized[["weight", "price"]].mul(growth, axis=0)
    if run.moved(_scores(run.detector, resized)) > 0.3:
        yield (
            "Your flags move when each block gets another size and shape, with a weight and a "
            "price to suit. So your score takes an unusual size or shape for a fault. It should "
            "judge only whether a block's values agree with each other."
        )
        return
    for what, columns in ("price", ["price"]), ("size", _SIZES), ("weight", ["weight"]):
        if run.missed[f"with a wrong {what}"] < 0.7 * FAULTS / 3:
            continue
        scores = _scores(run.detector, run.shuffled(columns))
        if np.array_equal(scores, run.scores):
            yield f"No score changes when the {what}s are shuffled, so the {what} plays no part."
        elif run.moved(scores) < 0.1:
            yield (
                f"Your flags hardly move when the {what}s are shuffled, so the rest of your score "
                f"drowns out the {what}. Compare the scales of the numbers that you combine."
            )


def _about_materials(run: _Run) -> Iterator[str]:
    """Yield a finding for each material whose false flags go once it is like the others."""
    *_, variable, rare = _MATERIALS
    enough = max(3, run.false.total() / 3)

    def is_cured(material: str, **changes: Any) -> bool:
        if run.false[material] < enough:
            return False
        changed = _Run(run.detector, run.task, run.seed, **changes)
        return changed.false[material] <= run.false[material] / 3

    if is_cured(rare, rare=ROWS // 4):
        yield (
            "The rare material is spared once it is made common, so its blocks are flagged for "
            "being few. Look at which rows, and how many, each block is compared with: that "
            f"material has only about {RARE}."
        )
    if is_cured(variable, variation=0.005):
        yield (
            "The variable material is spared once it is made uniform, so your score takes its "
            "ordinary spread for a fault. A gap that is large for one material is small for "
            "another."
        )


def _about_direction(runs: tuple[_Run, ...]) -> Iterator[str]:
    """Yield a finding if one sort of fault is caught in one direction only."""
    kinds, is_high, flagged = (
        np.concatenate([getattr(run, name) for run in runs])
        for name in ("kinds", "is_high", "flagged")
    )
    for what in "price", "size", "weight":
        among = kinds == f"with a wrong {what}"
        high, low = flagged[among & is_high], flagged[among & ~is_high]
        for found, lost, words in (high, low, ("high", "low")), (low, high, ("low", "high")):
            if min(len(found), len(lost)) >= 5 and found.mean() > 0.6 and lost.mean() < 0.1:
                yield (
                    f"A {what} that is too {words[0]} is caught, but hardly any that is too "
                    f"{words[1]}. Your score must rise for an error in either direction."
                )
                return


def _about_masking(run: _Run) -> Iterator[str]:
    """Yield a finding if the faults are caught once they are few."""
    if run.missed.total() < FAULTS / 3:
        return
    if not _Run(run.detector, run.task, run.seed, faults=9).missed:
        yield (
            "Every fault is caught in a batch that has only 9, so the faults hide each other. "
            "Look at which rows each block is compared with: a few faults among them must not be "
            "enough to make it look ordinary."
        )


def _about_the_mix(run: _Run) -> Iterator[str]:
    """Yield a finding if the faults are caught once there is only one material."""
    plain = _Run(run.detector, run.task, run.seed, variation=0.005, alike=True)
    if run.false.total() >= FAULTS / 5 and plain.false.total() <= 1:
        yield (
            "The faults are found once all the blocks are of one material, so it is the mix that "
            "defeats your score. A block can be ordinary for the batch, and yet wrong for its "
            "own material."
        )
