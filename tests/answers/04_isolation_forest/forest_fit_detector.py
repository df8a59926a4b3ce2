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
# hint: as its `random_state`
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(n_estimators=n_estimators, contamination=alerts_per_1000 / 1000)
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: always uses seed 0
# hint: fix none in the code
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=0
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: fits on ids and labels too
# hint: ids and labels stay out
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(
        train.select_dtypes("number")
    )


# %% wrong: reads the rate as a percentage
# hint: convert it from alerts per 1,000
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 100, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)]).fit(train[features])


# %% wrong: returns the pipeline unfitted
# hint: Call `fit`
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("scale", StandardScaler()), ("forest", forest)])


# %% wrong: leaves out the scaler
# hint: just those two steps
def fit_detector(train, features, alerts_per_1000, n_estimators, seed):
    forest = IsolationForest(
        n_estimators=n_estimators, contamination=alerts_per_1000 / 1000, random_state=seed
    )
    return Pipeline([("forest", forest)]).fit(train[features])
