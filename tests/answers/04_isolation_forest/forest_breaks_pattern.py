"""Exercise 6: breaks_pattern."""


# %% right: the quadratic form by hand, and tail probabilities
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna().to_numpy())
    centred = new.to_numpy() - cloud.location_
    squared = (centred @ np.linalg.inv(cloud.covariance_) * centred).sum(axis=1)
    return pd.Series(chi2.sf(squared, new.shape[1]) < tail, index=new.index)


# %% right: score the complete rows, then reindex
def breaks_pattern(train, new, tail, seed):
    complete = new.dropna()
    squared = MinCovDet(random_state=seed).fit(train.dropna()).mahalanobis(complete)
    flags = pd.Series(squared > chi2.isf(tail, len(new.columns)), index=complete.index)
    return flags.reindex(new.index, fill_value=False)


# %% wrong: uses the ordinary covariance
# hint: The faults in the training rows mask their like, as in an
def breaks_pattern(train, new, tail, seed):
    cloud = EmpiricalCovariance().fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: takes the square root
# hint: Only the farthest row is flagged, but rows 2 to 4 are
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = np.sqrt(cloud.mahalanobis(new[complete])) > limit
    return flags


# %% wrong: always uses two degrees of freedom
# hint: With more columns, the cut is too low
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=2)
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: ignores tail
# hint: With a larger `tail`, the cut stays too high
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(0.999, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: cuts at the lower tail
# hint: Every row is flagged
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: fits on the new rows
# hint: Only the farthest row is flagged, but rows 2 to 4 are
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(new.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: leaves out the new rows with gaps
# hint: The row with a gap is dropped
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags[complete]


# %% wrong: fills the training gaps
# hint: do not fill them in
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.fillna(train.median()))
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: scores the rows with gaps
# hint: A new row with a gap reaches scikit-learn
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new
    flags = cloud.mahalanobis(complete) > chi2.ppf(1 - tail, df=train.shape[1])
    return pd.Series(flags, complete.index).reindex(new.index, fill_value=False)


# %% wrong: fits on the rows with gaps
# hint: Training rows with a gap reach the fit
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train)
    complete = new.dropna()
    flags = cloud.mahalanobis(complete) > chi2.ppf(1 - tail, df=train.shape[1])
    return pd.Series(flags, complete.index).reindex(new.index, fill_value=False)


# %% wrong: squares the squared distance
# hint: Row 1 is flagged, though its squared distance is below 13.8. Take
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.dropna()
    flags = cloud.mahalanobis(complete) ** 2 > chi2.ppf(1 - tail, df=train.shape[1])
    return pd.Series(flags, complete.index).reindex(new.index, fill_value=False)


# %% wrong: takes the rows for degrees of freedom
# hint: Only the farthest row is flagged, but rows 2 to 4 are
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.dropna()
    flags = cloud.mahalanobis(complete) > chi2.ppf(1 - tail, df=train.shape[0])
    return pd.Series(flags, complete.index).reindex(new.index, fill_value=False)
