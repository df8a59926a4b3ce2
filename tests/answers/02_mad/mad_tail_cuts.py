"""Exercise 7: tail_cuts."""


# %% right: a loop over the scales
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% right: Box-Cox powers, in NumPy
def tail_cuts(values, cut=3.5):
    points = np.percentile([v for v in values if v > 0], [10, 25, 50, 75, 90])
    if points[2] in (points[1], points[3]):
        raise ValueError("no spread")
    powers = {"none": 1, "square root": 1 / 2, "cube root": 1 / 3, "log": 0}
    kept = values[values > 0].to_numpy(dtype=float)
    rows = {
        name: np.percentile(stats.boxcox(kept, power), [10, 25, 50, 75, 90])
        for name, power in powers.items()
    }
    best = min(rows, key=lambda k: abs(rows[k][[0, 2, 4]] @ [1, -2, 1]) / np.ptp(rows[k]))
    reach, power = cut / stats.norm.ppf(0.75), powers[best]
    top = rows[best][2] + reach * (rows[best][3] - rows[best][2])
    bottom = rows["log"][2] - reach * (rows["log"][2] - rows["log"][1])
    high = (1 + power * top) ** (1 / power) if power else math.exp(top)
    return {"high": float(high), "low": math.exp(bottom), "scale": best}


# %% wrong: takes the lowest lean, with its sign
# hint: The logarithm overshoots here
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = ((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: measures the lean at the quartiles
# hint: The logarithm overshoots here
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.25, 0.5, 0.75])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: measures the lean from the extremes
# hint: One wild value has changed the scale
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0, 0.5, 1])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: leaves the low cut as a logarithm
# hint: still on the log scale
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": low, "high": high}


# %% wrong: leaves the high cut on its scale
# hint: still on the square root scale
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: uses the MAD for the high cut
# hint: uses the MAD of both sides
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x - x.median()).abs().median() / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: uses the whole IQR
# hint: uses the whole IQR
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * stats.iqr(x) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: multiplies by the constant
# hint: the distance to the cut is divided by it
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) * 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) * 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: fixes the cut at 3.5
# hint: The high cut ignores `cut`
# hint: The low cut ignores `cut`
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + 3.5 * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - 3.5 * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: keeps the zeros
# hint: Leave out zeros and gaps first
def tail_cuts(values, cut=3.5):
    kept = values[values >= 0]
    if kept.median() in (kept.quantile(0.25), kept.quantile(0.75)):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}


# %% wrong: checks the lower side alone
# hint: The median equals Q3
def tail_cuts(values, cut=3.5):
    kept = values[values > 0]
    if kept.median() == kept.quantile(0.25):
        raise ValueError("no spread")
    scaled = {
        "none": kept,
        "square root": kept**0.5,
        "cube root": np.cbrt(kept),
        "log": np.log(kept),
    }
    leans = {}
    for name, x in scaled.items():
        a, m, b = x.quantile([0.1, 0.5, 0.9])
        leans[name] = abs((b - m) - (m - a)) / (b - a)
    best = min(leans, key=leans.get)
    x, logs = scaled[best], scaled["log"]
    high = x.median() + cut * (x.quantile(0.75) - x.median()) / 0.6745
    low = logs.median() - cut * (logs.median() - logs.quantile(0.25)) / 0.6745
    high = (
        np.exp(high)
        if best == "log"
        else high ** {"none": 1, "square root": 2, "cube root": 3}[best]
    )
    return {"scale": best, "low": np.exp(low), "high": high}
