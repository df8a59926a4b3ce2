"""Exercise 4: robust_summary."""


# %% right: scipy
def robust_summary(table):
    mad = stats.median_abs_deviation(table, nan_policy="omit")
    return pd.DataFrame({"median": np.nanmedian(table, axis=0), "mad": mad}, index=table.columns)


# %% right: column by column
def robust_summary(table):
    rows = {}
    for name in table:
        known = table[name].dropna()
        rows[name] = np.median(known), np.median(abs(known - np.median(known)))
    return pd.DataFrame.from_dict(rows, orient="index", columns=["median", "mad"])


# %% wrong: mean absolute deviation
# hint: the mean absolute deviation
def robust_summary(table):
    mad = (table - table.mean()).abs().mean()
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: averages the distances from the median
# hint: median, not mean
def robust_summary(table):
    mad = (table - table.median()).abs().mean()
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: measures from the mean
# hint: Measure from the median
def robust_summary(table):
    mad = (table - table.mean()).abs().median()
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: keeps the signs
# hint: Distances are absolute
def robust_summary(table):
    mad = (table - table.median()).median()
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: scales the MAD
# hint: raw MAD, unscaled
def robust_summary(table):
    mad = (table - table.median()).abs().median() / 0.6745
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: lets NaN spoil the second median
# hint: in both medians
def robust_summary(table):
    mad = np.median((table - table.median()).abs(), axis=0)
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: drops whole rows
# hint: do not drop whole rows
def robust_summary(table):
    table = table.dropna()
    mad = (table - table.median()).abs().median()
    return pd.DataFrame({"median": table.median(), "mad": mad})
