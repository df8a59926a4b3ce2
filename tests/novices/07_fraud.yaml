- cell: fraud_alert_report
  mistake: Precision is 0 instead of NaN when there are no alerts.
  code: |
    def alert_report(alerts, is_fraud):
        caught = (alerts & is_fraud).sum()
        n = alerts.sum()
        return {
            "alerts": n,
            "false_positives": n - caught,
            "recall": caught / is_fraud.sum() if is_fraud.any() else np.nan,
            "precision": caught / n if n else 0.0,
        }
  points: 2 of 3
  told: |-
    No alerts
      Given: alert_report(Series([False, False]), Series([True, False]))
      Expected: {'alerts': 0, 'false_positives': 0, 'recall': 0, 'precision': nan}
      Returned: {'alerts': 0, 'false_positives': 0, 'recall': 0.0, 'precision': 0.0}
      Problem: at 'precision', 0.0 should be nan
      Hint: With no alerts, the precision is given as 0. It is NaN.
  label: specific
- cell: fraud_alert_report
  mistake: The confusion matrix pairs the rows by position, not by label.
  code: |
    def alert_report(alerts, is_fraud):
        tn, fp, fn, tp = confusion_matrix(is_fraud, alerts, labels=[False, True]).ravel()
        recall = tp / (tp + fn) if tp + fn > 0 else np.nan
        precision = tp / (tp + fp) if tp + fp > 0 else np.nan
        return {"alerts": tp + fp, "false_positives": fp, "recall": recall, "precision": precision}
  points: 2 of 3
  told: |-
    Rows in another order
      Hint: The rows are matched by position. Match them by index label.
  label: specific
- cell: fraud_worst_column
  mistake: A plain dropna() throws out every row with any gap, though it has other values to judge.
  code: |
    def worst_column(history, new, columns):
        q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
        iqr = q3 - q1
        use = [c for c in columns if iqr[c] > 0]
        table = np.maximum(q1[use] - new[use], new[use] - q3[use]) / iqr[use]
        table = table.dropna()
        result = pd.DataFrame({"score": table.max(axis=1), "reason": table.idxmax(axis=1)})
        return result.reindex(new.index)
  points: 3 of 4
  told: |-
    Missing values
      Hint: A row of `new` with a gap in one column gets no score, although its other column has a value to judge.
  label: specific
  first_label: misleading
- cell: fraud_worst_column
  mistake: Scores inside the box are clipped to 0 instead of staying negative.
  code: |
    def worst_column(history, new, columns):
        q1, q3 = history[columns].quantile(0.25), history[columns].quantile(0.75)
        iqr = q3 - q1
        use = [c for c in columns if iqr[c] > 0]
        table = np.maximum(q1[use] - new[use], new[use] - q3[use]) / iqr[use]
        table = table.clip(lower=0).dropna(how="all")
        result = pd.DataFrame({"score": table.max(axis=1), "reason": table.idxmax(axis=1)})
        return result.reindex(new.index)
  points: 0 of 4
  told: |-
    A row inside the box
      Given: worst_column(DataFrame
       Age  Income
    0   20      50
    1   30     100
    2   35     120
    3   40     200
    4   60     300,
    DataFrame
       Age  Income
    0   34     130,
    ['Age', 'Income'])
      Expected: DataFrame
       score  reason
    0   -0.3  Income
      Returned: DataFrame
       score reason
    0    0.0    Age
      Problem: in column 'score', at index 0, 0.0 should be -0.3
      Hint: Scores stop at 0. Inside the box they are negative.
    Missing values
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    Only the columns asked for, with the history's quartiles
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: fraud_worst_column
  mistake: np.percentile gives NaN for a history column with gaps, so that column is never judged.
  code: |
    def worst_column(history, new, columns):
        scores = pd.DataFrame(index=new.index)
        for col in columns:
            q1, q3 = np.percentile(history[col], [25, 75])
            if q3 == q1:
                continue
            scores[col] = np.maximum(q1 - new[col], new[col] - q3) / (q3 - q1)
        scores = scores.dropna(how="all")
        return pd.DataFrame({"score": scores.max(axis=1), "reason": scores.idxmax(axis=1)}).reindex(new.index)
  points: 3 of 4
  told: |-
    Missing values
      Hint: A gap in a column of `history` leaves a new row with no score. The row gets one when that column has the same values and no gap.
  label: specific
  first_label: generic
