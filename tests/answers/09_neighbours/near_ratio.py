"""Exercise 2: the local ratio."""


# %% right: row by row
def local_ratio(table, k):
    nearest = {}
    for label, row in table.iterrows():
        nearest[label] = (((table.drop(label) - row) ** 2).sum(axis=1) ** 0.5).nsmallest(k)
    reach = pd.Series({label: found.max() for label, found in nearest.items()})
    return reach / [reach.loc[found.index].mean() for found in nearest.values()]


# %% right: a loop over the positions
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = [np.mean(reach[near]) for near in positions]
    return pd.Series(reach / around, index=table.index)


# %% wrong: upside down
# hint: The ratio is upside down
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(around / reach, index=table.index)


# %% wrong: the mean of all rows
# hint: Each reach is divided by one mean for the whole table
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach.mean()
    return pd.Series(reach / around, index=table.index)


# %% wrong: the distances to the neighbours
# hint: The reach is divided by the mean distance to the neighbours
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = distances.mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: its own neighbour
# hint: Each row is counted as its own neighbour
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors(table)
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: standardises
# hint: The columns are standardised
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table / table.std()).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: the median
# hint: The neighbours' median reach is used
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = np.median(reach[positions], axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: positions as labels
# hint: The neighbours are looked up by label
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = [pd.Series(reach, index=table.index)[near].mean() for near in positions]
    return pd.Series(reach / around, index=table.index)


# %% wrong: the library's LOF
# hint: This is scikit-learn's LOF, which smooths the distances
def local_ratio(table, k):
    return pd.Series(-LocalOutlierFactor(k).fit(table).negative_outlier_factor_, index=table.index)
