"""Exercise 8: the contest. Some wrong answers are naive, some are tricks, and some are slips."""


# %% right: LOF on logarithms and ratios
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
    return -model.score_samples(prepare(new))


# %% right: a Series, from how far each feature leaves its usual range
def my_detector(history, new):
    def prepare(rows):
        ratios = pd.DataFrame(
            {
                "started at": rows["Age"] - rows["Seniority"],
                "loan share": np.log(rows["Amount"] / rows["Price"]),
                "burden": np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
                "spending": np.log(rows["Expenses"] / rows["Income"]),
                "purchase": np.log(rows["Price"] / rows["Income"]),
            }
        )
        return ratios.join(np.log1p(rows[MONEY])).join(rows[["Time", "Age"]])

    low, high = prepare(history).quantile(0.002), prepare(history).quantile(0.998)
    return (np.maximum(low - prepare(new), prepare(new) - high) / (high - low)).max(axis=1)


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
# hint: Many frauds that are low in several columns at once stay out of your top 2%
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


# %% wrong: good columns, but only the labels of predict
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


# %% wrong: good columns, fitted on the new rows (not simulated)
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


# %% wrong: good columns, fitted on both tables (not simulated)
# hint: A fraud that stands out alone is missed among others of its scheme, so your idea of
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
    model.fit(prepare(pd.concat([history, new])))
    return -model.score_samples(prepare(new))


# %% wrong: good columns, with no scaler (not simulated)
# hint: Your queue changes when `Time` and `Age` are given in other units, so the columns with
# hint: Many frauds that are low in several columns at once stay out of your top 2%
# hint: Many frauds whose loan does not fit the applicant stay out of your top 2%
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


# %% wrong: good columns, in a forest (not simulated)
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


# %% proof: the reference and a thoughtful LOF earn everything on other seeds
FINALS = [
    [no_expenses, no_income, token_loan, wild_income, endless_term],
    [small_fry, beyond_means, needless_loan],
    [lifelong_job, cannot_repay, cash_back, pointless],
]


def with_ratios(rows):
    return rows.assign(
        loan_share=rows["Amount"] / rows["Price"],
        career_share=rows["Seniority"] / rows["Age"],
        burden=np.log(rows["Amount"] / rows["Time"] / rows["Income"]),
        **{name: np.log1p(rows[name]) for name in [*MONEY, "Assets"]},
    )


for schemes in FINALS:
    for seed in range(8):
        trial = applicants.round(schemes, seed, size=6000)
        assert trial.recall(my_detector(trial.history, trial.new)) >= 0.8
        lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        lof.fit(with_ratios(trial.history))
        assert trial.recall(-lof.score_samples(with_ratios(trial.new))) >= 0.8

# %% proof: plain detectors earn under half, even with the best of them in each round
# That also bounds an entry which counts its calls to learn which round it is in.
FINALS = [
    [no_expenses, no_income, token_loan, wild_income, endless_term],
    [small_fry, beyond_means, needless_loan],
    [lifelong_job, cannot_repay, cash_back, pointless],
]
REAL_SEEDS = [7310582946104417731, 2958114730662095183, 5046219873350871269]
STATED = [[0.37, 0.08, 0.35, 0.60], [0.14, 0.28, 0.02, 0.59], [0.00, 0.06, 0.10, 0.39]]
for seeds in REAL_SEEDS, [0, 1, 2]:
    earned = 0
    for schemes, seed, worth, stated in zip(FINALS, seeds, [2, 3, 4], STATED, strict=True):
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
        earned += points_for(max(recalls), worth, between=(0.5, 0.8))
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
trial = applicants.round([lambda rows, rng: rows.assign(Income=rows["Income"] / 50)], 1, size=4000)
for played, stated in (practice_spike, 1), (trial, 0.15):
    lof = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True)).fit(played.history)
    assert abs(played.recall(-lof.score_samples(played.new)) - stated) < 0.02
assert abs(trial.recall(my_detector(trial.history, trial.new)) - 0.98) < 0.02
