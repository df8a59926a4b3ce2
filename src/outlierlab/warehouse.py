"""Simulated records of a warehouse, for the open task of assignment 9.

No row is real, and each seed makes a warehouse with materials of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from outlierlab.checks import CheckFailed, call, mistake, rule_out

__all__ = ["Trial", "faulty_batch", "trial"]

Task = Literal["large", "small", "stuck"]

ROWS, FAULTS, COPIES, RARE, HUGE = 1000, 30, 40, 30, 30
_DECIMALS = {"length": 1, "width": 1, "height": 1, "weight": 3, "price": 2}
_DECIMALS |= {"hall_temp": 1, "belt_speed": 3}
_MATERIALS = ["of a common, uniform material"] * 2
_MATERIALS += ["of the variable material", "of the rare material"]
_WRONG = ["with a wrong size"] * 3 + ["with a wrong weight", "with a wrong price"]


def _simulate(task: Task, seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    """Return a batch, and the words for what each of its rows is."""
    if task not in ("large", "small", "stuck"):
        raise ValueError(f'The task must be "large", "small" or "stuck", not {task!r}.')
    rng = np.random.default_rng(seed)

    # Materials 0 and 1 are uniform, 2 is variable, and 3 is uniform but rare.
    material = rng.choice(3, ROWS, p=[0.3, 0.3, 0.4])
    material[-RARE:] = 3
    spread = np.array([0.005, 0.005, 0.06, 0.005])[material]
    # A dearer material is also denser, so that no fault turns one into another.
    step = rng.permutation(4)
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
    faulty = rng.choice(np.flatnonzero(material < materials), FAULTS, replace=False)
    factors = rng.uniform(least, most, FAULTS) ** rng.choice([-1, 1], FAULTS)
    columns = np.resize([0, 3, 4, 1, 3, 4, 2, 3, 4], FAULTS)
    rows[faulty, columns] *= factors
    kinds[faulty] = np.array(_WRONG)[columns]
    if task == "stuck":
        lost = np.flatnonzero(~_is_fault(kinds) & (material != 3))
        copies = rng.choice(lost, COPIES, replace=False)
        rows[copies] = rows[rng.choice(faulty)] * rng.lognormal(0, 0.002, (COPIES, rows.shape[1]))
        kinds[copies] = "from the stuck logger"

    # Rounding comes last, so that a fault does not show in its digits.
    order = rng.permutation(ROWS)
    return pd.DataFrame(rows[order], columns=list(_DECIMALS)).round(_DECIMALS), kinds[order]


def _is_fault(kinds: np.ndarray) -> np.ndarray:
    return ~np.isin(kinds, _MATERIALS)


def faulty_batch(task: Task = "large", seed: int = 0) -> tuple[pd.DataFrame, np.ndarray]:
    """Return 1,000 simulated records with injected faults, and a mask of the faulty rows."""
    batch, kinds = _simulate(task, seed)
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
        """Fail with the findings if more than this share of the flags is false."""
        rule_out(self.false_share > false_share, hint=self.findings())
        print(self)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in counts.most_common())


def _scores(detector: Callable[[pd.DataFrame], Any], batch: pd.DataFrame) -> np.ndarray:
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


def trial(
    detector: Callable[[pd.DataFrame], Any], task: Task = "large", seeds: Iterable[int] = (0, 1, 2)
) -> Trial:
    """Run a detector on one batch for each seed, and count its false flags."""
    false: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    flags = tied = false_if_reversed = 0
    for seed in seeds:
        batch, kinds = _simulate(task, seed)
        scores, is_fault = _scores(detector, batch), _is_fault(kinds)
        flagged = _flags(scores, is_fault)
        is_false, is_missed = flagged & ~is_fault, is_fault & ~flagged
        flags += int(flagged.sum())
        false.update(kinds[is_false])
        missed.update(kinds[is_missed])
        tied += int(np.isin(scores[is_false], scores[is_missed]).sum())
        false_if_reversed += int((_flags(-scores, is_fault) & ~is_fault).sum())
    if not flags:
        raise ValueError("`seeds` is empty. Give at least one, such as `seeds=[5]`.")
    return Trial(flags, false, missed, tied, false_if_reversed)
