- cell: alarm_by_chance
  mistake: Only the upper tail is counted, although the rule flags both sides.
  code: |
    def by_chance(n, cut):
        """Return the expected number of flags, and the probability of at least one."""
        rate = stats.norm.sf(cut)
        return n * rate, 1 - (1 - rate) ** n
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the first number of by_chance(500, 3)
      Expected: 1.3499
      Returned: 0.674949
      Hint: Only one tail is counted. The rule flags both sides.
  label: specific
- cell: alarm_by_chance
  mistake: The second number is the probability of no flag at all, since it is not taken from 1.
  code: |
    def by_chance(n, cut):
        p = 2 * (1 - stats.norm.cdf(cut))
        expected = n * p
        at_least_one = (1 - p) ** n
        return (expected, at_least_one)
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the second number of by_chance(500, 3)
      Expected: 0.7412
      Returned: 0.2587938
      Hint: The second number is the chance of no flag. Take it away from 1.
  label: specific
- cell: alarm_by_chance
  mistake: The probability of at least one flag adds up the rows' chances and caps the sum at 1.
  code: |
    def by_chance(n, cut):
        tails = stats.norm.cdf(-cut) + stats.norm.sf(cut)
        flags = tails * n
        return flags, min(1.0, flags)
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the second number of by_chance(500, 3)
      Expected: 0.7412
      Returned: 1.0
      Hint: A flag is not certain. Work out the chance that every value escapes first, from the chance that one does.
  label: specific
- cell: alarm_by_chance
  mistake: It uses the height of the bell curve, pdf, in place of the area of its tail.
  code: |
    def by_chance(n, cut):
        share = 2 * stats.norm.pdf(cut)
        none = (1 - share) ** n
        return share * n, 1 - none
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the first number of by_chance(500, 3)
      Expected: 1.3499
      Returned: 4.431848
      Hint: This uses `pdf`, the height of the curve at the cut. `stats.norm.sf` gives the share above it.
  label: specific
- cell: alarm_esd
  mistake: The loop stops at the first step that is under its limit, so masked outliers are missed.
  code: |
    def esd_outliers(values, most, alpha):
        """Return the labels of the outliers that the generalised ESD test finds, furthest first."""
        left = values.dropna()
        found = []
        for _ in range(most):
            z = (left - left.mean()).abs() / left.std()
            if z.max() <= grubbs_limit(len(left), alpha):
                break
            found.append(z.idxmax())
            left = left.drop(z.idxmax())
        return found
  points: 4 of 6
  told: |-
    Two that hide each other
      Given: esd_outliers(Series([20, 21, 19, 22, 18, 20, 21, 19, 24, 17, 40, 41]), 4, 0.05)
      Expected: [11, 10]
      Returned: []
      Problem: it has 0 items, not 2
      Hint: Nothing is found. A quiet step must not end the search: set its value aside and go on.
  label: specific
- cell: alarm_esd
  mistake: It returns only the steps that were above their own limit, not all those up to the last such
    step.
  code: |
    def esd_outliers(values, most, alpha):
        s = values.dropna()
        steps = []
        for step in range(most):
            z = ((s - s.mean()) / s.std(ddof=1)).abs()
            label = z.idxmax()
            steps.append((label, z[label] > grubbs_limit(len(s), alpha)))
            s = s.drop(label)
        return [label for label, above in steps if above]
  points: 4 of 6
  told: |-
    Two that hide each other
      Given: esd_outliers(Series([20, 21, 19, 22, 18, 20, 21, 19, 24, 17, 40, 41]), 4, 0.05)
      Expected: [11, 10]
      Returned: [10]
      Problem: it has 1 items, not 2
      Hint: Only the step above its limit is returned. Those before it count too.
  label: specific
