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
# hint: A p-value is never 0. Add 1 to the count, as well as to the total
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known = detector.score_samples(calibration)
    counts = np.array([(known <= score).sum() for score in detector.score_samples(new)])
    return pd.Series(counts / (1 + len(known)), index=new.index)


# %% wrong: leaves out the lower one
# hint: A p-value is never above 1. Add 1 to the total, as well as to the count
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
# hint: The function works with no detector at all, so it does not use the one that is passed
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
# hint: The values are right, but their index is not the one that the exercise asks for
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


# %% wrong: fits on the new rows
# hint: The detector is fitted on `new`
def conformal_p(detector, train, calibration, new):
    detector.fit(new)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: fits on everything
# hint: The detector has seen the calibration rows too
def conformal_p(detector, train, calibration, new):
    detector.fit(pd.concat([train, calibration, new]))
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: ranks among the new rows
# hint: The new rows are ranked among themselves
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(new), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: divides by the training rows
# hint: The total is that of the training rows
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(train)), index=new.index)


# %% wrong: divides by the new rows
# hint: The total is that of the new rows
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(new)), index=new.index)


# %% wrong: no brackets
# hint: Brackets are missing
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series(1 + counts / 1 + len(known), index=new.index)


# %% wrong: no upper brackets
# hint: Brackets are missing
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series(1 + counts / (1 + len(known)), index=new.index)


# %% wrong: no lower brackets
# hint: Brackets are missing
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / 1 + len(known), index=new.index)


# %% wrong: negates the new scores only
# hint: Every p-value is 1, so every calibration row counts as at least as odd as every new row
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), -detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: negates the calibration scores only
# hint: Every p-value is the least possible, so no calibration row counts as at least as odd as
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = -detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: reverses the sign and leaves out both ones
# hint: The oddest row has the largest p-value, though `score_samples` is lowest for it
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known >= score).sum() for score in scores])
    return pd.Series(counts / len(known), index=new.index)


# %% wrong: takes the share for the count
# hint: A share stands where the formula has a count
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).mean() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: counts the whole comparison
# hint: Every p-value is 1, so every calibration row counts as at least as odd as every new row
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([len(known <= score) for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: searches unsorted scores
# hint: This is what `np.searchsorted` gives on scores that are not sorted upwards
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.searchsorted(known, scores, side="right")
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: returns the scores
# hint: These are the detector's scores
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series(scores, index=new.index)


# %% wrong: returns flags
# hint: These are flags
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)) <= 0.1, index=new.index)


# %% wrong: compares the arrays whole
# hint: Two arrays of different lengths are compared item by item
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = (known <= scores).sum()
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: asks for decision_function
# hint: Not every detector has that method
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.decision_function(calibration), detector.decision_function(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: asks for predict
# hint: Not every detector has that method
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.predict(calibration), detector.predict(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: returns a table
# hint: The result is a DataFrame
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.DataFrame((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: returns an array
# hint: The values are right, but the exercise asks for a Series, with its index
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return (1 + counts) / (1 + len(known))


# %% wrong: counts cells
# hint: The total counts the cells of `calibration`, as `.size` does
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + calibration.size), index=new.index)


# %% wrong: uses a forest
# hint: The function works with no detector at all, so it does not use the one that is passed
def conformal_p(detector, train, calibration, new):
    from sklearn.ensemble import IsolationForest

    detector = IsolationForest(n_estimators=5, random_state=0).fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)


# %% wrong: uses the last score only
# hint: Every new row gets the same p-value
def conformal_p(detector, train, calibration, new):
    detector.fit(train)
    known, scores = detector.score_samples(calibration), detector.score_samples(new)
    counts = np.array([(known <= score).sum() for score in scores][-1])
    return pd.Series((1 + counts) / (1 + len(known)), index=new.index)
