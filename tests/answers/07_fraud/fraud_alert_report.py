"""Exercise 1: alert_report."""


# %% right: means of masked Series
def alert_report(alerts, is_fraud):
    truth = is_fraud.loc[alerts.index]
    return {
        "alerts": len(alerts[alerts]),
        "false_positives": alerts[~truth].sum(),
        "recall": alerts[truth].mean(),
        "precision": truth[alerts].mean(),
    }


# %% right: scikit-learn's metrics
def alert_report(alerts, is_fraud):
    truth = is_fraud.reindex(alerts.index)
    return {
        "alerts": int(alerts.sum()),
        "false_positives": confusion_matrix(truth, alerts, labels=[False, True])[0, 1],
        "recall": recall_score(truth, alerts, zero_division=np.nan),
        "precision": precision_score(truth, alerts, zero_division=np.nan),
    }


# %% wrong: swaps recall and precision
# hint: Recall divides by the frauds
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": raised,
        "false_positives": raised - caught,
        "recall": caught / raised if raised else np.nan,
        "precision": caught / frauds if frauds else np.nan,
    }


# %% wrong: counts the missed frauds as false positives
# hint: `false_positives` counts a fraud
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": raised,
        "false_positives": frauds - caught,
        "recall": caught / frauds if frauds else np.nan,
        "precision": caught / raised if raised else np.nan,
    }


# %% wrong: gives 0 for an undefined share
# hint: With no alerts, the precision is given as 0. It is NaN.
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": raised,
        "false_positives": raised - caught,
        "recall": caught / frauds if frauds else 0,
        "precision": caught / raised if raised else 0,
    }


# %% wrong: matches rows by position
# hint: by index label
def alert_report(alerts, is_fraud):
    raised, frauds, caught = (
        alerts.sum(),
        is_fraud.sum(),
        (alerts.to_numpy() & is_fraud.to_numpy()).sum(),
    )
    return {
        "alerts": raised,
        "false_positives": raised - caught,
        "recall": caught / frauds if frauds else np.nan,
        "precision": caught / raised if raised else np.nan,
    }


# %% wrong: gives percentages
# hint: Shares run from 0 to 1
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": raised,
        "false_positives": raised - caught,
        "recall": 100 * caught / frauds if frauds else np.nan,
        "precision": 100 * caught / raised if raised else np.nan,
    }


# %% wrong: misspells a key
# hint: The key 'false_positive' should be spelt 'false_positives'.
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": raised,
        "false_positive": raised - caught,
        "recall": caught / frauds if frauds else np.nan,
        "precision": caught / raised if raised else np.nan,
    }


# %% wrong: counts every row as an alert
# hint: `alerts` counts every row
def alert_report(alerts, is_fraud):
    raised, frauds, caught = alerts.sum(), is_fraud.sum(), (alerts & is_fraud).sum()
    return {
        "alerts": len(alerts),
        "false_positives": raised - caught,
        "recall": caught / frauds if frauds else np.nan,
        "precision": caught / raised if raised else np.nan,
    }


# %% wrong: joins the masks with or
# hint: Five frauds count as caught, where there is one
def alert_report(alerts, is_fraud):
    raised, frauds = alerts.sum(), is_fraud.sum()
    caught = (alerts | is_fraud).sum()
    false = (alerts & ~is_fraud).sum()
    recall = caught / frauds if frauds else np.nan
    precision = caught / raised if raised else np.nan
    return {"alerts": raised, "false_positives": false, "recall": recall, "precision": precision}


# %% wrong: takes the length of masks
# hint: `len` of a mask counts every row
def alert_report(alerts, is_fraud):
    raised, frauds = alerts.sum(), is_fraud.sum()
    caught = len(alerts & is_fraud)
    false = len(alerts & ~is_fraud)
    recall = caught / frauds if frauds else np.nan
    precision = caught / raised if raised else np.nan
    return {"alerts": raised, "false_positives": false, "recall": recall, "precision": precision}


# %% wrong: rounds to four places
# hint: The shares are rounded
def alert_report(alerts, is_fraud):
    raised, frauds = alerts.sum(), is_fraud.sum()
    caught = (alerts & is_fraud).sum()
    false = (alerts & ~is_fraud).sum()
    recall = caught / frauds if frauds else np.nan
    precision = caught / raised if raised else np.nan
    return {
        "alerts": raised,
        "false_positives": false,
        "recall": round(recall, 4),
        "precision": round(precision, 4),
    }


# %% wrong: guards both shares by the catch
# hint: The recall is NaN, though there is a fraud to find
def alert_report(alerts, is_fraud):
    raised, frauds = alerts.sum(), is_fraud.sum()
    caught = (alerts & is_fraud).sum()
    false = (alerts & ~is_fraud).sum()
    recall = caught / frauds if caught else np.nan
    precision = caught / raised if caught else np.nan
    return {"alerts": raised, "false_positives": false, "recall": recall, "precision": precision}


# %% wrong: counts missed frauds as false positives
# hint: counts the missed frauds too
def alert_report(alerts, is_fraud):
    caught = (alerts & is_fraud).sum()
    return {
        "alerts": alerts.sum(),
        "false_positives": (alerts ^ is_fraud).sum(),
        "recall": caught / is_fraud.sum() if is_fraud.any() else np.nan,
        "precision": caught / alerts.sum() if alerts.any() else np.nan,
    }


# %% wrong: counts every alert as a false positive
# hint: counts every alert
def alert_report(alerts, is_fraud):
    caught = (alerts & is_fraud).sum()
    return {
        "alerts": alerts.sum(),
        "false_positives": alerts.sum(),
        "recall": caught / is_fraud.sum() if is_fraud.any() else np.nan,
        "precision": caught / alerts.sum() if alerts.any() else np.nan,
    }


# %% wrong: counts the honest rows that pass
# hint: the honest rows that were not flagged
def alert_report(alerts, is_fraud):
    caught = (alerts & is_fraud).sum()
    return {
        "alerts": alerts.sum(),
        "false_positives": (~alerts & ~is_fraud).sum(),
        "recall": caught / is_fraud.sum() if is_fraud.any() else np.nan,
        "precision": caught / alerts.sum() if alerts.any() else np.nan,
    }