- cell: alarm_esd
  mistake: alpha is not passed to grubbs_limit, so the level is always 0.05.
  code: |
    def esd_outliers(values, most, alpha):
        values = values.dropna()
        labels, last = [], 0
        for step in range(1, most + 1):
            z = (values - values.mean()).abs() / values.std()
            labels.append(z.idxmax())
            if z.max() > grubbs_limit(len(z)):
                last = step
            values = values.drop(z.idxmax())
        return labels[:last]
  points: 3 of 6
  told: |-
    The level matters
      Given: esd_outliers(Series([4, 5, 6, 5, 4, 6, 5, 8]), 1, 0.5)
      Expected: [7]
      Returned: []
      Problem: it has 0 items, not 1
      Hint: A larger `alpha` flags no more. Pass it on to `grubbs_limit`.
  label: specific
- cell: alarm_esd
  mistake: n is counted once before the loop, so the limit does not shrink as values are set aside.
  code: |
    def esd_outliers(values, most, alpha):
        data = values[values.notna()]
        n = len(data)
        removed = []
        answer = []
        for i in range(most):
            distance = abs(data - data.mean())
            worst = distance.idxmax()
            removed.append(worst)
            if distance[worst] / data.std() > grubbs_limit(n, alpha):
                answer = removed.copy()
            data = data.drop(worst)
        return answer
  points: 3 of 6
  told: |-
    The limit follows the values left
      Given: esd_outliers(Series([4, 5, 6, 5, 4, 6, 5, 9, 90]), 2, 0.05)
      Expected: [8, 7]
      Returned: [8]
      Problem: it has 1 items, not 2
      Hint: A borderline second outlier is missed. Its |z| of 2.18 is above the limit for the 8 values left, but not that for all 9. Each step has its own `n`.
  label: specific
- cell: alarm_conformal
  mistake: score_samples is treated as higher for odder rows, so the oddest rows get the largest p-values.
  code: |
    def conformal_p(detector, train, calibration, new):
        """Fit the detector, and return the conformal p-value of each row of `new`."""
        detector.fit(train)
        cal = detector.score_samples(calibration)
        scores = detector.score_samples(new)
        lower = np.searchsorted(np.sort(cal), scores)
        return pd.Series((1 + len(cal) - lower) / (1 + len(cal)), index=new.index)
  points: 0 of 4
  told: |-
    Four new rows
      Given: conformal_p(KernelDensity(),
    DataFrame
         x
    0 -1.0
    1 -0.5
    2  0.0
    3  0.5
    4  1.0,
    DataFrame
         x
    0  0.2
    1 -0.7
    2  1.2
    3  1.5
    4  2.0
    5  3.0
    6  3.1
    7  3.2
    8  3.3,
    DataFrame
          x
    a  0.10
    b  9.00
    c -1.80
    d  3.15)
      Expected: Series([1.0, 0.1, 0.6, 0.3], index=['a', 'b', 'c', 'd'])
      Returned: Series([0.1, 1.0, 0.5, 0.8], index=['a', 'b', 'c', 'd'])
      Problem: at index a, 0.1 should be 1.0
      Hint: The oddest row has the largest p-value. `score_samples` is lowest for the oddest row.
    Many ties
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_conformal
  mistake: Only calibration rows that are strictly odder are counted, so ties are left out.
  code: |
    def conformal_p(detector, train, calibration, new):
        model = detector.fit(train)
        reference = -model.score_samples(calibration)
        p = [(1 + (reference > s).sum()) / (1 + len(reference)) for s in -model.score_samples(new)]
        return pd.Series(p, index=new.index)
  points: 3 of 4
  told: |-
    A tie counts as at least as odd
      Given: conformal_p(KernelDensity(),
    DataFrame
       x
    0 -1
    1  0
    2  1,
    DataFrame
       x
    0  1
    1  2
    2  2
    3  3,
    DataFrame
       x
    0  2)
      Expected: [0.8]
      Returned: Series([0.4])
      Problem: at index 0, 0.4 should be 0.8
      Hint: Ties are left out. A row that is just as odd counts too.
  label: specific
