"""Exercise 3: conformal p-values from a detector."""


# %% right: a clone and a sorted search
def conformal_p(detector, train, calibration, new):
    from sklearn.base import clone

    model = clone(detector).fit(train)
    known = np.sort(-model.score_samples(calibration))
    lower = np.searchsorted(known, -model.score_samples(new))
    return pd.Series(1 - lower / (1 + len(known)), index=new.index, name="p")


# %% right: ranks each row in the pack
def conformal_p(detector, train, calibration, new):
    known = list(detector.fit(train).score_samples(calibration))
    scores = pd.Series(detector.score_samples(new), index=new.index)
    return scores.map(lambda score: pd.Series([score, *known]).rank(method="max", pct=True)[0])


# %% wrong: reverses the sign
# hint: The oddest row has the largest p-value
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known >= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: leaves out both ones
# hint: The new row is not counted
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series(counts / len(known), index=new.index)


# %% wrong: leaves out the upper one
# hint: A p-value is never 0. Add 1 to the count, as well
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series(counts / (1 + len(known)), index=new.index)


# %% wrong: leaves out the lower one
# hint: A p-value is never above 1. Add 1 to the total, as
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / len(known), index=new.index)


# %% wrong: calibrates on the training rows
# hint: The new rows are ranked among the training rows
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(train)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: fits on the calibration rows
# hint: The detector is fitted on `calibration`
def conformal_p(detector, train, calibration, new):
    detector.fit(calibration)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: fits on both
# hint: The detector has seen the calibration rows too
def conformal_p(detector, train, calibration, new):
    detector.fit(pd.concat([train, calibration]))
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: makes its own detector
# hint: A new detector is made
def conformal_p(detector, train, calibration, new):
    detector = KernelDensity().fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: leaves out ties
# hint: Ties are left out
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known < score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: loses the index
# hint: The values are right, but their index is not the one that
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)))


# %% wrong: does not fit
# hint: The estimator is used before its `fit` has been called
def conformal_p(detector, train, calibration, new):
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)
