"""Exercise 2: flag_new."""


# %% right: a pipeline with an imputer
def flag_new(detector, train, new):
    screen = make_pipeline(SimpleImputer(strategy="median"), detector).fit(train)
    return pd.Series(screen.predict(new), index=new.index).eq(-1)


# %% right: arrays and the decision function
def flag_new(detector, train, new):
    medians = np.nanmedian(train, axis=0)
    detector.fit(np.where(train.isna(), medians, train))
    margin = detector.decision_function(np.where(new.isna(), medians, new))
    return pd.Series(margin < 0, index=new.index)


# %% wrong: the leaky code, unchanged
# hint: on `train` alone
def flag_new(detector, train, new):
    both = pd.concat([train, new])
    both = both.fillna(both.median())
    labels = detector.fit(both).predict(both)
    return pd.Series(labels[len(train) :] == -1, index=new.index)


# %% wrong: mends the detector but pools the medians
# hint: Learn the medians from `train` alone
def flag_new(detector, train, new):
    medians = pd.concat([train, new]).median()
    detector.fit(train.fillna(medians))
    return pd.Series(detector.predict(new.fillna(medians)) == -1, index=new.index)


# %% wrong: fills each table with its own medians
# hint: use them for the gaps in both tables
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.predict(new.fillna(new.median())) == -1, index=new.index)


# %% wrong: refits on the new rows
# hint: `fit_predict` on new rows is also a fit
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.fit_predict(new.fillna(train.median())) == -1, index=new.index)


# %% wrong: takes 1 for an outlier
# hint: -1 marks an outlier
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.predict(new.fillna(train.median())) == 1, index=new.index)


# %% wrong: fills with the mean
# hint: That is the training mean
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.mean()))
    return pd.Series(detector.predict(new.fillna(train.mean())) == -1, index=new.index)


# %% wrong: loses the index
# hint: with the index of `new`
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.predict(new.fillna(train.median())) == -1)


# %% wrong: fills the caller's tables
# hint: not in place
def flag_new(detector, train, new):
    medians = train.median()
    train.fillna(medians, inplace=True)
    new.fillna(medians, inplace=True)
    return pd.Series(detector.fit(train).predict(new) == -1, index=new.index)
