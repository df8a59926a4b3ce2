"""Exercise 6: compare_treatments."""


# %% right: numpy's polyfit
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% right: scikit-learn pipelines
def compare_treatments(train, test, feature, target, quantile=0.95):
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.preprocessing import FunctionTransformer

    limit = train[feature].quantile(quantile)
    cap = FunctionTransformer(lambda X: X.clip(upper=limit))
    logged = make_pipeline(FunctionTransformer(np.log1p), LinearRegression())
    contest = {
        "keep": (LinearRegression(), train),
        "remove": (LinearRegression(), train[~(train[feature] > limit)]),
        "cap": (make_pipeline(cap, LinearRegression()), train),
        "log": (TransformedTargetRegressor(logged, func=np.log1p, inverse_func=np.expm1), train),
    }
    errors = {}
    for name, (model, rows) in contest.items():
        model.fit(rows[[feature]], rows[target])
        errors[name] = mean_absolute_error(test[target], model.predict(test[[feature]]))
    return errors


# %% wrong: drops test rows as well
# hint: Test rows above the limit are dropped too
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u[u <= limit]) - v[u <= limit],
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: learns the limit from train and test
# hint: The test rows have shaped the limit
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(pd.concat([x, u]), quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: drops rows from X but not y
# hint: Two things that must match row for row differ in length
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y, u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: recomputes the cap on the test rows
# hint: The test rows are capped at a limit of their own
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, u.quantile(quantile))) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: caps the training rows only
# hint: The test rows are not capped
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, u) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: scores in logs
# hint: convert the predictions back
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": line(np.log1p(x), np.log1p(y), np.log1p(u)) - np.log1p(v),
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: ignores the quantile
# hint: The limit ignores `quantile`
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, 0.95)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: removes a row on the limit
# hint: exactly on the limit
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x < limit], y[x < limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: takes the RMSE
# hint: This is the root mean squared error
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: (miss**2).mean() ** 0.5 for name, miss in misses.items()}


# %% wrong: takes the MSE
# hint: This is the mean squared error
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: (miss**2).mean() for name, miss in misses.items()}


# %% wrong: scores the training rows
# hint: This is the error on the training rows
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], train[feature], train[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: fits on the test rows
# hint: The line is fitted on the test rows
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = test[feature], test[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: does not convert the predictions back
# hint: Predictions in logs are scored against the plain target
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": line(np.log1p(x), np.log1p(y), np.log1p(u)) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: converts back with exp
# hint: `exp` leaves the 1 that `log1p` added
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.exp(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: takes plain logs
# hint: This uses `log` and `exp`
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.exp(line(np.log(x), np.log(y), np.log(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: logs only the feature
# hint: Only the feature is logged
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": line(np.log1p(x), y, np.log1p(u)) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: logs only the target
# hint: Only the target is logged
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(x, np.log1p(y), u)) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: keeps the rows above the limit
# hint: The line is fitted on the rows above the limit
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x > limit], y[x > limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: caps the test rows only
# hint: The training rows are not capped
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "remove": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(x, y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: misspells a key
# hint: The key 'removed' should be spelt 'remove'.
def compare_treatments(train, test, feature, target, quantile=0.95):
    def line(x_fit, y_fit, x_new):
        return np.polyval(np.polyfit(x_fit, y_fit, 1), x_new)

    x, y, u, v = train[feature], train[target], test[feature], test[target]
    limit = np.quantile(x, quantile)
    misses = {
        "keep": line(x, y, u) - v,
        "removed": line(x[x <= limit], y[x <= limit], u) - v,
        "cap": line(np.minimum(x, limit), y, np.minimum(u, limit)) - v,
        "log": np.expm1(line(np.log1p(x), np.log1p(y), np.log1p(u))) - v,
    }
    return {name: miss.abs().mean() for name, miss in misses.items()}


# %% wrong: leaves a column in the caller's frame
# hint: changes one of the caller's frames
def compare_treatments(train, test, feature, target, quantile=0.95):
    X, y, X_test = train[[feature]], train[target], test[[feature]]
    limit = train[feature].quantile(quantile)
    kept = train["kept"] = train[feature] <= limit

    def predict(X_fit, y_fit, X_new):
        return LinearRegression().fit(X_fit, y_fit).predict(X_new)

    predictions = {
        "keep": predict(X, y, X_test),
        "remove": predict(X[kept], y[kept], X_test),
        "cap": predict(X.clip(upper=limit), y, X_test.clip(upper=limit)),
        "log": np.expm1(predict(np.log1p(X), np.log1p(y), np.log1p(X_test))),
    }
    return {name: mean_absolute_error(test[target], guess) for name, guess in predictions.items()}
