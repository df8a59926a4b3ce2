"""Exercise 3: robust_summary."""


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
# hint: Take the distances' median, not their mean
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
# hint: Return the raw MAD, with no constant
def robust_summary(table):
    mad = (table - table.median()).abs().median() / 0.6745
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: lets NaN spoil the second median
# hint: NaN has spoilt the MAD. Skip missing values in the second median
def robust_summary(table):
    mad = np.median((table - table.median()).abs(), axis=0)
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: drops whole rows
# hint: Rows with a gap are lost to every column
def robust_summary(table):
    table = table.dropna()
    mad = (table - table.median()).abs().median()
    return pd.DataFrame({"median": table.median(), "mad": mad})


# %% wrong: fills gaps with zero before the medians
# hint: The missing values count as 0. Leave them out
def robust_summary(table):
    table = table.fillna(0)
    medians = table.median()
    return pd.DataFrame({"median": medians, "mad": (table - medians).abs().median()})


# %% wrong: writes MAD for mad
# hint: The column 'MAD' should be spelt 'mad'.
def robust_summary(table):
    medians = table.median()
    return pd.DataFrame({"median": medians, "MAD": (table - medians).abs().median()})


# %% wrong: takes means for medians
# hint: Both statistics are means
def robust_summary(table):
    medians = table.mean()
    return pd.DataFrame({"median": medians, "mad": (table - medians).abs().mean()})


# %% wrong: returns the table on its side
# hint: The table is on its side
def robust_summary(table):
    medians = table.median()
    return pd.DataFrame({"median": medians, "mad": (table - medians).abs().median()}).T


# %% wrong: lets NaN spoil both medians
# hint: NaN has spoilt the medians, as it does in `np.median`
def robust_summary(table):
    medians = table.apply(np.median)
    return pd.DataFrame({"median": medians, "mad": (table - medians).abs().apply(np.median)})