- cell: alarm_conformal
  mistake: The denominator is the number of calibration rows, without the added 1.
  code: |
    def conformal_p(detector, train, calibration, new):
        detector.fit(train)
        cal_scores = detector.score_samples(calibration)
        new_scores = pd.Series(detector.score_samples(new), index=new.index)
        as_odd = new_scores.apply(lambda s: np.sum(cal_scores <= s))
        return (1 + as_odd) / len(calibration)
  points: 0 of 4
  told: |-
    Four new rows
      Given: conformal_p(KernelDensity(),
    DataFrame
         x
    0 -1.0
    1 -0.5
    2  0.0
    3  0.5
    4  1.0,
    DataFrame
         x
    0  0.2
    1 -0.7
    2  1.2
    3  1.5
    4  2.0
    5  3.0
    6  3.1
    7  3.2
    8  3.3,
    DataFrame
          x
    a  0.10
    b  9.00
    c -1.80
    d  3.15)
      Expected: Series([1.0, 0.1, 0.6, 0.3], index=['a', 'b', 'c', 'd'])
      Returned: Series([1.111111, 0.1111111, 0.6666667, 0.3333333], index=['a', 'b', 'c', 'd'])
      Problem: at index a, 1.111111 should be 1.0
      Hint: A p-value is never above 1. Add 1 to the total, as well as to the count.
    A tie counts as at least as odd
      Given: conformal_p(KernelDensity(),
    DataFrame
       x
    0 -1
    1  0
    2  1,
    DataFrame
       x
    0  1
    1  2
    2  2
    3  3,
    DataFrame
       x
    0  2)
      Expected: [0.8]
      Returned: Series([1.0])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_conformal
  mistake: The detector is fitted on the training and calibration rows together.
  code: |
    def conformal_p(detector, train, calibration, new):
        normal_rows = pd.concat([train, calibration])
        detector.fit(normal_rows)
        c = detector.score_samples(calibration)
        s = detector.score_samples(new)
        counts = (c[None, :] <= s[:, None]).sum(axis=1)
        return pd.Series((counts + 1) / (len(c) + 1), index=new.index)
  points: 0 of 4
  told: |-
    Four new rows
      Given: conformal_p(KernelDensity(),
    DataFrame
         x
    0 -1.0
    1 -0.5
    2  0.0
    3  0.5
    4  1.0,
    DataFrame
         x
    0  0.2
    1 -0.7
    2  1.2
    3  1.5
    4  2.0
    5  3.0
    6  3.1
    7  3.2
    8  3.3,
    DataFrame
          x
    a  0.10
    b  9.00
    c -1.80
    d  3.15)
      Expected: Series([1.0, 0.1, 0.6, 0.3], index=['a', 'b', 'c', 'd'])
      Returned: Series([0.9, 0.1, 0.1, 0.3], index=['a', 'b', 'c', 'd'])
      Problem: at index a, 0.9 should be 1.0
      Hint: The detector has seen the calibration rows too. Fit it on `train` alone.
    Many ties
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_bh
  mistake: Each p-value is judged only against its own limit, so rows below the last qualifying rank can
    go unflagged.
  code: |
    def bh_flags(p, q):
        """Return a mask of the rows that Benjamini-Hochberg flags at level `q`."""
        m = p.count()
        ranks = p.rank(method="max")
        return p <= q * ranks / m
  points: 1 of 4
  told: |-
    Fourteen p-values
      Given: the flags at q = 0.28 for {'a': 0.4, 'b': 0.001, 'c': 0.07, 'd': 0.17, 'e': 0.175, 'f': 0.015, 'g': 0.6, 'h': 0.15, 'i': 0.9, 'j': 0.115, 'k': 0.27, 'l': 0.21, 'm': 0.035, 'n': 0.11}
      Expected: Series([False, True, True, True, True, True, False, True, False, True, False, False, True, True], index=['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'])
      Returned: Series([False, True, True, False, True, True, False, False, False, True, False, False, True, False], index=['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'])
      Problem: at index d, False should be True
      Hint: Each row is held to its own limit. Flag every row up to the last that meets its limit.
  label: specific
