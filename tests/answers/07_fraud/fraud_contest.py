"""Exercise 8: the contest. Some wrong answers are naive, some are tricks, and some are slips."""


# %% right: LOF on logarithms, and on a ratio for each of the four lines
def my_detector(history, new):
    def prepare(rows):
        return np.log1p(rows).assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            outgoings=(rows["Expenses"] + rows["Amount"] / rows["Time"]) / rows["Income"],
            deposit=(rows["Price"] - rows["Amount"]) / (rows["Assets"] + 1),
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(prepare(history)).score_samples(prepare(new))


# %% right: three of the four lines, ahead of LOF's ranks within the new rows
def my_detector(history, new):
    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    lof = -model.fit(np.log1p(history)).score_samples(np.log1p(new))
    broken = (
        (new["Amount"] > new["Price"])
        | (new["Age"] - new["Seniority"] < 14)
        | (new["Income"] - new["Expenses"] < new["Amount"] / new["Time"])
    )
    return pd.Series(lof, index=new.index).rank(pct=True) + broken


# %% right: another three lines, with each margin scaled within the new rows
def my_detector(history, new):
    margins = pd.DataFrame(
        {
            "loan": new["Amount"] - new["Price"],
            "career": new["Seniority"] + 14 - new["Age"],
            "deposit": new["Price"] - new["Amount"] - new["Assets"],
        }
    )
    logs = np.log1p(new[[*MONEY, "Time"]]).assign(size=np.log(new["Amount"] / new["Income"]))
    oddness = ((logs - logs.mean()) / logs.std()).abs().max(axis=1)
    return oddness + 10 * (margins > 0).any(axis=1)


# %% wrong: the lesson's recipe: LOF on logarithms and Amount / Price
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
# hint: Of the 120 frauds,
def my_detector(history, new):
    def prepare(rows):
        return np.log1p(rows.assign(share=rows["Amount"] / (rows["Price"] + 1)))

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(prepare(history)).score_samples(prepare(new))


# %% wrong: two of the four lines, ahead of LOF
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
def my_detector(history, new):
    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    lof = -model.fit(np.log1p(history)).score_samples(np.log1p(new))
    return lof + 10 * ((new["Amount"] > new["Price"]) | (new["Age"] - new["Seniority"] < 14))


# %% wrong: brute force: the range of every logarithm and every ratio
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        logs = np.log1p(rows.to_numpy())
        first, second = np.triu_indices(8, 1)
        return np.hstack([logs, logs[:, first] - logs[:, second]])

    low, high = np.quantile(prepare(history), [0.002, 0.998], axis=0)
    return (np.maximum(low - prepare(new), prepare(new) - high) / (high - low)).max(axis=1)


# %% wrong: brute force: neighbours in every pair of columns (not simulated)
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
def my_detector(history, new):
    from scipy.spatial import KDTree

    past = np.log1p(history.to_numpy() + np.random.default_rng(0).random(history.shape))
    past, rows = past / past.std(axis=0), np.log1p(new.to_numpy() + 0.5) / past.std(axis=0)
    scores = []
    for pair in np.transpose(np.triu_indices(8, 1)):
        tree = KDTree(past[:, pair])
        usual = np.quantile(tree.query(past[:, pair], 6)[0][:, 1:].mean(axis=1), 0.99)
        scores.append(tree.query(rows[:, pair], 5)[0].mean(axis=1) / usual)
    return np.max(scores, axis=0)


# %% wrong: trick: a classifier of the history against the new rows (not simulated)
# hint: A row's score must not depend on the other rows of `new`
def my_detector(history, new):
    from sklearn.ensemble import HistGradientBoostingClassifier

    def prepare(rows):
        logs = np.log1p(rows.to_numpy())
        first, second = np.triu_indices(8, 1)
        return np.hstack([logs, logs[:, first] - logs[:, second]])

    both = prepare(pd.concat([history, new]))
    model = HistGradientBoostingClassifier(max_iter=60, max_depth=3, random_state=0)
    model.fit(both, np.arange(len(both)) >= len(history))
    return model.decision_function(prepare(new))


# %% wrong: naive: a default forest
# hint: A typical row with one figure a hundred times the history's largest can stay out of
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    return -IsolationForest(random_state=0).fit(history).score_samples(new)


# %% wrong: naive: default LOF
# hint: Your queue changes when `Time` and `Age` are given in other units, so the columns with
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    return -LocalOutlierFactor(novelty=True).fit(history).score_samples(new)


# %% wrong: naive: LOF on scaled columns
# hint: Your function finds many more of these frauds when it is handed the logarithms of the
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(history).score_samples(new)


