"""Exercise 5: Cook's distance."""


# %% right: drops each label
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% right: the hat matrix
def cooks_distance(X, y):
    design = np.column_stack([np.ones(len(X)), X])
    n, c = design.shape
    hat = design @ np.linalg.pinv(design)
    residual, leverage = y - hat @ y.to_numpy(), np.diag(hat)
    variance = (residual**2).sum() / (n - c)
    return residual**2 / (c * variance) * leverage / (1 - leverage) ** 2


# %% wrong: forgets the intercept
# hint: c leaves out the intercept
def cooks_distance(X, y):
    n, c = len(X), X.shape[1]
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: divides the variance by n
# hint: The squared residuals are divided by n
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / n
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: divides the variance by n minus one
# hint: The squared residuals are divided by n - 1. Divide them by
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - 1)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: predicts the other rows only
# hint: The row that was left out is not predicted
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.drop(label).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: predicts the one row only
# hint: Only the row that was left out is predicted
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares[label])
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: averages the differences
# hint: The squared differences are averaged
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.mean())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: does not divide by c
# hint: The sum is divided by the variance alone
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / variance


# %% wrong: never drops the row
# hint: Every distance is 0, so the two fits are the same
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for _label in X.index:
        without = LinearRegression().fit(X, y)
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: drops by position
# hint: A label is not found
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in range(n):
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: always two coefficients
# hint: c is always 2. Count the columns of `X`, and add 1.
def cooks_distance(X, y):
    n, c = len(X), 2
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: uses the first column only
# hint: Only the first column is used
def cooks_distance(X, y):
    X = X.iloc[:, :1]
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        squares = pd.Series((fitted - without.predict(X)) ** 2, index=X.index)
        moved.append(squares.sum())
    return pd.Series(moved, index=X.index) / (c * variance)
