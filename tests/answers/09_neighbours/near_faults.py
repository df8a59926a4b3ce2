"""Exercise 6: a detector of your own."""


# %% right: two components of three columns
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch[["temp", "dewp", "humid"]])
    pca = PCA(n_components=2).fit(rows)
    return ((rows - pca.inverse_transform(pca.transform(rows))) ** 2).sum(axis=1)


# %% right: a curved regression
def fault_scores(batch):
    spread = batch["temp"] - batch["dewp"]
    return (batch["humid"] - np.polyval(np.polyfit(spread, batch["humid"], 2), spread)).abs()


# %% wrong: LOF, from which the crowd hides
# hint: Under 75% of the faults reach the top
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch[["temp", "dewp", "humid"]])
    return -LocalOutlierFactor(n_neighbors=10).fit(rows).negative_outlier_factor_


# %% wrong: LOF on every column
# hint: Under half of the faults reach the top
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch)
    return -LocalOutlierFactor(n_neighbors=20).fit(rows).negative_outlier_factor_


# %% wrong: keeps too few components
# hint: Under half of the faults reach the top
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch[["temp", "dewp", "humid"]])
    pca = PCA(n_components=1).fit(rows)
    return ((rows - pca.inverse_transform(pca.transform(rows))) ** 2).sum(axis=1)


# %% wrong: lower is odder
# hint: Under half of the faults reach the top
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch[["temp", "dewp", "humid"]])
    pca = PCA(n_components=2).fit(rows)
    return -((rows - pca.inverse_transform(pca.transform(rows))) ** 2).sum(axis=1)


# %% wrong: a score for each column
# hint: Tries two batches of 1,000 hours, with injected faults
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch[["temp", "dewp", "humid"]])
    pca = PCA(n_components=2).fit(rows)
    return (rows - pca.inverse_transform(pca.transform(rows))) ** 2