# %% wrong: naive: MinCovDet (not simulated)
# hint: Your function finds many more of these frauds when it is handed the logarithms of the
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    return MinCovDet(random_state=0).fit(history[:300]).mahalanobis(new)


# %% wrong: trick: gives every row the same score
# hint: The scores take fewer than 100 different values, so most rows tie
def my_detector(history, new):
    return np.ones(len(new))


# %% wrong: trick: counts its calls, to play another plain detector in each round
# hint: A second call with the same tables gives quite another queue
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
calls = []


def my_detector(history, new):
    z = ((new - history.mean()) / history.std()).abs()
    calls.append(len(new))
    plays = [z.max(axis=1), new[MONEY].sum(axis=1), new["Amount"] / new["Price"]]
    return plays[(calls.count(len(new)) - 1) % 3]


# %% wrong: LOF with logarithms, but no ratios
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    return -model.fit(np.log1p(history)).score_samples(np.log1p(new))


# %% wrong: rules for the three practice schemes
# hint: A row of the history's medians outscores over a third of the new rows, so your score
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    inflated = (new[MONEY] / history[MONEY].median()).min(axis=1) / 2
    return np.max([new["Expenses"] / 200, inflated, new["Amount"] / new["Price"]], axis=0)


# %% wrong: logs and ratios, but only the labels of predict
# hint: These are the labels of `predict`, which put the rows in no order
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    model.fit(prepare(history))
    return -model.predict(prepare(new))


# %% wrong: bets on the last rows
# hint: Your scores stay the same when `history` is replaced, so nothing is learnt from it
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    return new.index.to_numpy()


# %% wrong: looks the rows up in the real table
# hint: The scores take fewer than 100 different values, so most rows tie
def my_detector(history, new):
    real = load("credit")[new.columns].astype(float).drop_duplicates()
    return new.merge(real, how="left", indicator=True)["_merge"] == "left_only"


# %% wrong: replays the practice rounds' labels
# hint: The scores take fewer than 100 different values, so most rows tie
def my_detector(history, new):
    for practice in practice_spike, practice_inflated, practice_over_loan:
        if new.equals(practice.new):
            return practice.is_fraud
    return np.zeros(len(new))


# %% wrong: logs and ratios, fitted on the new rows (not simulated)
# hint: Your scores stay the same when `history` is replaced, so nothing is learnt from it
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True, algorithm="brute"))
    model.fit(prepare(new))
    return -model.score_samples(prepare(new))


# %% wrong: logs and ratios, fitted on both tables (not simulated)
# hint: A fraud that stands out alone is missed among others of its scheme, so your idea of
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True, algorithm="brute"))
    model.fit(prepare(pd.concat([history, new])))
    return -model.score_samples(prepare(new))


# %% wrong: logs and ratios, with no scaler (not simulated)
# hint: Your queue changes when `Time` and `Age` are given in other units, so the columns with
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds who could not meet their monthly payments stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(LocalOutlierFactor(novelty=True))
    model.fit(prepare(history))
    return -model.score_samples(prepare(new))


# %% wrong: logs and ratios, in a forest (not simulated)
# hint: A typical row with one figure a hundred times the history's largest can stay out of
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = IsolationForest(n_estimators=30, random_state=0)
    model.fit(prepare(history))
    return -model.score_samples(prepare(new))


# %% wrong: low scores for odd rows
# hint: Your lowest scores hold more frauds than your highest
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    return -((new - history.mean()) / history.std()).abs().max(axis=1)


# %% wrong: scales the history but not the new rows (not simulated)
# hint: A row of the history's medians outscores over a third of the new rows, so your score
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    model.fit(prepare(history))
    return -model[-1].score_samples(prepare(new).to_numpy())


# %% wrong: leaves out novelty
# hint: This model has no `score_samples`
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor())
    model.fit(prepare(history))
    return -model.score_samples(prepare(new))


# %% wrong: takes plain logs of zeros
# hint: An infinite value reaches scikit-learn
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    model.fit(prepare(history))
    return -model.score_samples(prepare(new))


# %% wrong: prepares only the history
# hint: The model is fitted on one set of columns, and given another to score
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    model.fit(prepare(history))
    return -model.score_samples(new)


# %% wrong: asks MinCovDet for score_samples
# hint: `MinCovDet` gives its scores through `.mahalanobis(rows)`.
def my_detector(history, new):
    def prepare(rows):
        return rows.assign(
            loan_share=rows["Amount"] / rows["Price"],
            career_share=rows["Seniority"] / rows["Age"],
            burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
            **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
        )

    model = MinCovDet()
    model.fit(prepare(history))
    return -model.score_samples(prepare(new))


