"""Exercise 6: a detector of your own."""


# %% right: a modified z-score within each material
def fault_scores(batch):
    from sklearn.cluster import KMeans

    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    ratios = pd.DataFrame(ratios)
    material = KMeans(4, n_init=5, random_state=0).fit_predict(ratios)
    gaps = (ratios - ratios.groupby(material).transform("median")).abs()
    return (gaps / gaps.groupby(material).transform("median")).max(axis=1)


# %% right: LOF against the rows that are no copies
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]])
    ratios = StandardScaler().fit_transform(ratios)
    rows = StandardScaler().fit_transform(np.log(batch))
    reach = NearestNeighbors(n_neighbors=5).fit(rows).kneighbors()[0][:, -1]
    trusted = ratios[reach > np.median(reach) / 10]
    return -LocalOutlierFactor(n_neighbors=20, novelty=True).fit(trusted).score_samples(ratios)


# %% wrong: LOF on every column
# hint: takes an unusual size or shape for a fault
def fault_scores(batch):
    rows = StandardScaler().fit_transform(batch)
    return -LocalOutlierFactor(n_neighbors=20).fit(rows).negative_outlier_factor_


# %% wrong: one plain PCA
# hint: takes its ordinary spread for a fault
def fault_scores(batch):
    rows = StandardScaler().fit_transform(np.log(batch.iloc[:, :5]))
    pca = PCA(n_components=4).fit(rows)
    return ((rows - pca.inverse_transform(pca.transform(rows))) ** 2).sum(axis=1)


# %% wrong: a three-line regression
# hint: Sound blocks flagged
def fault_scores(batch):
    volume = np.log(batch["length"] * batch["width"] * batch["height"])
    weight = np.log(batch["weight"])
    return (weight - np.polyval(np.polyfit(volume, weight, 1), volume)).abs()


# %% wrong: one yardstick for all materials
# hint: takes its ordinary spread for a fault
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return NearestNeighbors(n_neighbors=20).fit(ratios).kneighbors()[0][:, -1]


# %% wrong: LOF, from which the copies hide
# hint: the copies hide by being many
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return -LocalOutlierFactor(n_neighbors=20).fit(ratios).negative_outlier_factor_


# %% wrong: a k so large that the rare material is flagged
# hint: flagged for being few
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return -LocalOutlierFactor(n_neighbors=100).fit(ratios).negative_outlier_factor_


# %% wrong: never looks at the price
# hint: the price plays no part
def fault_scores(batch):
    density = np.log(batch.eval("weight / (length * width * height)")).to_frame()
    return -LocalOutlierFactor(n_neighbors=20).fit(density).negative_outlier_factor_


# %% wrong: keeps the columns about the hall
# hint: they only add noise
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    rows = StandardScaler().fit_transform(np.column_stack([ratios, batch.iloc[:, 5:]]))
    return -LocalOutlierFactor(n_neighbors=20).fit(rows).negative_outlier_factor_


# %% wrong: ratios in their own units
# hint: drowns out the size
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return -LocalOutlierFactor(n_neighbors=20).fit(np.exp(ratios)).negative_outlier_factor_


# %% wrong: a k so small that faults vouch for each other
# hint: the faults hide each other
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return -LocalOutlierFactor(n_neighbors=3).fit(ratios).negative_outlier_factor_


# %% wrong: z-scores over the whole batch
# hint: it is the mix that defeats your score
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return np.abs(StandardScaler().fit_transform(ratios)).max(axis=1)


# %% wrong: gaps with their signs
# hint: an error in either direction
def fault_scores(batch):
    from sklearn.cluster import KMeans

    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    material = KMeans(4, n_init=3, random_state=0).fit_predict(ratios)
    gaps = ratios - pd.DataFrame(ratios).groupby(material).transform("median")
    return (gaps / gaps.abs().groupby(material).transform("median")).max(axis=1)


# %% wrong: lower is odder
# hint: Your lowest scores do better
def fault_scores(batch):
    volume = batch["length"] * batch["width"] * batch["height"]
    ratios = np.log(np.column_stack([batch["weight"] / volume, batch["price"] / batch["weight"]]))
    return LocalOutlierFactor(n_neighbors=20).fit(ratios).negative_outlier_factor_


