"""Exercise 1: audit_fold."""


# %% right: numpy set routines
def audit_fold(fitted, scored, validation):
    return {
        "peeked": np.intersect1d(validation, fitted).tolist(),
        "skipped": np.setdiff1d(validation, scored).tolist(),
    }


# %% right: comprehensions
def audit_fold(fitted, scored, validation):
    rows = sorted(set(validation))
    return {
        "peeked": [row for row in rows if row in fitted],
        "skipped": [row for row in rows if row not in scored],
    }


# %% wrong: looks for peeking among the scored rows only
# hint: A row that was not scored is missing from `peeked`
def audit_fold(fitted, scored, validation):
    return {
        "peeked": sorted(set(fitted) & set(scored)),
        "skipped": sorted(set(validation) - set(scored)),
    }


# %% wrong: counts training rows as skipped
# hint: Training rows are counted as skipped
def audit_fold(fitted, scored, validation):
    return {
        "peeked": sorted(set(fitted) & set(validation)),
        "skipped": sorted((set(fitted) | set(validation)) - set(scored)),
    }


# %% wrong: keeps repeats and the given order
# hint: The lists keep their repeats and their order
def audit_fold(fitted, scored, validation):
    return {
        "peeked": [row for row in validation if row in fitted],
        "skipped": [row for row in validation if row not in scored],
    }


# %% wrong: prints the result
# hint: printing is not returning
def audit_fold(fitted, scored, validation):
    rows = set(validation)
    print({"peeked": sorted(rows & set(fitted)), "skipped": sorted(rows - set(scored))})


# %% wrong: sorts the caller's rows in place
# hint: The function changes the caller's rows, as `.sort()` does
def audit_fold(fitted, scored, validation):
    validation.sort()
    rows = list(dict.fromkeys(validation))
    return {
        "peeked": [row for row in rows if row in fitted],
        "skipped": [row for row in rows if row not in scored],
    }


# %% wrong: subtracts the wrong way round
# hint: The unscored row 5 is missing from `skipped`
def audit_fold(fitted, scored, validation):
    held = set(validation)
    return {"peeked": sorted(held & set(fitted)), "skipped": sorted(set(scored) - held)}


# %% wrong: does not sort
# hint: The lists are not sorted
def audit_fold(fitted, scored, validation):
    held = set(validation)
    return {"peeked": list(held & set(fitted)), "skipped": list(held - set(scored))}


# %% wrong: misspells a key
# hint: The key 'peaked' should be spelt 'peeked'.
def audit_fold(fitted, scored, validation):
    held = set(validation)
    return {"peaked": sorted(held & set(fitted)), "skipped": sorted(held - set(scored))}


# %% wrong: list.sort() returns None
# hint: holds None
def audit_fold(fitted, scored, validation):
    val = set(validation)
    peeked = list(val & set(fitted)).sort()
    skipped = sorted(val - set(scored))
    return {"peeked": peeked, "skipped": skipped}