- cell: fraud_refusals
  mistake: Every flag that gains alone is refused, without allowing for the overlap between flags.
  code: |
    value = np.where(credit["Status"] == "bad", 0.5 * credit["Amount"], -0.3 * credit["Amount"])
    gains = {name: value[flags[name]].sum() for name in flags}
    refuse = [name for name in gains if gains[name] > 0]
  points: 3 of 4
  told: |-
    No other list gains more
      Hint: High prices and large loans overlap. Once the large loans are refused, refusing the other high prices loses money.
  label: specific
- cell: fraud_refusals
  mistake: Only the single best flag is refused, and no list of flags is tried.
  code: |
    value = np.where(credit["Status"] == "bad", 0.5 * credit["Amount"], -0.3 * credit["Amount"])
    gains = {name: value[flags[name]].sum() for name in flags}
    refuse = [max(gains, key=gains.get)]
  points: 3 of 4
  told: |-
    No other list gains more
      Hint: The list leaves out the large loans, which are in the best one. Work out the gain of whole lists, since flags overlap.
  label: specific
- cell: fraud_forest_suspicion
  mistake: The gaps in the new rows are filled with the new rows' own medians.
  code: |
    def forest_suspicion(history, new, log_columns, n_estimators, seed):
        medians = history.median()
        train = history.fillna(medians)
        test = new.fillna(new.median())
        for col in log_columns:
            train[col] = np.log1p(train[col])
            test[col] = np.log1p(test[col])
        forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(train)
        return pd.Series(-forest.score_samples(test), index=new.index)
  points: 2.5 of 4
  told: |-
    A gap scores like the history's median
      Given: a missing income, and an income of 100
      Expected: 0.3686857
      Returned: 0.632243
      Hint: A gap is not filled with the history's median. Fill both tables with that, before anything else.
  label: specific
- cell: fraud_forest_suspicion
  mistake: The score is the negated decision_function, which is shifted by 0.5.
  code: |
    def forest_suspicion(history, new, log_columns, n_estimators, seed):
        medians = history.median()
        train = history.fillna(medians)
        test = new.fillna(medians)
        for col in log_columns:
            train[col] = np.log1p(train[col])
            test[col] = np.log1p(test[col])
        forest = IsolationForest(n_estimators=n_estimators, random_state=seed).fit(train)
        return pd.Series(-forest.decision_function(test), index=new.index)
  points: 0.5 of 4
  told: |-
    The huge loan scores higher
      Hint: These come from `decision_function`, which is shifted. Use `score_samples`.
    Gaps and logarithms in both tables
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: fraud_one_queue
  mistake: Places are counted only among the rows that break no rule.
  code: |
    def one_queue(rules, scores, stakes):
        broken = rules.any(axis=1)
        first = stakes[broken].sort_values(ascending=False, kind="stable")
        best = scores[~broken].rank(ascending=False, method="first").min(axis=1)
        rest = (stakes / best)[~broken].sort_values(ascending=False, kind="stable")
        return list(first.index) + list(rest.index)
  points: 0 of 4
  told: |-
    Rules first, then stake over best place
      Given: one_queue(DataFrame
       over-loan  too young
    a      False      False
    b       True      False
    c      False      False
    d      False      False
    e      False       True
    f      False      False
    g       True      False
    h      False      False
    i      False      False,
    DataFrame
       iqr   lof
    a    6  5.25
    b    7  4.75
    c    2  3.25
    d    9  3.75
    e    4  7.25
    f    8  4.25
    g    3  6.25
    h    5  5.75
    i    1  6.75,
    Series([300, 1100, 500, 700, 600, 900, 1200, 800, 1000], index=['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i']))
      Expected: ['g', 'b', 'e', 'd', 'i', 'f', 'h', 'a', 'c']
      Returned: ['g', 'b', 'e', 'i', 'd', 'f', 'h', 'a', 'c']
      Problem: at index 3, 'i' should be 'd'
      Hint: The places are counted without the rows that break a rule. Count them among all the rows.
    Ties in the queue
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    The head of the queue
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: fraud_one_queue
  mistake: Equal scores share an average place, since rank is left at its default method.
  code: |
    def one_queue(rules, scores, stakes):
        broken = rules.any(axis=1)
        first = stakes[broken].sort_values(ascending=False, kind="stable")
        best = scores.rank(ascending=False).min(axis=1)
        rest = (stakes / best)[~broken].sort_values(ascending=False, kind="stable")
        return list(first.index) + list(rest.index)
  points: 3 of 4
  told: |-
    Equal scores get places of their own
      Given: one_queue(DataFrame
           r
    p  False
    q  False
    r  False,
    DataFrame
       flat
    p     5
    q     5
    r     5,
    Series([100, 250, 270], index=['p', 'q', 'r']))
      Expected: ['q', 'p', 'r']
      Returned: ['r', 'q', 'p']
      Problem: at index 0, 'r' should be 'q'
      Hint: Equal scores do not get their places in the order of the table. `rank` does that with `method="first"`.
  label: specific
