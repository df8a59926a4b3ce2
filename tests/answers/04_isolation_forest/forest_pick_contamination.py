"""Exercise 7: pick_contamination."""


# %% right: scikit-learn's metrics in a loop
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = (verdicts[share] == -1).astype(int)
        if alerts.any() and precision_score(labels, alerts) >= min_precision:
            recall = recall_score(labels, alerts)
            if recall > best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best


# %% right: the smallest of a list of pairs
def pick_contamination(verdicts, labels, min_precision):
    reviewed = {share: labels[verdicts[share] < 0] for share in verdicts}
    options = [
        (-rows.sum(), share)
        for share, rows in reviewed.items()
        if len(rows) and rows.mean() >= min_precision
    ]
    if not options:
        raise ValueError("none qualifies")
    return min(options)[1]


# %% wrong: compares -1 and 1 with 0 and 1
# hint: Only one of this candidate's eight alerts is true
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == 1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: picks the most precise
# hint: This candidate qualifies, but another finds more anomalies
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = precision[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: divides by the anomalies
# hint: This candidate's precision is 0.5, which is too low
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / labels.sum()
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: excludes the limit
# hint: A precision equal to `min_precision` is refused
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = found[precision > min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: takes the first column on a tie
# hint: smallest contamination
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.idxmax()


# %% wrong: lets a silent candidate qualify
# hint: A candidate that flags nothing is chosen
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = (found / flagged.sum()).fillna(1)
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: swaps the arguments of precision_score
# hint: This candidate's precision is 0.5, which is too low
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = verdicts[share] == -1
        if alerts.any() and precision_score(alerts, labels) >= min_precision:
            recall = recall_score(labels, alerts)
            if recall > best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best


# %% wrong: swaps the arguments of both metrics
# hint: Precision and recall have changed places
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = verdicts[share] == -1
        if alerts.any() and precision_score(alerts, labels) >= min_precision:
            recall = recall_score(alerts, labels)
            if recall > best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best


# %% wrong: scores the raw verdicts
# hint: `predict` gives -1 and 1, but the labels are 1 and 0.
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = verdicts[share]
        if alerts.any() and precision_score(labels, alerts) >= min_precision:
            recall = recall_score(labels, alerts)
            if recall > best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best


# %% wrong: returns the recall
# hint: This is the best recall
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = verdicts[share] == -1
        if alerts.any() and precision_score(labels, alerts) >= min_precision:
            recall = recall_score(labels, alerts)
            if recall > best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best_recall


# %% wrong: lets the largest win a tie
# hint: A tie on recall does not go to the smallest contamination
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for share in sorted(verdicts.columns):
        alerts = verdicts[share] == -1
        if alerts.any() and precision_score(labels, alerts) >= min_precision:
            recall = recall_score(labels, alerts)
            if recall >= best_recall:
                best, best_recall = share, recall
    if best is None:
        raise ValueError("none qualifies")
    return best


# %% wrong: returns the ValueError instead of raising it
# hint: returns the error
def pick_contamination(verdicts, labels, min_precision):
    best, best_recall = None, -1
    for c in sorted(verdicts.columns):
        flagged = (verdicts[c] == -1).astype(int)
        if flagged.sum() == 0:
            continue
        precision = precision_score(labels, flagged)
        recall = recall_score(labels, flagged)
        if precision >= min_precision and recall > best_recall:
            best, best_recall = c, recall
    if best is None:
        return ValueError("no candidate is precise enough")
    return best
