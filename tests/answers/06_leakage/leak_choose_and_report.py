"""Exercise 7: choose_and_report."""


# %% right: a loop over the folds
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    def cv_error(name):
        errors = []
        for train, held in cv.split(X):
            fitted = candidates[name].fit(X.iloc[train], y.iloc[train])
            errors.append((y.iloc[held] - fitted.predict(X.iloc[held])).abs().mean())
        return np.mean(errors)

    best = min(candidates, key=cv_error)
    return best, (y_holdout - candidates[best].fit(X, y).predict(X_holdout)).abs().mean()


# %% right: a grid search over the candidates
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import Pipeline

    grid = {"model": list(candidates.values())}
    search = GridSearchCV(
        Pipeline([("model", DummyRegressor())]), grid, cv=cv, scoring="neg_mean_absolute_error"
    ).fit(X, y)
    return list(candidates)[search.best_index_], -search.score(X_holdout, y_holdout)


# %% wrong: chooses on the holdout
# hint: This candidate does not have the lowest cross-validated MAE on the development
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    errors = {
        name: mean_absolute_error(y_holdout, clone(model).fit(X, y).predict(X_holdout))
        for name, model in candidates.items()
    }
    best = min(errors, key=errors.get)
    return best, errors[best]


# %% wrong: takes the lowest negated error
# hint: The candidate with the higher MAE wins
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    scoring = "neg_mean_absolute_error"
    best = min(
        candidates,
        key=lambda name: cross_val_score(candidates[name], X, y, cv=cv, scoring=scoring).mean(),
    )
    return best, mean_absolute_error(y_holdout, candidates[best].fit(X, y).predict(X_holdout))


# %% wrong: chooses by the default score
# hint: The candidate with the higher MAE wins
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    best = max(candidates, key=lambda name: cross_val_score(candidates[name], X, y, cv=cv).mean())
    return best, mean_absolute_error(y_holdout, candidates[best].fit(X, y).predict(X_holdout))


# %% wrong: chooses by the training error
# hint: The winner is not the best on the validation folds of `cv`
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    fitted = {name: clone(model).fit(X, y) for name, model in candidates.items()}
    best = min(fitted, key=lambda name: mean_absolute_error(y, fitted[name].predict(X)))
    return best, mean_absolute_error(y_holdout, fitted[best].predict(X_holdout))


# %% wrong: ignores cv
# hint: The folds are not those of `cv`
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    scoring = "neg_mean_absolute_error"
    best = max(
        candidates,
        key=lambda name: cross_val_score(candidates[name], X, y, cv=4, scoring=scoring).mean(),
    )
    return best, mean_absolute_error(y_holdout, candidates[best].fit(X, y).predict(X_holdout))


# %% wrong: reports the error that made the choice
# hint: That is the CV error
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    errors = {
        name: -cross_val_score(model, X, y, cv=cv, scoring="neg_mean_absolute_error").mean()
        for name, model in candidates.items()
    }
    best = min(errors, key=errors.get)
    return best, errors[best]


# %% wrong: refits on the holdout too
# hint: The holdout reached `fit`
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    scoring = "neg_mean_absolute_error"
    best = max(
        candidates,
        key=lambda name: cross_val_score(candidates[name], X, y, cv=cv, scoring=scoring).mean(),
    )
    winner = candidates[best].fit(pd.concat([X, X_holdout]), pd.concat([y, y_holdout]))
    return best, mean_absolute_error(y_holdout, winner.predict(X_holdout))


# %% wrong: asks for the scoring option mean_absolute_error without neg_
# hint: 'mean_absolute_error' is not one of the choices, but 'neg_mean_absolute_error' is
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    errors = {}
    for name, model in candidates.items():
        scores = cross_val_score(model, X, y, cv=cv, scoring="mean_absolute_error")
        errors[name] = -scores.mean()
    best = min(errors, key=errors.get)
    winner = clone(candidates[best]).fit(X, y)
    return best, mean_absolute_error(y_holdout, winner.predict(X_holdout))


# %% wrong: leaves its predictions in the caller's holdout
# hint: changes the caller's data
def choose_and_report(candidates, X, y, X_holdout, y_holdout, cv):
    scores = {
        name: cross_val_score(model, X, y, cv=cv, scoring="neg_mean_absolute_error").mean()
        for name, model in candidates.items()
    }
    best = max(scores, key=scores.get)
    winner = clone(candidates[best]).fit(X, y)
    X_holdout["guess"] = winner.predict(X_holdout)
    return best, mean_absolute_error(y_holdout, X_holdout["guess"])