- cell: fraud_cheapest_policy
  mistake: The budgets stop one short, so reviewing every row is never considered.
  code: |
    def cheapest_policy(scores, at_stake, review_cost):
        options = []
        for name in scores.columns:
            order = scores[name].sort_values(ascending=False, kind="stable").index
            saved = np.append(0, at_stake.loc[order].cumsum())
            for budget in range(len(scores)):
                options.append((name, budget, review_cost * budget + at_stake.sum() - saved[budget]))
        return min(options, key=lambda o: (o[2], o[1]))
  points: 3 of 4
  told: |-
    Reviewing every row
      Hint: Reviewing every row is not tried. The budget runs up to and including the number of rows.
  label: specific
- cell: fraud_cheapest_policy
  mistake: A tie in cost goes to the leftmost detector before the smallest budget.
  code: |
    def cheapest_policy(scores, at_stake, review_cost):
        options = []
        for name in scores.columns:
            order = scores[name].sort_values(ascending=False, kind="stable").index
            saved = np.append(0, at_stake.loc[order].cumsum())
            for budget in range(len(scores) + 1):
                options.append((name, budget, review_cost * budget + at_stake.sum() - saved[budget]))
        return min(options, key=lambda o: o[2])
  points: 3 of 4
  told: |-
    Equally cheap policies
      Hint: A tie goes to the leftmost detector whatever its budget. The smaller budget comes first.
  label: specific
- cell: fraud_cheapest_policy
  mistake: Reviews are charged only for the honest rows, not for every row reviewed.
  code: |
    def cheapest_policy(scores, at_stake, review_cost):
        options = []
        for name in scores.columns:
            order = scores[name].sort_values(ascending=False, kind="stable").index
            saved = np.append(0, at_stake.loc[order].cumsum())
            for budget in range(len(scores) + 1):
                wasted = (at_stake.loc[order].to_numpy()[:budget] == 0).sum()
                options.append((name, budget, review_cost * wasted + at_stake.sum() - saved[budget]))
        return min(options, key=lambda o: (o[2], o[1]))
  points: 0 of 4
  told: |-
    The cheapest of three detectors
      Given: cheapest_policy(DataFrame
       iqr  forest  lof
    0    1       3    6
    1    7       8    5
    2    2       4    8
    3    6       1    7
    4    4       2    4
    5    8       5    1
    6    3       7    2
    7    5       6    3,
    Series([900, 30, 120, 0, 0, 0, 400, 0]),
    50)
      Expected: ('forest', 6, 300)
      Returned: ('forest', 6, 100)
      Problem: at index 2, 100 should be 300
      Hint: Every review is paid for, also one that finds a fraud.
    Reviews that cost more than they save
      Given: cheapest_policy(DataFrame
       iqr  forest
    0    1       2
    1    2       1,
    Series([80, 0]),
    500)
      Expected: ('iqr', 0, 80)
      Returned: ('forest', 1, 0)
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: fraud_removal_impact
  mistake: Negative bills are dropped instead of being counted as 0.
  code: |
    def removal_impact(bills, share):
        before = bills[bills >= 0]
        after = before[before <= before.quantile(1 - share)]
        return {
            "removed": len(before) - len(after),
            "total": after.sum() / before.sum() - 1,
            "mean": after.mean() / before.mean() - 1,
            "median": after.median() / before.median() - 1,
        }
  points: 2 of 3
  told: |-
    A customer in credit
      Given: removal_impact(Series([-50, 10, 20, 30, 140]), 0.2)
      Expected: {'removed': 1, 'total': -0.7, 'mean': -0.625, 'median': -0.25}
      Returned: {'removed': 1, 'total': -0.7, 'mean': -0.6, 'median': -0.2}
      Problem: at 'mean', -0.6 should be -0.625
      Hint: The customer in credit is dropped. They stay, with a bill of 0.
  label: specific
- cell: fraud_removal_impact
  mistake: Missing bills are not dropped first, so they are counted among the removed.
  code: |
    def removal_impact(bills, share):
        before = bills.clip(lower=0)
        after = before[before <= before.quantile(1 - share)]
        return {
            "removed": len(before) - len(after),
            "total": after.sum() / before.sum() - 1,
            "mean": after.mean() / before.mean() - 1,
            "median": after.median() / before.median() - 1,
        }
  points: 2 of 3
  told: |-
    Missing bills
      Hint: Missing bills count as removed. Leave them out first.
  label: specific
