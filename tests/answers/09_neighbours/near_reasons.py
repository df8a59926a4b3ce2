"""Exercise 4: reconstruction error, and the column to blame."""


# %% right: arrays
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% right: the singular value decomposition
def reasons(train, new, components):
    known, rows = ((table - train.mean()) / train.std(ddof=0) for table in (train, new))
    kept = np.linalg.svd(known)[2][:components]
    squares = (rows - rows.to_numpy() @ kept.T @ kept) ** 2
    return pd.DataFrame({"blame": squares.idxmax(axis=1), "error": squares.sum(axis=1)})


# %% wrong: does not standardise
# hint: The columns are not standardised
def reasons(train, new, components):
    known, rows = train.to_numpy(), new.to_numpy()
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: averages the squares
# hint: The squared residuals are averaged
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).mean(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: takes the root
# hint: This is the square root of the error
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1) ** 0.5
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: fits on the new rows
# hint: PCA is fitted on the new rows
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    rows = scaler.transform(new)
    pca = PCA(n_components=components).fit(rows)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: scales the new rows by themselves
# hint: The new rows are standardised by their own means and spreads
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.fit_transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: the sample standard deviation
# hint: The columns are scaled with `ddof=1`
def reasons(train, new, components):
    known, rows = (((table - train.mean()) / train.std()).to_numpy() for table in (train, new))
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: blames by position
# hint: These are the columns' positions
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = np.abs(residuals).argmax(axis=1)
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: blames the highest residual
# hint: The narrow box is blamed on its length
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[residuals.argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: forgets the components
# hint: Every row is rebuilt perfectly
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA().fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: adds before it squares
# hint: Every error is nearly 0, as it is when the residuals are added before they are squared,
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = residuals.sum(axis=1) ** 2
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: loses the index
# hint: The errors are right, but the result must have the index of `new`
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame})


# %% wrong: a sum without an axis
# hint: Every row has the total of the whole table
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum()
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: a sum down the columns
# hint: These are the sums for each column
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=0)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: absolute residuals
# hint: The residuals' sizes are added up
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = np.abs(residuals).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: subtracts from the raw rows
# hint: The rebuilt rows are standardised, but they are subtracted from the unscaled ones
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = new.to_numpy() - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: never rebuilds
# hint: The components' values are subtracted
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.transform(rows)
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: relabels a Series
# hint: Every error is NaN
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": pd.Series(error), "blame": blame}, index=new.index)


# %% wrong: idxmax of an array
# hint: `idxmax` belongs to pandas
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = (residuals**2).idxmax(axis=1)
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: keeps the other columns
# hint: The result has other columns besides
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return new.assign(error=error, blame=blame)


# %% wrong: sorts the rows
# hint: The rows are sorted
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index).nlargest(9, "error")


# %% wrong: keeps 90% of the variance
# hint: These are the errors with one component
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=0.9).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: blames the most extreme value
# hint: These are the columns with the most extreme standardised values
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(rows).argmax(axis=1)]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)


# %% wrong: argmax without an axis
# hint: A position beyond the three columns
def reasons(train, new, components):
    scaler = StandardScaler().fit(train)
    known, rows = scaler.transform(train), scaler.transform(new)
    pca = PCA(n_components=components).fit(known)
    residuals = rows - pca.inverse_transform(pca.transform(rows))
    error = (residuals**2).sum(axis=1)
    blame = new.columns[np.abs(residuals).argmax()]
    return pd.DataFrame({"error": error, "blame": blame}, index=new.index)
