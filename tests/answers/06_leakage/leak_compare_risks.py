"""Exercise 8: compare_risks."""


# %% right: one way at a time
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% right: the log loss by hand, and a dummy for the base rate
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    def judge(model, X, y):
        risk = clone(model).fit(X, y).predict_proba(X_holdout)[:, 1]
        return [-np.log(np.where(y_holdout == 1, risk, 1 - risk)).mean(), risk.mean()]

    return {
        "cleaned": judge(model, X.loc[keep], y.loc[keep]),
        "plain": judge(model, X, y),
        "base": judge(DummyClassifier(), X, y),
    }


# %% wrong: labels for probabilities
# hint: `predict` gives labels
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict(X_holdout)
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: the other column
# hint: probabilities of the label 0
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 0]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: both columns
# hint: over both columns
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: one clone fitted twice
# hint: the cleaned model's figures
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = plain.fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: never cleans
# hint: the plain model's figures
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X, y)
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: the base rate of the holdout
# hint: learned from the holdout
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y_holdout.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: the base rate of the kept rows
# hint: that of the kept rows
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = clone(model).fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y[keep].mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: fits the original
# hint: `model` itself is fitted
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    plain = model.fit(X, y)
    cleaned = clone(model).fit(X[keep], y[keep])
    base = [y.mean()] * len(y_holdout)
    result = {"base": (log_loss(y_holdout, base), base[0])}
    for name, fitted in [("plain", plain), ("cleaned", cleaned)]:
        risk = fitted.predict_proba(X_holdout)[:, 1]
        result[name] = (log_loss(y_holdout, risk), risk.mean())
    return result


# %% wrong: the base rate as one number
# hint: repeat that number with `np.full`
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    risks = {
        "base": y.mean(),
        "plain": clone(model).fit(X, y).predict_proba(X_holdout)[:, 1],
        "cleaned": clone(model).fit(X[keep], y[keep]).predict_proba(X_holdout)[:, 1],
    }
    return {name: (log_loss(y_holdout, risk), risk.mean()) for name, risk in risks.items()}


# %% wrong: the risks before the labels
# hint: The labels come first
def compare_risks(model, keep, X, y, X_holdout, y_holdout):
    risks = {
        "base": np.full(len(y_holdout), y.mean()),
        "plain": clone(model).fit(X, y).predict_proba(X_holdout)[:, 1],
        "cleaned": clone(model).fit(X[keep], y[keep]).predict_proba(X_holdout)[:, 1],
    }
    return {name: (log_loss(risk, y_holdout), risk.mean()) for name, risk in risks.items()}
