"""Exercise 6: scale_new_rows."""


# %% right: by hand
def scale_new_rows(train, new):
    iqr = train.quantile(0.75) - train.quantile(0.25)
    return (new - train.median()) / iqr.replace(0, 1)


# %% right: asks the scaler for a DataFrame
def scale_new_rows(train, new):
    return RobustScaler().set_output(transform="pandas").fit(train).transform(new)


# %% wrong: refits on the new rows
# hint: fitted on the new rows
def scale_new_rows(train, new):
    scaled = RobustScaler().fit_transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: fits on training and new rows together
# hint: on `train` alone
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(pd.concat([train, new])).transform(new)
    return pd.DataFrame(scaled, index=new.index, columns=new.columns)


# %% wrong: loses the index
# hint: Give it the index of `new`
def scale_new_rows(train, new):
    scaled = RobustScaler().fit(train).transform(new)
    return pd.DataFrame(scaled, columns=new.columns)


# %% wrong: divides by the MAD
# hint: does not divide by the MAD
def scale_new_rows(train, new):
    return (new - train.median()) / (train - train.median()).abs().median()


# %% wrong: divides by zero spread
# hint: do not divide by zero spread
def scale_new_rows(train, new):
    iqr = train.quantile(0.75) - train.quantile(0.25)
    return (new - train.median()) / iqr