- cell: alarm_bh
  mistake: m counts the missing p-values too.
  code: |
    def bh_flags(p, q):
        m = len(p)
        ordered = p.dropna().sort_values()
        k = 0
        for rank, value in enumerate(ordered, start=1):
            if value <= q * rank / m:
                k = rank
        return pd.Series(p.index.isin(ordered.index[:k]), index=p.index)
  points: 3 of 4
  told: |-
    Missing p-values
      Hint: With NaN in the batch, a flag is lost. Leave NaN out of m.
  label: specific
- cell: alarm_bh
  mistake: The ranks run from 0 instead of 1, so every limit is one step too strict.
  code: |
    def bh_flags(p, q):
        s = p.dropna().sort_values()
        limits = q * np.arange(len(s)) / len(s)
        passing = s[s <= limits]
        if passing.empty:
            return pd.Series(False, index=p.index)
        return p <= passing.iloc[-1]
  points: 0 of 4
  told: |-
    Fourteen p-values
      Given: the flags at q = 0.28 for {'a': 0.4, 'b': 0.001, 'c': 0.07, 'd': 0.17, 'e': 0.175, 'f': 0.015, 'g': 0.6, 'h': 0.15, 'i': 0.9, 'j': 0.115, 'k': 0.27, 'l': 0.21, 'm': 0.035, 'n': 0.11}
      Expected: Series([False, True, True, True, True, True, False, True, False, True, False, False, True, True], index=['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'])
      Returned: Series([False, True, False, False, False, True, False, False, False, False, False, False, True, False], index=['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'])
      Problem: at index c, False should be True
      Hint: The flags are those of limits that start at 0. Ranks start at 1, so the first limit is q / m.
    A p-value on its limit is flagged
      Given: bh_flags(Series([0.75, 0.25]), 0.5)
      Expected: Series([False, True])
      Returned: Series([False, False])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_bh
  mistake: The flags are returned in sorted order, not in the original order of p.
  code: |
    def bh_flags(p, q):
        table = p.sort_values().to_frame("p")
        m = table["p"].notna().sum()
        table["rank"] = range(1, len(table) + 1)
        good = table[table["p"] <= q * table["rank"] / m]
        k = good["rank"].max() if len(good) else 0
        return table["rank"] <= k
  points: 0 of 4
  told: |-
    Fourteen p-values
      Hint: The result is still sorted by p-value. Put it back in the order of `p`.
    A p-value on its limit is flagged
      Given: bh_flags(Series([0.75, 0.25]), 0.5)
      Expected: Series([False, True])
      Returned: Series([True, False], index=[1, 0])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_cooks
  mistake: c counts the columns of X and leaves out the intercept.
  code: |
    def cooks_distance(X, y):
        """Return each row's Cook's distance in the linear regression of `y` on `X`."""
        n, c = X.shape
        full = LinearRegression().fit(X, y).predict(X)
        s2 = ((y - full) ** 2).sum() / (n - c)
        distances = []
        for label in X.index:
            without = LinearRegression().fit(X.drop(label), y.drop(label)).predict(X)
            distances.append(((full - without) ** 2).sum() / (c * s2))
        return pd.Series(distances, index=X.index)
  points: 0 of 5
  told: |-
    Five rows, one with a long lever
      Given: cooks_distance(DataFrame
       x
    0  1
    1  2
    2  3
    3  4
    4  9,
    Series([2, 5, 5, 9, 10]))
      Expected: Series([0.4277, 0.0143, 0.0109, 0.2981, 9.8073])
      Returned: Series([1.140459, 0.03811369, 0.02919626, 0.7949101, 26.15283])
      Problem: at index 0, 1.140459 should be 0.4277
      Hint: c leaves out the intercept. It is the number of columns plus 1.
    Two inputs
      Given: cooks_distance(DataFrame
       a  b
    0  1  2
    1  2  1
    2  3  4
    3  4  3
    4  5  9
    5  6  5,
    Series([3, 5, 6, 10, 8, 12]))
      Expected: Series([0.0654, 0.2311, 0.0084, 0.3941, 0.0014, 0.6548])
      Returned: Series([0.1307413, 0.4621761, 0.01687839, 0.7881363, 0.00275576, 1.309548])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_cooks
  mistake: c is fixed at 2, as in the lesson's line, whatever the number of inputs.
  code: |
    def cooks_distance(X, y):
        line = LinearRegression().fit(X, y)
        variance = ((y - line.predict(X)) ** 2).sum() / (len(y) - 2)

        def one_row(row):
            without = LinearRegression().fit(X.drop(row), y.drop(row))
            moved = ((line.predict(X) - without.predict(X)) ** 2).sum()
            return moved / (2 * variance)

        return pd.Series([one_row(row) for row in X.index], index=X.index)
  points: 3 of 5
  told: |-
    Two inputs
      Given: cooks_distance(DataFrame
       a  b
    0  1  2
    1  2  1
    2  3  4
    3  4  3
    4  5  9
    5  6  5,
    Series([3, 5, 6, 10, 8, 12]))
      Expected: Series([0.0654, 0.2311, 0.0084, 0.3941, 0.0014, 0.6548])
      Returned: Series([0.1307413, 0.4621761, 0.01687839, 0.7881363, 0.00275576, 1.309548])
      Problem: at index 0, 0.1307413 should be 0.0654
      Hint: c is always 2. Count the columns of `X`, and add 1.
  label: specific
