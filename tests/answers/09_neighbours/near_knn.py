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


# %% wrong: takes the first column
# hint: the nearest other row, whatever `k` is
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, 0], index=table.index)


# %% wrong: its own neighbour
# hint: Each row counts as its own nearest neighbour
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


# %% wrong: forgets k
# hint: More neighbours are asked for than this small table has
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors().fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: does not unpack
# hint: A tuple is indexed like a table
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: keeps every column
# hint: A table stands where one value for each row is needed
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances, index=table.index)


# %% wrong: counts columns from one
# hint: A column past the last one is asked for
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, k], index=table.index)


# %% wrong: the last row
# hint: There is one value for each neighbour, not one for each row
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[-1], index=table.index)


# %% wrong: the positions
# hint: These are the neighbours' positions
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    _, distances = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: the first column, with itself
# hint: Every distance is 0, which is each row's distance to itself
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors(rows)
    return pd.Series(distances[:, 0], index=table.index)


# %% wrong: scales to a range
# hint: The columns are scaled by their range
def knn_scores(table, k):
    from sklearn.preprocessing import MinMaxScaler

    rows = MinMaxScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: relabels a Series
# hint: Every value is NaN
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(pd.Series(distances[:, -1]), index=table.index)


# %% wrong: never transforms
# hint: The scaler itself stands where the scaled rows are needed
def knn_scores(table, k):
    rows = StandardScaler().fit(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)


# %% wrong: returns an array
# hint: The values are right, but they must come as a Series with the index of `table`
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
    return distances[:, -1]


# %% wrong: always two neighbours
# hint: These are the distances for k = 2
def knn_scores(table, k):
    rows = StandardScaler().fit_transform(table)
    distances, _ = NearestNeighbors(n_neighbors=2).fit(rows).kneighbors()
    return pd.Series(distances[:, -1], index=table.index)
