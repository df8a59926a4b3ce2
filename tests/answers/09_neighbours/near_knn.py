"""Exercise 1: the distance to the k-th neighbour."""


# %% right: all the distances, sorted
def knn_scores(table, k):
    rows = (table / table.std(ddof=0).replace(0, 1)).to_numpy()
    distances = np.linalg.norm(rows[:, None] - rows[None], axis=2)
    return pd.Series(np.sort(distances)[:, k], index=table.index)


# %% right: asks for one neighbour more
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k + 1).fit(rows).kneighbors(rows)
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: does not standardise
# hint: The distances are all rent
def knn_scores(table, k):
    rows = table
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: its own neighbour
# hint: These are the distances to the nearest other row, not the second
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors(rows)
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: one neighbour too many
# hint: These distances are one neighbour too far
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k + 1).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: averages the distances
# hint: The k distances are averaged
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances.mean(axis=1), index=table.index)


# %% wrong: the sample standard deviation
# hint: The columns are scaled with `ddof=1`
def knn_scores(table, k):
    rows = (table - table.mean()) / table.std()
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: divides by a spread of zero
# hint: A constant column becomes NaN when it is divided by its spread
def knn_scores(table, k):
    rows = (table - table.mean()) / table.std(ddof=0)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)
