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
# hint: An alert is -1
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == 1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: picks the most precise
# hint: then go by recall
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / flagged.sum()
    qualified = precision[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: divides by the anomalies
# hint: Precision divides by alerts
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = found / labels.sum()
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()


# %% wrong: excludes the limit
# hint: includes the limit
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
# hint: with no alerts never does
def pick_contamination(verdicts, labels, min_precision):
    flagged = verdicts == -1
    found = flagged[labels == 1].sum()
    precision = (found / flagged.sum()).fillna(1)
    qualified = found[precision >= min_precision]
    if qualified.empty:
        raise ValueError("No candidate is precise enough.")
    return qualified.sort_index().idxmax()
