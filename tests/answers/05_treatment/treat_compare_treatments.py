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
# hint: no test rows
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
# hint: limit from train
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
# hint: same training rows from X and y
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
# hint: one limit learned from train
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
# hint: in both frames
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
# hint: Use `quantile`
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
