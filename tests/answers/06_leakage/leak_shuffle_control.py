"""Exercise 6: shuffle_control."""


# %% right: pandas sample under the old index
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    state = np.random.RandomState(seed)
    return np.array(
        [evaluate(X, y.sample(frac=1, random_state=state).set_axis(y.index)) for _ in range(rounds)]
    )


# %% right: a seed for each round, and positions
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    scores = []
    for turn in range(rounds):
        order = np.random.default_rng([seed, turn]).random(len(y)).argsort()
        shuffled = y.copy()
        shuffled.iloc[:] = y.to_numpy()[order]
        scores.append(evaluate(X, shuffled))
    return scores


# %% wrong: the index travels with the labels
# hint: under the original index
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    return [evaluate(X, y.sample(frac=1, random_state=seed + turn)) for turn in range(rounds)]


# %% wrong: shuffles X and y together
# hint: Shuffle the labels only
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    orders = [rng.permutation(len(y)) for _ in range(rounds)]
    return [evaluate(X.iloc[order], y.iloc[order]) for order in orders]


# %% wrong: the same shuffle in every round
# hint: Seed once, before the loop
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    return [
        evaluate(X, y.sample(frac=1, random_state=seed).set_axis(y.index)) for _ in range(rounds)
    ]


# %% wrong: no random state
# hint: The same seed gives other shuffles
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    return [evaluate(X, y.sample(frac=1).set_axis(y.index)) for _ in range(rounds)]


# %% wrong: draws with replacement
# hint: without replacement
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    return [evaluate(X, pd.Series(rng.choice(y, len(y)), index=y.index)) for _ in range(rounds)]


# %% wrong: a fixed seed
# hint: the `seed` that is passed in
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(0)
    return [evaluate(X, pd.Series(rng.permutation(y), index=y.index)) for _ in range(rounds)]


# %% wrong: passes an array
# hint: `evaluate` is not given a Series
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    return [evaluate(X, rng.permutation(y)) for _ in range(rounds)]


# %% wrong: loses the index
# hint: The shuffled labels are numbered afresh
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    return [evaluate(X, pd.Series(rng.permutation(y))) for _ in range(rounds)]


# %% wrong: lets the index undo the shuffle
# hint: `evaluate` gets the labels in their old order
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    return [
        evaluate(X, pd.Series(y.sample(frac=1, random_state=rng), index=y.index))
        for _ in range(rounds)
    ]


# %% wrong: never evaluates
# hint: This `evaluate` returns 1, 2, 3, and so on
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    return [seed + i for i in range(rounds)]


# %% wrong: rotates the labels
# hint: The labels are moved by a fixed pattern
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    return [evaluate(X, pd.Series(np.roll(y, i + 1 + seed), y.index)) for i in range(rounds)]


# %% wrong: leaves the last shuffle in the caller's labels
# hint: changes the caller's data
def shuffle_control(evaluate, X, y, rounds=5, seed=0):
    rng = np.random.default_rng(seed)
    shuffles = (pd.Series(rng.permutation(y.to_numpy()), index=y.index) for _ in range(rounds))
    scores = []
    for shuffled in shuffles:
        y[:] = shuffled
        scores.append(evaluate(X, y))
    return scores
