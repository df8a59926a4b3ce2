"""Exercise 5: flags_at."""


# %% right: broadcasting against percentiles
def flags_at(train_scores, new_scores, contaminations):
    shares = np.array(contaminations)
    if shares.min() <= 0 or shares.max() > 0.5:
        raise ValueError("out of range")
    beyond = new_scores.to_numpy()[:, None] < np.percentile(train_scores, 100 * shares)
    return pd.DataFrame(beyond, index=new_scores.index, columns=contaminations)


# %% right: signs reversed, as in the lesson
def flags_at(train_scores, new_scores, contaminations):
    flags = pd.DataFrame(index=new_scores.index)
    for share in contaminations:
        if share <= 0 or share > 0.5:
            raise ValueError(share)
        flags[share] = -new_scores > np.quantile(-train_scores, 1 - share)
    return flags


# %% wrong: takes the cut from the new scores
# hint: do not take it from the new scores
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("A contamination must be above 0 and at most 0.5.")
    cuts = {share: new_scores.quantile(share) for share in contaminations}
    return pd.DataFrame({share: new_scores < cut for share, cut in cuts.items()})


# %% wrong: flags the high scores
# hint: The highest scores are flagged
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("A contamination must be above 0 and at most 0.5.")
    cuts = {share: train_scores.quantile(1 - share) for share in contaminations}
    return pd.DataFrame({share: new_scores > cut for share, cut in cuts.items()})


# %% wrong: gives a share to np.percentile
# hint: counts to 100
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("A contamination must be above 0 and at most 0.5.")
    cuts = {share: np.percentile(train_scores, share) for share in contaminations}
    return pd.DataFrame({share: new_scores < cut for share, cut in cuts.items()})


# %% wrong: flags a score on the cut
# hint: A score on the cut is flagged
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("A contamination must be above 0 and at most 0.5.")
    cuts = {share: train_scores.quantile(share) for share in contaminations}
    return pd.DataFrame({share: new_scores <= cut for share, cut in cuts.items()})


# %% wrong: accepts any contamination
# hint: A list with a contamination above 0.5 gets no error
def flags_at(train_scores, new_scores, contaminations):
    return pd.DataFrame({c: new_scores < train_scores.quantile(c) for c in contaminations})


# %% wrong: cuts at the high end
# hint: The cut is at the high end of the training scores
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("out of range")
    return pd.DataFrame({c: new_scores < train_scores.quantile(1 - c) for c in contaminations})


# %% wrong: names the columns by text
# hint: The columns are named by text
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("out of range")
    return pd.DataFrame({str(c): new_scores < train_scores.quantile(c) for c in contaminations})


# %% wrong: refuses a half
# hint: A contamination of 0.5 is refused
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share < 0.5 for share in contaminations):
        raise ValueError("out of range")
    return pd.DataFrame({c: new_scores < train_scores.quantile(c) for c in contaminations})


# %% wrong: allows zero
# hint: A contamination of 0 gets no error
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 <= share <= 0.5 for share in contaminations):
        raise ValueError("out of range")
    return pd.DataFrame({c: new_scores < train_scores.quantile(c) for c in contaminations})


# %% wrong: loses the index
# hint: lack the index of `new_scores`
def flags_at(train_scores, new_scores, contaminations):
    if not all(0 < share <= 0.5 for share in contaminations):
        raise ValueError("A contamination must be above 0 and at most 0.5.")
    cuts = {share: train_scores.quantile(share) for share in contaminations}
    return pd.DataFrame({share: new_scores.to_numpy() < cut for share, cut in cuts.items()})
