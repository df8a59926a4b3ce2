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
# hint: faults mask one another
def breaks_pattern(train, new, tail, seed):
    cloud = EmpiricalCovariance().fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: takes the square root
# hint: square root
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = np.sqrt(cloud.mahalanobis(new[complete])) > limit
    return flags


# %% wrong: always uses two degrees of freedom
# hint: one degree of freedom per column
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=2)
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: ignores tail
# hint: depends on `tail`
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(0.999, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: cuts at the lower tail
# hint: upper tail
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(train.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: fits on the new rows
# hint: on `train`
def breaks_pattern(train, new, tail, seed):
    cloud = MinCovDet(random_state=seed).fit(new.dropna())
    complete = new.notna().all(axis=1).to_numpy()
    flags = pd.Series(False, index=new.index)
    limit = chi2.ppf(1 - tail, df=train.shape[1])
    flags[complete] = cloud.mahalanobis(new[complete]) > limit
    return flags


# %% wrong: leaves out the new rows with gaps
# hint: give the others False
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
