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
# hint: The squared residuals are divided by n - 1. Divide them by n - c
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
# hint: c is always 2. Count the columns of `X`, and add 1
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


# %% wrong: does not square the differences
# hint: The differences between the fits are added up as they are
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append((fitted - without.predict(X)).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: takes absolute differences
# hint: The differences between the fits are made positive, but not squared
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(np.abs(fitted - without.predict(X)).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: squares the sum
# hint: The differences are added up and then squared
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append((fitted - without.predict(X)).sum() ** 2)
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: compares with y
# hint: The second fit is compared with `y`
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((y - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: the variance of y
# hint: s² is the variance of `y`
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = y.var()
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: the variance of y, from NumPy
# hint: s² is the variance of `y`
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = np.var(y.to_numpy())
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: takes the root
# hint: The sum is divided by s
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * np.sqrt(variance))


# %% wrong: squares the variance
# hint: s² is squared again
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance**2)


# %% wrong: does not divide the residuals
# hint: s² is the bare sum of the squared residuals
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum()
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: counts the intercept twice
# hint: The squared residuals are divided by n - c - 1. The intercept is in c already
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c - 1)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: no brackets below the line
# hint: The sum is divided by c and then multiplied by s². Put `c * s²` in brackets
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / c * variance


# %% wrong: no brackets around n - c
# hint: The squared residuals are divided by n, and then c is taken away
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / n - c
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: does not scale at all
# hint: These are the sums of squared differences
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index)


# %% wrong: divides by c alone
# hint: The sum is divided by c alone
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / c


# %% wrong: the variance of each refit
# hint: s² comes from each refit
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        variance = ((y - without.predict(X)).drop(label) ** 2).sum() / (n - c)
        moved.append(((fitted - without.predict(X)) ** 2).sum() / variance)
    return pd.Series(moved, index=X.index) / c


# %% wrong: fits no intercept
# hint: The fits have no intercept
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression(fit_intercept=False).fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression(fit_intercept=False).fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: does not square the residuals
# hint: The distances are huge, as if s² were 0. Residuals add up to 0, unless each is squared
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = (y - fitted).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: predicts too few rows
# hint: Two sets of values differ in length
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X.drop(label))) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: returns in the loop
# hint: The result is one number
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
        return moved[0] / (c * variance)


# %% wrong: loses the labels
# hint: The distances are right, but the labels are lost
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y.drop(label))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved) / (c * variance)


# %% wrong: takes labels for positions
# hint: A position is not found
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(X.index[label]), y.drop(y.index[label]))
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: drops for good
# hint: Two sets of values differ in length
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        X, y = X.drop(label), y.drop(label)
        without = LinearRegression().fit(X, y)
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)


# %% wrong: drops from X only
# hint: Two things that must match row for row differ in length
def cooks_distance(X, y):
    n, c = len(X), X.shape[1] + 1
    fitted = LinearRegression().fit(X, y).predict(X)
    variance = ((y - fitted) ** 2).sum() / (n - c)
    moved = []
    for label in X.index:
        without = LinearRegression().fit(X.drop(label), y)
        moved.append(((fitted - without.predict(X)) ** 2).sum())
    return pd.Series(moved, index=X.index) / (c * variance)
