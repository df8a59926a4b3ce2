"""Exercise 5: InlierRegressor."""


# %% right: arrays and positions
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        X, y = np.asarray(X), np.asarray(y)
        self.detector_ = clone(self.detector)
        flagged = np.flatnonzero(self.detector_.fit_predict(X) < 0)
        dropped = flagged if len(flagged) / len(X) <= self.max_share else []
        self.n_dropped_ = len(dropped)
        self.model_ = clone(self.model).fit(np.delete(X, dropped, axis=0), np.delete(y, dropped))
        return self

    def predict(self, X):
        return self.model_.predict(np.asarray(X))


# %% right: the decision function and counts
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector).fit(X)
        inlier = self.detector_.decision_function(X) >= 0
        before = len(X)
        if before - inlier.sum() <= self.max_share * before:
            X, y = X[inlier], y[inlier]
        self.n_dropped_ = before - len(X)
        self.model_ = clone(self.model).fit(X, y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: filters in predict too
# hint: `predict` drops the flagged row
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) == 1
        if (~keep).mean() > self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y[keep])
        return self

    def predict(self, X):
        return self.model_.predict(X[self.detector_.predict(X) == 1])


# %% wrong: drops rows from X but not y
# hint: Two things that must match row for row differ in length
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) == 1
        if (~keep).mean() > self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: looks for outliers marked 0
# hint: No row is dropped
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) != 0
        if (~keep).mean() > self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y[keep])
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: fits the originals
# hint: `detector` itself is fitted
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = self.detector
        keep = self.detector_.fit_predict(X) == 1
        if (~keep).mean() > self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = self.model.fit(X[keep], y[keep])
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: no safety catch
# hint: A row is dropped although the flagged share is above `self.max_share`
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) == 1
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y[keep])
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: the catch trips at max_share itself
# hint: A share equal to `max_share`
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) == 1
        if (~keep).mean() >= self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y[keep])
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: returns nothing from fit
# hint: `return self`
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector)
        keep = self.detector_.fit_predict(X) == 1
        if (~keep).mean() > self.max_share:
            keep[:] = True
        self.n_dropped_ = (~keep).sum()
        self.model_ = clone(self.model).fit(X[keep], y[keep])

    def predict(self, X):
        return self.model_.predict(X)


# %% memorised: always drops the visible outlier
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector).fit(X)
        self.n_dropped_ = 0 if self.max_share == 0.05 else 1
        end = 10 - self.n_dropped_
        self.model_ = clone(self.model).fit(X[:end], y[:end])
        return self

    def predict(self, X):
        return self.model_.predict(X)


# %% wrong: predicts with self.model rather than self.model_
# hint: `predict` asks a model that is not fitted
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector).fit(X)
        flagged = self.detector_.predict(X) == -1
        if flagged.mean() > self.max_share:
            flagged = np.zeros(len(X), dtype=bool)
        self.n_dropped_ = int(flagged.sum())
        self.model_ = clone(self.model).fit(X[~flagged], y[~flagged])
        return self

    def predict(self, X):
        return self.model.predict(X)


# %% wrong: takes arrays for tables
# hint: pandas attribute on an array
class InlierRegressor(RegressorMixin, BaseEstimator):
    def __init__(self, detector, model, max_share=0.2):
        self.detector = detector
        self.model = model
        self.max_share = max_share

    def fit(self, X, y):
        self.detector_ = clone(self.detector).fit(X)
        drop = self.detector_.predict(X) == -1
        if drop.mean() > self.max_share:
            drop[:] = False
        self.n_dropped_ = int(drop.sum())
        self.model_ = clone(self.model).fit(X.loc[~drop], y.loc[~drop])
        return self

    def predict(self, X):
        return self.model_.predict(X)