- cell: alarm_cooks
  mistake: The two fits are compared only on the remaining rows, not on all n.
  code: |
    def cooks_distance(X, y):
        c = X.shape[1] + 1
        model = LinearRegression().fit(X, y)
        s2 = np.sum((y - model.predict(X)) ** 2) / (len(X) - c)
        D = pd.Series(0.0, index=X.index)
        for i in X.index:
            X_i, y_i = X.drop(index=i), y.drop(index=i)
            refit = LinearRegression().fit(X_i, y_i)
            D.loc[i] = np.sum((model.predict(X_i) - refit.predict(X_i)) ** 2) / (c * s2)
        return D
  points: 0 of 5
  told: |-
    Five rows, one with a long lever
      Given: cooks_distance(DataFrame
       x
    0  1
    1  2
    2  3
    3  4
    4  9,
    Series([2, 5, 5, 9, 10]))
      Expected: Series([0.4277, 0.0143, 0.0109, 0.2981, 9.8073])
      Returned: Series([0.2557215, 0.0102406, 0.008578281, 0.2381657, 1.011063])
      Problem: at index 0, 0.2557215 should be 0.4277
      Hint: The row that was left out is not predicted. Compare the fits on all n rows.
    Two inputs
      Given: cooks_distance(DataFrame
       a  b
    0  1  2
    1  2  1
    2  3  4
    3  4  3
    4  5  9
    5  6  5,
    Series([3, 5, 6, 10, 8, 12]))
      Expected: Series([0.0654, 0.2311, 0.0084, 0.3941, 0.0014, 0.6548])
      Returned: Series([0.02940714, 0.1404252, 0.006783718, 0.2743365, 0.0001625817, 0.2124636])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_cooks
  mistake: s squared is the plain mean squared residual, divided by n in place of n - c.
  code: |
    def cooks_distance(X, y):
        fitted = LinearRegression().fit(X, y).predict(X)
        mse = np.mean((y - fitted) ** 2)
        coefficients = len(X.columns) + 1
        result = np.zeros(len(X))
        for i in range(len(X)):
            keep = np.arange(len(X)) != i
            other = LinearRegression().fit(X[keep], y[keep]).predict(X)
            result[i] = np.square(fitted - other).sum()
        return pd.Series(result / (coefficients * mse), index=X.index)
  points: 0 of 5
  told: |-
    Five rows, one with a long lever
      Given: cooks_distance(DataFrame
       x
    0  1
    1  2
    2  3
    3  4
    4  9,
    Series([2, 5, 5, 9, 10]))
      Expected: Series([0.4277, 0.0143, 0.0109, 0.2981, 9.8073])
      Returned: Series([0.712787, 0.02382106, 0.01824766, 0.4968188, 16.34552])
      Problem: at index 0, 0.712787 should be 0.4277
      Hint: The squared residuals are divided by n. Divide them by n - c.
    Two inputs
      Given: cooks_distance(DataFrame
       a  b
    0  1  2
    1  2  1
    2  3  4
    3  4  3
    4  5  9
    5  6  5,
    Series([3, 5, 6, 10, 8, 12]))
      Expected: Series([0.0654, 0.2311, 0.0084, 0.3941, 0.0014, 0.6548])
      Returned: Series([0.1307413, 0.4621761, 0.01687839, 0.7881363, 0.00275576, 1.309548])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_monitor
  mistake: The cut is the 99th percentile of the batch's own scores, so about 1% of hours are flagged
    however many glitches the month holds.
  code: |
    def monitor(history, batch):
        """Return one flag for each hour of `batch`: True where `main` looks like a glitch."""

        def spike(other):
            gap = batch["main"] - batch[other]
            jump = (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()
            return jump / jump.rolling(25, center=True, min_periods=1).quantile(0.7)

        score = np.minimum(spike("east"), spike("west"))
        return score > score.quantile(0.99)
  points: 0 of 9
  told: |-
    The valley
      Hint: Under 80% of the glitches are caught. Every month gets about the same number of flags, whether it holds no glitch or dozens. That is what a cut at a quantile of the batch's own scores does.
    The moor
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    The coast
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_monitor
  mistake: The score is the hour-to-hour change of the gap, so each glitch also gets the sound hour after
    it flagged.
  code: |
    def monitor(history, batch):
        both = pd.concat([history, batch])
        scores = []
        for other in ["east", "west"]:
            change = (both["main"] - both[other]).diff().abs()
            spread = 1.4826 * change.rolling(49, center=True, min_periods=1).median()
            scores.append(change / spread)
        z = pd.concat(scores, axis=1).min(axis=1)
        return z.iloc[len(history):] > 2.5
  points: 0 of 9
  told: |-
    The valley
      Hint: Over 2% of the sound hours are flagged. Many false alarms fall on the hour just before or just after a glitch. So a glitch sets off the flag of a sound hour beside it. Look at the step that uses the nearby hours: it lets one wrong reading count against its neighbour.
    The moor
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    The coast
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: alarm_monitor
  mistake: One spread from the whole history serves every hour, so rough days on the coast set off false
    alarms and calm days hide glitches.
  code: |
    def monitor(history, batch):
        def residual(table, other):
            gap = table["main"] - table[other]
            return gap - (gap.shift(1) + gap.shift(-1)) / 2

        z = pd.DataFrame(index=batch.index)
        for other in ["east", "west"]:
            mad = residual(history, other).abs().median()
            z[other] = residual(batch, other).abs() / (1.4826 * mad)
        score = z.min(axis=1).fillna(0)
        is_peak = score == score.rolling(3, center=True, min_periods=1).max()
        return is_peak & (score > 2.5)
  points: 6 of 9
  told: |-
    The coast
      Hint: Over 2% of the sound hours are flagged. Most false alarms fall in the spells when the instruments scatter most. So what you count as far out does not keep up with the conditions of the day.
  label: specific
- cell: alarm_monitor
  mistake: The history is trusted as clean calibration rows, so on the moor its own glitches push the
    99th percentile up and hide the new ones.
  code: |
    def monitor(history, batch):
        def score(table):
            parts = []
            for other in ("east", "west"):
                gap = table["main"] - table[other]
                off = (gap - (gap.shift(1) + gap.shift(-1)) / 2).abs()
                parts.append(off / off.rolling(49, center=True, min_periods=1).median())
            s = np.minimum(*parts).fillna(0)
            return s.where(s >= s.rolling(3, center=True, min_periods=1).max(), 0)

        calibration = np.sort(score(history))
        lower = np.searchsorted(calibration, score(batch))
        p = (1 + len(calibration) - lower) / (1 + len(calibration))
        return p <= 0.01
  points: 6 of 9
  told: |-
    The moor
      Hint: Under 80% of the glitches are caught. Enough were caught in a month whose `history` had its own glitches taken out. So those glitches distort what you learn from it, and hide the new ones.
  label: specific
