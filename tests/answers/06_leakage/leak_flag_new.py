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
# hint: The medians come from both tables
def flag_new(detector, train, new):
    medians = pd.concat([train, new]).median()
    detector.fit(train.fillna(medians))
    return pd.Series(detector.predict(new.fillna(medians)) == -1, index=new.index)


# %% wrong: fills each table with its own medians
# hint: The new rows' gaps are filled with their own median
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.predict(new.fillna(new.median())) == -1, index=new.index)


# %% wrong: refits on the new rows
# hint: The detector is fitted again on the new rows, as `fit_predict` does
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
# hint: The values are right, but their index is not the one that
def flag_new(detector, train, new):
    detector.fit(train.fillna(train.median()))
    return pd.Series(detector.predict(new.fillna(train.median())) == -1)


# %% wrong: fills the caller's tables
# hint: The function changes one of the caller's tables
def flag_new(detector, train, new):
    medians = train.median()
    train.fillna(medians, inplace=True)
    new.fillna(medians, inplace=True)
    return pd.Series(detector.fit(train).predict(new) == -1, index=new.index)


# %% wrong: returns the detector's labels
# hint: These are the detector's labels
def flag_new(detector, train, new):
    medians = train.median()
    detector.fit(train.fillna(medians))
    return pd.Series(detector.predict(new.fillna(medians)), index=new.index)


# %% wrong: leaves the new gaps
# hint: The gap in `new` is not filled, or its row is dropped
def flag_new(detector, train, new):
    medians = train.median()
    detector.fit(train.fillna(medians))
    return pd.Series(detector.predict(new) == -1, index=new.index)


# %% wrong: keeps the slice from the leaky version though only new is predicted
# hint: The values and the index differ in length
def flag_new(detector, train, new):
    medians = train.median()
    detector.fit(train.fillna(medians))
    labels = detector.predict(new.fillna(medians))
    return pd.Series(labels[len(train) :] == -1, index=new.index)
