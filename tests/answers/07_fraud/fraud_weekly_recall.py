"""Exercise 5: weekly_recall."""


# %% right: a stable sort, then the head of each week
def weekly_recall(scores, is_fraud, week, budget):
    recalls = {}
    for name in scores:
        queue = scores[name].dropna().sort_values(ascending=False, kind="stable")
        reviewed = queue.groupby(week).head(budget).index
        recalls[name] = is_fraud.loc[reviewed].sum() / is_fraud.sum()
    return pd.Series(recalls)


# %% right: NumPy, one week at a time
def weekly_recall(scores, is_fraud, week, budget):
    caught = pd.Series(0, index=scores.columns)
    for name in scores:
        for number in week.unique():
            rows = ((week == number) & scores[name].notna()).to_numpy()
            top = np.argsort(-scores[name].to_numpy()[rows], kind="stable")[:budget]
            caught[name] += is_fraud.to_numpy()[rows][top].sum()
    return caught / is_fraud.sum()


# %% wrong: reviews every tied row, so alert counts differ
# hint: Every tied row is reviewed
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.groupby(week).rank(method="min", ascending=False)
    reviewed = places <= budget
    return reviewed[is_fraud].mean()


# %% wrong: spends one budget on all weeks
# hint: Only one week's catch counts
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.rank(method="first", ascending=False)
    reviewed = places <= budget
    return reviewed[is_fraud].mean()


# %% wrong: reviews the lowest scores
# hint: The lowest scores are reviewed
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.groupby(week).rank(method="first")
    reviewed = places <= budget
    return reviewed[is_fraud].mean()


# %% wrong: averages the weekly recalls
# hint: Pool the weeks
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.groupby(week).rank(method="first", ascending=False)
    reviewed = places <= budget
    return reviewed[is_fraud].groupby(week).mean().mean()


# %% wrong: reports precision
# hint: The frauds caught are divided by the reviews, which is precision
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.groupby(week).rank(method="first", ascending=False)
    reviewed = places <= budget
    return reviewed[is_fraud].sum() / reviewed.sum()


# %% wrong: reviews rows with no score
# hint: A row with no score is reviewed when there is budget to
def weekly_recall(scores, is_fraud, week, budget):
    places = scores.fillna(-np.inf).groupby(week).rank(method="first", ascending=False)
    reviewed = places <= budget
    return reviewed[is_fraud].mean()


# %% wrong: does not reset the count between detectors
# hint: The second detector gets the first one's catch
def weekly_recall(scores, is_fraud, week, budget):
    recalls = {}
    caught = 0
    for name in scores.columns:
        for w in week.unique():
            this_week = scores.loc[week == w, name].dropna()
            top = this_week.sort_values(ascending=False, kind="stable").head(budget)
            caught += is_fraud.loc[top.index].sum()
        recalls[name] = caught / is_fraud.sum()
    return pd.Series(recalls)
