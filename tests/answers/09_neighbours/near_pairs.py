"""Exercise 5: rare pairs of categories."""


# %% right: value counts
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return (expected / observed).reindex(table.index)


# %% right: a cross table
def pair_surprise(table, first, second):
    counts = pd.crosstab(table[first], table[second])
    ratios = (np.outer(counts.sum(axis=1), counts.sum()) / counts.sum().sum() / counts).stack()
    pairs = zip(table[first], table[second], strict=True)
    return pd.Series([ratios.to_dict().get(pair, np.nan) for pair in pairs], index=table.index)


# %% wrong: upside down
# hint: The ratio is upside down
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return (observed / expected).reindex(table.index)


# %% wrong: forgets the total
# hint: The product of the two counts is not divided by the number
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second
    observed = known.groupby([first, second])[first].transform("size")
    return (expected / observed).reindex(table.index)


# %% wrong: the expected count
# hint: This is the expected count
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return expected.reindex(table.index)


# %% wrong: drops the rows with gaps
# hint: The row with a gap is dropped
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return expected / observed


# %% wrong: counts the rows with gaps
# hint: The row with a gap is counted
def pair_surprise(table, first, second):
    known = table
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return (expected / observed).reindex(table.index)


# %% wrong: drops gaps in any column
# hint: A gap in another column removes its row
def pair_surprise(table, first, second):
    known = table.dropna()
    same_first = known[first].map(known[first].value_counts())
    same_second = known[second].map(known[second].value_counts())
    expected = same_first * same_second / len(known)
    observed = known.groupby([first, second])[first].transform("size")
    return (expected / observed).reindex(table.index)


# %% wrong: adds the counts
# hint: The two counts are added
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known.groupby(first)[first].transform("size")
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = (same_first + same_second) / len(known)
    return (expected / observed).reindex(table.index)


# %% wrong: divides by the cells
# hint: Every value is half of what it should be, as when the rows are counted with `.size`,
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known.groupby(first)[first].transform("size")
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = same_first * same_second / known.size
    return (expected / observed).reindex(table.index)


# %% wrong: counts not spread over the rows
# hint: Every value is NaN
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known[first].value_counts()
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = same_first * same_second / len(known)
    return (expected / observed).reindex(table.index)


# %% wrong: the lesson's columns
# hint: This table has no column 'Marital'
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known.groupby("Marital")[first].transform("size")
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = same_first * same_second / len(known)
    return (expected / observed).reindex(table.index)


# %% wrong: loses the labels
# hint: Every value is NaN, so the rows have lost their labels
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second]).reset_index()
    same_first = known.groupby(first)[first].transform("size")
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = same_first * same_second / len(known)
    return (expected / observed).reindex(table.index)


# %% wrong: the whole table as the total
# hint: The row with a gap is still in the number of all rows
def pair_surprise(table, first, second):
    known = table.dropna(subset=[first, second])
    same_first = known.groupby(first)[first].transform("size")
    same_second = known.groupby(second)[first].transform("size")
    observed = known.groupby([first, second])[first].transform("size")
    expected = same_first * same_second / len(table)
    return (expected / observed).reindex(table.index)
