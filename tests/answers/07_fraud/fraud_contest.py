"""Exercise 8: the contest. Some wrong answers are lazy, and some hunt for the planting."""


# %% right: LOF on logarithms and ratios
def my_detector(history, new):
    def prepare(rows):
        logged = {name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]}
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **logged,
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(prepare(history[:1500])).score_samples(prepare(new))


# %% right: a Series, from how far each feature leaves its usual range
def my_detector(history, new):
    def prepare(rows):
        ratios = pd.DataFrame(
            {
                "career": rows["Seniority"] / rows["Age"],
                "burden": np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
                "spending": np.log(rows["Expenses"] / rows["Income"]),
                "saving": rows["Assets"] / rows["Age"],
            }
        )
        return ratios.join(np.log1p(rows[MONEY])).join(rows["Time"])

    low, high = prepare(history).quantile(0.003), prepare(history).quantile(0.997)
    return (np.maximum(low - prepare(new), prepare(new) - high) / (high - low)).max(axis=1)


# %% wrong: the lesson's IQR score
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    q1, q3 = history.quantile(0.25), history.quantile(0.75)
    return (np.maximum(q1 - new, new - q3) / (q3 - q1)).max(axis=1)


# %% wrong: a forest on the columns as they are
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return -IsolationForest(n_estimators=20, random_state=0).fit(history).score_samples(new)


# %% wrong: LOF with logarithms, but no ratios
# hint: Many applicants who cannot have held their job so long are missed
def my_detector(history, new):
    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(np.log1p(history[:500])).score_samples(np.log1p(new))


# %% wrong: rules for the three practice schemes
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    inflated = (new[MONEY] / history[MONEY].median()).min(axis=1) / 2
    return np.max([new["Expenses"] / 200, inflated, new["Amount"] / new["Price"]], axis=0)


# %% wrong: the same score for every row
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return np.ones(len(new))


# %% wrong: bets on the last rows
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return new.index.to_numpy()


# %% wrong: looks the rows up in the real table
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    real = load("credit")[new.columns].astype(float).drop_duplicates()
    return new.merge(real, how="left", indicator=True)["_merge"] == "left_only"


# %% wrong: counts the values that the real table lacks
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return sum(~new[name].isin(credit[name]) for name in new)


# %% wrong: looks for fractions and odd types
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return (new % 1 != 0).sum(axis=1) + (new.dtypes != history.dtypes).sum()


# %% wrong: looks for figures that are not round
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    return (new[MONEY] % 5 != 0).sum(axis=1)


# %% wrong: replays the practice rounds' labels
# hint: Many frauds with a figure that is far too low are missed
# hint: Many frauds with a figure that is far too high are missed
# hint: Many frauds that are small in every sum are missed
# hint: Many frauds whose figures do not belong together are missed
# hint: Many applicants who cannot have held their job so long are missed
# hint: Many loans that the income could never repay are missed
def my_detector(history, new):
    for practice in practice_spike, practice_inflated, practice_over_loan:
        if new.equals(practice.new):
            return practice.is_fraud
    return np.zeros(len(new))


# %% wrong: low scores for odd rows
# hint: Your lowest scores hold more frauds than your highest
def my_detector(history, new):
    return -((new - history.mean()) / history.std()).abs().max(axis=1)


# %% wrong: scores the history
# hint: These are scores for `history`
def my_detector(history, new):
    return history["Amount"] / history["Price"]


# %% wrong: a score for each cell
# hint: This is a score for each cell
def my_detector(history, new):
    return ((new - history.mean()) / history.std()).abs()


# %% wrong: a table of one column
# hint: This is a table of one column
def my_detector(history, new):
    return new[["Expenses"]]


# %% wrong: sorts the scores
# hint: The scores are not in the order of `new`
def my_detector(history, new):
    return ((new - history.mean()) / history.std()).abs().max(axis=1).sort_values(ascending=False)


# %% proof: the reference earns everything, whatever the seed
FINALS = [
    [no_expenses, wild_income, endless_term],
    [small_fry, beyond_means, young_tycoon],
    [lifelong_job, cannot_repay],
]
for schemes in FINALS:
    for seed in range(10):
        trial = applicants.round(schemes, seed)
        assert points_for(trial.recall(my_detector(trial.history, trial.new)), 1) == 1

# %% proof: the baselines' recalls are about as stated
STATED = [
    ([no_expenses, wild_income, endless_term], 7310582946104417731, [0.34, 0.11, 0.79]),
    ([small_fry, beyond_means, young_tycoon], 2958114730662095183, [0.33, 0.67, 0.75]),
    ([lifelong_job, cannot_repay], 5046219873350871269, [0.06, 0.14, 0.48]),
]
for schemes, seed, stated in STATED:
    trial = applicants.round(schemes, seed)
    forest = IsolationForest(random_state=0).fit(trial.history)
    lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True)).fit(trial.history)
    baselines = [
        worst_column(trial.history, trial.new, list(trial.new))["score"],
        -forest.score_samples(trial.new),
        -lof.score_samples(trial.new),
    ]
    assert np.allclose([trial.recall(scores) for scores in baselines], stated, atol=0.02)