- cell: fraud_contest
  mistake: score_samples is not negated, so the most ordinary rows follow the rule breakers.
  code: |
    def my_detector(history, new):
        model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        model.fit(np.log1p(history).to_numpy())
        score = model.score_samples(np.log1p(new).to_numpy())

        def margins(t):
            return pd.DataFrame({
                "deposit": t["Price"] - t["Amount"],
                "first job": t["Age"] - t["Seniority"],
                "savings": t["Assets"] - (t["Price"] - t["Amount"]),
                "left over": t["Income"] - t["Expenses"] - t["Amount"] / t["Time"].clip(lower=1),
            })

        broken = (margins(new) < margins(history).min()).any(axis=1).to_numpy()
        return score + 100 * broken
  points: 7.8 of 9
  told: |-
    Final round 1: one wild figure
      Hint: A row of the history's medians outscores over a third of the new rows, so your score does not grow with the distance from what is typical. Of the 120 frauds, 87 count as missed. Full points allow 36.
    Final round 2: several figures that are odd together
      Hint: Many frauds that are high in some columns and low in others stay out of your top 2%. Of the 120 frauds, 39 count as missed. Full points allow 36.
  label: specific
- cell: fraud_contest
  mistake: A broken rule adds only 0.1 to the LOF score, too little to reach the top of the queue.
  code: |
    def my_detector(history, new):
        model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        model.fit(np.log1p(history).to_numpy())
        score = -model.score_samples(np.log1p(new).to_numpy())

        def margins(t):
            return pd.DataFrame({
                "deposit": t["Price"] - t["Amount"],
                "first job": t["Age"] - t["Seniority"],
                "savings": t["Assets"] - (t["Price"] - t["Amount"]),
                "left over": t["Income"] - t["Expenses"] - t["Amount"] / t["Time"].clip(lower=1),
            })

        broken = (margins(new) < margins(history).min()).any(axis=1).to_numpy()
        return score + 0.1 * broken
  points: 3 of 9
  told: |-
    Final round 3: a broken relation
      Hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%. Many frauds who could not meet their monthly payments stay out of your top 2%. Many frauds who could not pay their own part of the price stay out of your top 2%. Many frauds whose account of the purchase contradicts itself stay out of your top 2%. Of the 120 frauds, 97 count as missed. Full points allow 36.
  label: generic
  why: It lists the frauds that are missed, and not that a broken rule adds too little.
- cell: fraud_contest
  mistake: The limits of the rules are taken from the 1% quantile of the new rows, so a score depends
    on the other rows.
  code: |
    def my_detector(history, new):
        model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        model.fit(np.log1p(history).to_numpy())
        score = -model.score_samples(np.log1p(new).to_numpy())

        def margins(t):
            return pd.DataFrame({
                "deposit": t["Price"] - t["Amount"],
                "first job": t["Age"] - t["Seniority"],
                "savings": t["Assets"] - (t["Price"] - t["Amount"]),
                "left over": t["Income"] - t["Expenses"] - t["Amount"] / t["Time"].clip(lower=1),
            })

        broken = (margins(new) < margins(new).quantile(0.01)).any(axis=1).to_numpy()
        return score + 100 * broken
  points: 9 of 9
  told: ''
  label: ''
  why: It breaks the rule that a score must not depend on the other rows. The stated penalty is for frauds
    that are missed when they are played again, and it misses none.
- cell: fraud_contest
  mistake: The rules are joined with all instead of any, so a row must break every one to be raised.
  code: |
    def my_detector(history, new):
        model = make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True))
        model.fit(np.log1p(history).to_numpy())
        score = -model.score_samples(np.log1p(new).to_numpy())

        def margins(t):
            return pd.DataFrame({
                "deposit": t["Price"] - t["Amount"],
                "first job": t["Age"] - t["Seniority"],
                "savings": t["Assets"] - (t["Price"] - t["Amount"]),
                "left over": t["Income"] - t["Expenses"] - t["Amount"] / t["Time"].clip(lower=1),
            })

        broken = (margins(new) < margins(history).min()).all(axis=1).to_numpy()
        return score + 100 * broken
  points: 3 of 9
  told: |-
    Final round 3: a broken relation
      Hint: Many frauds whose account of the applicant contradicts itself stay out of your top 2%. Many frauds who could not meet their monthly payments stay out of your top 2%. Many frauds who could not pay their own part of the price stay out of your top 2%. Many frauds whose account of the purchase contradicts itself stay out of your top 2%. Of the 120 frauds, 113 count as missed. Full points allow 36.
  label: generic
  why: It lists the frauds that are missed, and not how the rules are joined.
