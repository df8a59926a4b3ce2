"""Exercise 5: scale_new_rows."""


# %% right: by hand
def scale_new_rows(train, new):
    iqr = train.quantile(0.75) - train.quantile(0.25)
    return (new - train.median()) / iqr.replace(0, 1)


# %% right: asks the scaler for a DataFrame
def scale_new_rows(train, new):
    return RobustScaler().set_output(transform="pandas").fit(train).transform(new)


# %% wrong: refits on the new rows
# hint: The scaling is learnt from the new rows
def scale_new_rows(train, new):
    scaled = RobustScaler().fit_transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: fits on training and new rows together
# hint: The new rows have shaped the scaling
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(pd.concat([train, new])).transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: loses the index
# hint: The values are right, but their index is not the one that
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train).transform(new)
    return pd.DataFrame(scaled, columns=new.columns)


# %% wrong: divides by the MAD
# hint: does not divide by the MAD
def scale_new_rows(train, new):
    return (new - train.median()) / (train - train.median()).abs().median()


# %% wrong: divides by zero spread
# hint: A column is divided by a spread of 0. Only centre it
def scale_new_rows(train, new):
    iqr = train.quantile(0.75) - train.quantile(0.25)
    return (new - train.median()) / iqr


# %% wrong: drops every training row with a gap
# hint: Training rows with a gap are lost to every column
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train.dropna()).transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: returns the array
# hint: The values are right
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train).transform(new)
    return scaled


# %% wrong: loses the column names
# hint: The values are right, but the column has lost its name
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train).transform(new)
    return pd.DataFrame(scaled, index=new.index)


# %% wrong: never fits
# hint: The estimator is used before its `fit` has been called
def scale_new_rows(train, new):
    scaled = RobustScaler().transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: scales the training rows
# hint: These are the training rows
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train).transform(train)
    return pd.DataFrame(scaled, index=train.index, columns=new.columns)


# %% wrong: standardises
# hint: These are z-scores
def scale_new_rows(train, new):
    return (new - train.mean()) / train.std(ddof=0)


# %% wrong: standardises by hand
# hint: These are z-scores
def scale_new_rows(train, new):
    return (new - train.mean()) / train.std()


# %% wrong: centres on the mean of the training rows
# hint: The centre is the mean
def scale_new_rows(train, new):
    return (new - train.mean()) / (train.quantile(0.75) - train.quantile(0.25))


# %% wrong: leaves out the brackets when scaling
# hint: Only the median is divided
def scale_new_rows(train, new):
    return new - train.median() / (train.quantile(0.75) - train.quantile(0.25))


# %% wrong: pools the columns
# hint: The columns share one centre and one spread
def scale_new_rows(train, new):
    q1, median, q3 = np.nanpercentile(train, [25, 50, 75])
    return (new - median) / (q3 - q1 or 1)
