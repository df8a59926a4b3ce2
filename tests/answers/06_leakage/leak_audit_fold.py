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
# hint: a row can be peeked at and unscored
def audit_fold(fitted, scored, validation):
    return {
        "peeked": sorted(set(fitted) & set(scored)),
        "skipped": sorted(set(validation) - set(scored)),
    }


# %% wrong: counts training rows as skipped
# hint: Training rows need no score
def audit_fold(fitted, scored, validation):
    return {
        "peeked": sorted(set(fitted) & set(validation)),
        "skipped": sorted((set(fitted) | set(validation)) - set(scored)),
    }


# %% wrong: keeps repeats and the given order
# hint: list each row only once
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
# hint: Sort a copy
def audit_fold(fitted, scored, validation):
    validation.sort()
    rows = list(dict.fromkeys(validation))
    return {
        "peeked": [row for row in rows if row in fitted],
        "skipped": [row for row in rows if row not in scored],
    }
