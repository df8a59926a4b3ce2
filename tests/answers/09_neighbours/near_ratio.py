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


# %% wrong: a mean without an axis
# hint: One mean is taken over the neighbours of all the rows together
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean()
    return pd.Series(reach / around, index=table.index)


# %% wrong: a mean down the columns
# hint: One value for each row meets an array with a column for each neighbour
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=0)
    return pd.Series(reach / around, index=table.index)


# %% wrong: forgets k
# hint: These are the ratios for 5 neighbours, which is scikit-learn's default
def local_ratio(table, k):
    distances, positions = NearestNeighbors().fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: the lesson's k
# hint: More neighbours are asked for than this small table has
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=10).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: swaps the two arrays
# hint: An array is indexed with something other than whole numbers
def local_ratio(table, k):
    positions, distances = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: indexes a Series with a table
# hint: A Series cannot be indexed with a table of positions
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = pd.Series(distances[:, -1])
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: adds the reaches
# hint: The neighbours' reaches are added up
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].sum(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: the mean distance as reach
# hint: The reach is taken as the mean of the k distances
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances.mean(axis=1)
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: one neighbour too many
# hint: These are the ratios for one neighbour more
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k + 1).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: itself among the neighbours
# hint: The reaches are right, but the row's own is in its neighbours' mean
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k + 1).fit(table).kneighbors(table)
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: always two neighbours
# hint: These are the ratios for k = 2, so the result does not follow `k`
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=2).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around, index=table.index)


# %% wrong: loses the index
# hint: in the right order, but they are labelled 0 to 5
def local_ratio(table, k):
    distances, positions = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
    reach = distances[:, -1]
    around = reach[positions].mean(axis=1)
    return pd.Series(reach / around)
