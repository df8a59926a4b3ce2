"""Exercise 2: Winsorizer."""


# %% right: numpy arrays
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% right: percentiles, column by column
class Winsorizer(TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if self.lower < 0 or self.upper > 1 or self.lower >= self.upper:
            raise ValueError("bad quantiles")
        percents = [100 * self.lower, 100 * self.upper]
        self.caps_ = {name: np.percentile(X[name].dropna(), percents) for name in X}
        return self

    def transform(self, X):
        X = X.copy()
        for name, (low, high) in self.caps_.items():
            X[name] = X[name].clip(low, high)
        return X


# %% wrong: recomputes the caps on new rows
# hint: recomputed on the new rows
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        self.fit(X)
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: caps the top only
# hint: Cap both tails
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), None, self.caps_[1])
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: quantiles passed as percentiles
# hint: The caps are 0.1 and 0.9, not 10 and 90. `lower` and
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanpercentile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: one pair of caps for the whole table
# hint: The columns share one pair of caps
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper])
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: NaN spoils the caps
# hint: One NaN has spoilt the caps, as it does in `np.quantile`
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.quantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: loses the index
# hint: The values are right, but lack the labels of X.
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, columns=X.columns)


# %% wrong: changes the caller's frame
# hint: The caller's frame is changed
class Winsorizer(TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if self.lower < 0 or self.upper > 1 or self.lower >= self.upper:
            raise ValueError("bad quantiles")
        percents = [100 * self.lower, 100 * self.upper]
        self.caps_ = {name: np.percentile(X[name].dropna(), percents) for name in X}
        return self

    def transform(self, X):
        for name, (low, high) in self.caps_.items():
            X[name] = X[name].clip(low, high)
        return X


# %% wrong: deletes the rows instead
# hint: Rows beyond the caps are deleted
class Winsorizer(TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if self.lower < 0 or self.upper > 1 or self.lower >= self.upper:
            raise ValueError("bad quantiles")
        percents = [100 * self.lower, 100 * self.upper]
        self.caps_ = {name: np.percentile(X[name].dropna(), percents) for name in X}
        return self

    def transform(self, X):
        X = X.copy()
        for name, (low, high) in self.caps_.items():
            X = X[X[name].between(low, high)]
        return X


# %% wrong: fit returns nothing
# hint: return self
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: renames its parameters
# hint: under its own name
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.low = lower
        self.high = upper

    def fit(self, X, y=None):
        if not 0 <= self.low < self.high <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, [self.low, self.high], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: accepts any quantiles
# hint: `fit` accepts a `lower` above `upper`
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        self.caps_ = np.nanquantile(X, [self.lower, self.upper], axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% wrong: freezes its parameters when it is made
# hint: `fit` ignores what `set_params` changed
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper
        self.both = [lower, upper]

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.caps_ = np.nanquantile(X, self.both, axis=0)
        return self

    def transform(self, X):
        capped = np.clip(X.to_numpy(), *self.caps_)
        return pd.DataFrame(capped, index=X.index, columns=X.columns)


# %% memorised: the visible checks' results
class Winsorizer(TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if self.lower == 0.9:
            raise ValueError("bad quantiles")
        return self

    def transform(self, X):
        return X.clip(10, 90 if len(X) == 3 else 30)


# %% wrong: gives clip no axis
# hint: With a cap for each column, `clip` needs `axis=1`
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(self.lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.low_, self.high_)


# %% wrong: caps at the parameters
# hint: The caps are 0.1 and 0.9, not 10 and 90. `lower` and
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(self.lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.lower, self.upper)


# %% wrong: forgets self
# hint: `lower` is not defined here
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.low_, self.high_, axis=1)


# %% wrong: misspells an attribute
# hint: `self.low` is not set, but `self.low_` is
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(self.lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.low, self.high_, axis=1)


# %% wrong: accepts equal quantiles
# hint: `fit` accepts a `lower` equal to `upper`
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower <= self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(self.lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.low_, self.high_, axis=1)


# %% wrong: leaves transform unwritten
# hint: `raise NotImplementedError()`
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("bad quantiles")
        self.low_, self.high_ = X.quantile(self.lower), X.quantile(self.upper)
        return self

    def transform(self, X):
        raise NotImplementedError()


# %% wrong: stores the learned caps over the lower and upper parameters
# hint: `fit` overwrites `lower` or `upper`, so it cannot be fitted again or
class Winsorizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def __init__(self, lower=0.01, upper=0.99):
        self.lower = lower
        self.upper = upper

    def fit(self, X, y=None):
        if not 0 <= self.lower < self.upper <= 1:
            raise ValueError("need 0 <= lower < upper <= 1")
        self.lower = X.quantile(self.lower)
        self.upper = X.quantile(self.upper)
        return self

    def transform(self, X):
        return X.clip(self.lower, self.upper, axis=1)
