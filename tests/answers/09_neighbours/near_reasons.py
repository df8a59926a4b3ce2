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