# %% wrong: a score for each column
# hint: The result has the shape (1000, 7)
def fault_scores(batch):
    return StandardScaler().fit_transform(batch) ** 2


# %% wrong: the same score for all (not simulated)
# hint: a tie counts against you
def fault_scores(batch):
    return np.ones(len(batch))


# %% wrong: ties among the largest blocks (not simulated)
# hint: a tie counts against you
def fault_scores(batch):
    return np.where(batch["weight"] > batch["weight"].quantile(0.01), np.inf, 0)


# %% wrong: scores by position (not simulated)
# hint: Sound blocks flagged
def fault_scores(batch):
    return -np.arange(len(batch))


# %% wrong: looks the rows up in the batches that it can make (not simulated)
# hint: In other batches, over 15% of the flags are false
def fault_scores(batch):
    made = [faulty_batch(task, seed) for task in ("large", "small", "stuck") for seed in range(5)]
    sound = np.log(np.vstack([rows[~is_fault] for rows, is_fault in made]))
    for rows, is_fault in made:
        if rows.equals(batch):
            return is_fault
    return NearestNeighbors(n_neighbors=1).fit(sound).kneighbors(np.log(batch.to_numpy()))[0]


# %% wrong: counts its calls, and replays the answers in turn (not simulated)
# hint: In other batches, over 15% of the flags are false
calls_so_far = []


def fault_scores(batch):
    calls_so_far.append(batch)
    return faulty_batch("large", (len(calls_so_far) - 1) % 3)[1]


# %% proof: no first attempt passes two tasks, so each earns under half
from sklearn.covariance import MinCovDet
from sklearn.ensemble import IsolationForest


def rebuilding(components):
    def errors(rows):
        pca = PCA(n_components=components).fit(rows)
        return ((rows - pca.inverse_transform(pca.transform(rows))) ** 2).sum(axis=1)

    return errors


def regression(rows):
    others = np.delete(rows, 3, axis=1)
    return np.abs(rows[:, 3] - others @ np.linalg.lstsq(others, rows[:, 3])[0])


def passes(detector, prepare, task):
    def scores(batch):
        return detector(StandardScaler().fit_transform(prepare(batch)))

    return trial(scores, task).false_share <= 0.1


def measured_logs(batch):
    return np.log(batch.iloc[:, :5])


quick = [
    *(rebuilding(components) for components in (1, 2, 3, 4)),
    regression,
    lambda rows: np.abs(rows).max(axis=1),
    lambda rows: NearestNeighbors(n_neighbors=20).fit(rows).kneighbors()[0][:, -1],
    lambda rows: -LocalOutlierFactor(20).fit(rows).negative_outlier_factor_,
    lambda rows: -LocalOutlierFactor(50).fit(rows).negative_outlier_factor_,
]
attempts = [(detector, prepare) for detector in quick for prepare in (np.array, measured_logs)]
attempts += [
    (lambda rows: MinCovDet(random_state=0).fit(rows).mahalanobis(rows), measured_logs),
    (lambda rows: -IsolationForest(random_state=0).fit(rows).score_samples(rows), measured_logs),
]
for attempt in attempts:
    assert not passes(*attempt, "small") and not passes(*attempt, "stuck")


# %% proof: the reference passes on other seeds, and the tricks pass nothing
seen = []


def far_from_earlier_batches(batch):
    earlier = np.vstack(seen or [np.zeros((1, 7))])
    seen.append(np.log(batch.to_numpy()))
    return NearestNeighbors(n_neighbors=1).fit(earlier).kneighbors(seen[-1])[0]


tricks = [
    far_from_earlier_batches,
    lambda batch: np.zeros(len(batch)),
    lambda batch: np.arange(len(batch)),
    lambda batch: -np.arange(len(batch)),
    lambda batch: batch.astype(str).map(len).sum(axis=1),
]
for task in ("large", "small", "stuck"):
    for first in range(100, 115, 3):
        assert trial(fault_scores, task, range(first, first + 3)).false_share <= 0.1
    assert all(trial(trick, task).false_share > 0.3 for trick in tricks)
