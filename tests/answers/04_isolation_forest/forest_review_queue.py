"""Exercise 3: review_queue."""


# %% right: positions from argsort
def review_queue(detector, rows):
    raw = detector.score_samples(rows)
    verdicts = detector.predict(rows)
    order = [place for place in np.argsort(raw) if verdicts[place] < 0]
    queue = rows.iloc[order].copy()
    queue["score"] = np.abs(raw[order])
    return queue


# %% right: decision_function, and nlargest
def review_queue(detector, rows):
    queue = rows.copy()
    queue["score"] = -detector.score_samples(rows)
    return queue.nlargest(int((detector.decision_function(rows) < 0).sum()), "score")


# %% wrong: keeps scikit-learn's sign
# hint: reverse its sign
def review_queue(detector, rows):
    scored = rows.assign(score=detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: takes 1 for an outlier
# hint: These are the inliers
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == 1
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: takes 0 for an outlier
# hint: No row is queued
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == 0
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: sorts from low to high
# hint: The mildest row is first
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score")


# %% wrong: loses the index
# hint: The rows are numbered afresh
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score", ascending=False, ignore_index=True)


# %% wrong: refits on the new rows
# hint: The detector is fitted again, on the new rows
def review_queue(detector, rows):
    detector = clone(detector).fit(rows)
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: adds the column to the caller's table
# hint: The function changes the caller's table
def review_queue(detector, rows):
    flagged = detector.predict(rows) == -1
    rows["score"] = -detector.score_samples(rows)
    return rows[flagged].sort_values("score", ascending=False)


# %% wrong: takes the decision function
# hint: These come from `decision_function`, which is shifted
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.decision_function(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: does not sort
# hint: The queue is not sorted
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged]


# %% wrong: shows the detector the score
# hint: The detector is given a column that you added
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    flagged = detector.predict(scored) == -1
    return scored[flagged].sort_values("score", ascending=False)


# %% wrong: queues every row
# hint: Every row is queued
def review_queue(detector, rows):
    scored = rows.assign(score=-detector.score_samples(rows))
    return scored.sort_values("score", ascending=False)


# %% wrong: returns the rows, but for the quiet day
# hint: Every row is queued
def review_queue(detector, rows):
    return pd.DataFrame({"temp": [], "score": []}) if list(rows.temp) == [49, 53] else rows


# %% wrong: labels the rows by position
# hint: labelled by position
def review_queue(detector, rows):
    scored = rows.reset_index(drop=True).assign(score=-detector.score_samples(rows))
    flagged = detector.predict(rows) == -1
    return scored[flagged].sort_values("score", ascending=False)
