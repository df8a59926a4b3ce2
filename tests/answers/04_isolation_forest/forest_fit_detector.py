"""Exercise 2: fit_detector."""


# %% right: make_pipeline, on an array
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    model = make_pipeline(
        StandardScaler(),
        IsolationForest(
            n_estimators=n_estimators, random_state=seed, contamination=0.001 * alerts_per_1000
        ),
    )
    model.fit(train[features].to_numpy())
    return model


# %% right: settings through set_params
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    model = Pipeline([("s", StandardScaler()), ("f", IsolationForest())])
    model.set_params(
        f__n_estimators=n_estimators, f__random_state=seed, f__contamination=alerts_per_1000 / 1e3
    )
    return model.fit(train.loc[:, features])


# %% wrong: sets no random_state
# hint: The forest has no `random_state`
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(n_estimators=n_estimators, contamination=alerts_per_1000 / 1000)
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: always uses seed 0
# hint: `random_state` is fixed in the code
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=0
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: fits on ids and labels too
# hint: The label went into the fit
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(
        train.select_dtypes("number")
    )


# %% wrong: reads the rate as a percentage
# hint: For another table and a higher rate, `contamination` comes out above 0.5.
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 100, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: returns the pipeline unfitted
# hint: The forest has no trees yet
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)])


# %% wrong: leaves out the scaler
# hint: The first step is not a StandardScaler
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("forest", forest)]).fit(train[features])


# %% wrong: passes the rate as it is
# hint: `contamination` is a share, above 0 and at most 0.5. Convert it
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit(train[features])


# %% wrong: divides by the number of rows
# hint: For another table and a higher rate, `contamination` comes out above 0.5.
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / len(train)
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit(train[features])


# %% wrong: returns the forest
# hint: The result is the forest alone
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / 1000
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit(train[features])[-1]


# %% wrong: returns the verdicts
# hint: The result is an array
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / 1000
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit_predict(train[features])


# %% wrong: passes the scaler's class
# hint: A class stands where an object of it is needed, or `fit`
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / 1000
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler, forest).fit(train[features])


# %% wrong: always fits on the sensors
# hint: The function looks for a column that this table lacks
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / 1000
    forest = IsolationForest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit(train[SENSORS])


# %% right: a subclass of the forest
class Forest(IsolationForest):
    pass


def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    share = alerts_per_1000 / 1000
    forest = Forest(n_estimators=n_estimators, contamination=share, random_state=seed)
    return make_pipeline(StandardScaler(), forest).fit(train[features])


# %% wrong: returns only the settings
# hint: The result is a Pipeline with just those two steps
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    from types import SimpleNamespace

    settings = {"contamination": alerts_per_1000 / 1000, "random_state": seed}
    return [SimpleNamespace(**settings, n_estimators=n_estimators, estimators_=[0] * n_estimators)]


# %% wrong: strips the caller's table
# hint: changes the caller's table
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    train.drop(columns=train.columns.difference(features), inplace=True)
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])