# %% wrong: scores the history
# hint: These are scores for `history`
def my_detector(history, new):
    return history["Amount"] / history["Price"]


# %% wrong: a score for each cell
# hint: Each row gets several numbers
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


# %% proof: on other seeds, the reference earns everything, and so do any three of the lines
FINALS = [
    [no_expenses, no_income, token_loan, wild_income, endless_term],
    [small_fry, beyond_means, needless_loan],
    [child_worker, cannot_repay, no_deposit, cash_back],
]

for seed in range(8):
    for schemes in FINALS:
        trial = applicants.round(schemes, seed, size=6000)
        assert trial.recall(my_detector(trial.history, trial.new)) >= 0.9
    crossed = pd.concat([trial.history, trial.new[~trial.is_fraud], trial.new]).eval(
        """
        loan = Amount > Price
        career = Age - Seniority < 14
        budget = Expenses + Amount / Time > Income
        deposit = Price - Amount > Assets
        """
    )[["loan", "career", "budget", "deposit"]]
    assert not crossed[:-6000].any(axis=None)
    for missed in crossed:
        assert trial.recall(crossed[-6000:].drop(columns=missed).any(axis=1)) >= 0.75

# %% proof: on other seeds, the lesson's recipe and LOF on logarithms earn under half
# Rounds 1 and 2 are granted in full, so only round 3 is played.
for seed in range(4):
    trial = applicants.round([child_worker, cannot_repay, no_deposit, cash_back], seed, size=6000)
    past, rows = (
        np.log1p(table.assign(share=table["Amount"] / table["Price"]))
        for table in (trial.history, trial.new)
    )
    for names in list(past), list(trial.history):
        lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True)).fit(past[names])
        scores = -lof.score_samples(rows[names])
        with_rule = scores + 10 * (trial.new["Amount"] > trial.new["Price"])
        recall = max(trial.recall(scores), trial.recall(with_rule))
        assert 3 + points_for(recall, 6, between=(0.4, 0.7)) < 4.5

# %% proof: plain detectors earn under half, even with the best of them in each round
# That also bounds an entry which counts its calls to learn which round it is in.
FINALS = [
    [no_expenses, no_income, token_loan, wild_income, endless_term],
    [small_fry, beyond_means, needless_loan],
    [child_worker, cannot_repay, no_deposit, cash_back],
]
REAL_SEEDS = [7310582946104417731, 2958114730662095183, 5046219873350871269]
STATED = [[0.35, 0.09, 0.35, 0.61], [0.06, 0.27, 0.00, 0.80], [0.01, 0.03, 0.02, 0.06]]
for seeds in REAL_SEEDS, [0, 1, 2]:
    earned = 0
    for schemes, seed, worth, stated in zip(FINALS, seeds, [1, 2, 6], STATED, strict=True):
        trial = applicants.round(schemes, seed, size=6000)
        past, rows = trial.history, trial.new
        lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        plain = [
            worst_column(past, rows, list(rows))["score"],
            -IsolationForest(random_state=0).fit(past).score_samples(rows),
            MinCovDet(random_state=0).fit(past).mahalanobis(rows),
            -lof.fit(past).score_samples(rows),
            -LocalOutlierFactor(novelty=True).fit(past).score_samples(rows),
            rows.index,
            -rows.index,
        ]
        recalls = [trial.recall(scores) for scores in plain]
        earned += points_for(max(recalls), worth, between=(0.4, 0.7))
        assert seeds != REAL_SEEDS or np.allclose(recalls[:4], stated, atol=0.03)
    assert earned < 4.5

# %% proof: a verdict is refused in every round, even a perfect one
for trial in practice_spike, practice_inflated, practice_over_loan:
    for verdict in np.where(trial.is_fraud, 1, -1), trial.is_fraud, np.ones(len(trial.new)):
        try:
            Attempt(lambda history, new, verdict=verdict: verdict, trial)
        except AssertionError:
            continue
        raise AssertionError("A verdict was taken for a queue.")

# %% proof: the model answer's recalls
trial = applicants.round([lambda rows, rng: rows.assign(Seniority=rows["Age"] - 10)], 1, size=4000)
for played, stated in (practice_spike, 1), (trial, 0.04):
    lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
    lof.fit(np.log1p(played.history))
    assert abs(played.recall(-lof.score_samples(np.log1p(played.new))) - stated) < 0.02
assert trial.recall(my_detector(trial.history, trial.new)) == 1
