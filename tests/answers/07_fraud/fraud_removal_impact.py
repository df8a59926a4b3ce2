"""Exercise 7: removal_impact."""


# %% right: NumPy
def removal_impact(bills, share):
    values = np.maximum(bills[bills.notna()].to_numpy(), 0)
    top = values > np.percentile(values, 100 * (1 - share))
    summaries = {"total": np.sum, "mean": np.mean, "median": np.median}
    changes = {key: (f(values[~top]) - f(values)) / f(values) for key, f in summaries.items()}
    return {"removed": int(top.sum()), **changes}


# %% right: masking, and agg
def removal_impact(bills, share):
    owed = bills.mask(bills < 0, 0)
    top = owed > owed.quantile(1 - share)
    names = ["sum", "mean", "median"]
    total, mean, median = owed.mask(top).agg(names) / owed.agg(names) - 1
    return {"removed": top.sum(), "total": total, "mean": mean, "median": median}


# %% wrong: cuts at the share itself
# hint: so the cut is far too low
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    after = before[before <= before.quantile(share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: leaves negative bills as they are
# hint: The negative bill counts as it is
def removal_impact(bills, share):
    before = bills.dropna()
    after = before[before <= before.quantile(1 - share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: drops the customers in credit
# hint: The customer in credit is dropped
def removal_impact(bills, share):
    before = bills[bills > 0]
    after = before[before <= before.quantile(1 - share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: removes bills on the cut
# hint: Bills exactly on the cut are removed
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    after = before[before < before.quantile(1 - share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: counts missing bills as 0
# hint: Missing bills count as 0. Leave them out
def removal_impact(bills, share):
    before = bills.fillna(0).clip(lower=0)
    after = before[before <= before.quantile(1 - share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: changes the caller's bills
# hint: on a copy
def removal_impact(bills, share):
    bills[bills < 0] = 0
    before = bills.dropna()
    after = before[before <= before.quantile(1 - share)]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: returns ratios
# hint: These are ratios
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    after = before[before <= before.quantile(1 - share)]
    changes = after.agg(["sum", "mean", "median"]) / before.agg(["sum", "mean", "median"])
    return {"removed": len(before) - len(after), **changes.rename({"sum": "total"})}


# %% wrong: counts missing bills as removed
# hint: Missing bills count as removed
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    after = before[before <= before.quantile(1 - share)]
    changes = after.agg(["sum", "mean", "median"]) / before.agg(["sum", "mean", "median"]) - 1
    return {"removed": len(bills) - len(after), **changes.rename({"sum": "total"})}


# %% wrong: fixes the cut at 95%
# hint: Only one bill goes, as it did for a smaller share
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    cut = before.quantile(0.95)
    after = before[before <= cut]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: uses np.percentile with a share
# hint: All but the smallest bill are removed, so the cut is far too low
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    cut = np.percentile(before, 1 - share)
    after = before[before <= cut]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: caps the bills
# hint: The top bill is capped
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    cut = before.quantile(1 - share)
    after = before.clip(upper=cut)
    return {
        "removed": (before > cut).sum(),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: uses np.quantile over gaps
# hint: A missing bill makes the cut NaN, as it does in NumPy
def removal_impact(bills, share):
    before = bills.clip(lower=0)
    cut = np.quantile(before, 1 - share)
    after = before[before <= cut]
    return {
        "removed": len(before) - len(after),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }


# %% wrong: neither removes nor keeps the bills on the cut
# hint: Keep them, with `<=`
def removal_impact(bills, share):
    before = bills.dropna().clip(lower=0)
    cut = before.quantile(1 - share)
    after = before[before < cut]
    return {
        "removed": (before > cut).sum(),
        "total": after.sum() / before.sum() - 1,
        "mean": after.mean() / before.mean() - 1,
        "median": after.median() / before.median() - 1,
    }
