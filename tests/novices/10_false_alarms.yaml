- cell: alarm_by_chance
  mistake: Only the upper tail is counted.
  code: |
    def by_chance(n, cut):
        p = stats.norm.sf(cut)
        return n * p, 1 - (1 - p) ** n
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the first number of by_chance(500, 3)
      Expected: 1.3499
      Returned: 0.674949
      Hint: Only one tail is counted. The rule flags both sides.
  label: specific
- cell: alarm_by_chance
  mistake: The chance of at least one flag is taken as n times p, capped at 1.
  code: |
    def by_chance(n, cut):
        p = 2 * stats.norm.sf(cut)
        return n * p, min(1.0, n * p)
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the second number of by_chance(500, 3)
      Expected: 0.7412
      Returned: 1.0
      Hint: A flag is not certain. Work out the chance that every value escapes first, from the chance that one does.
  label: specific
- cell: alarm_by_chance
  mistake: The density is used in place of the tail probability.
  code: |
    def by_chance(n, cut):
        p = 2 * stats.norm.pdf(cut)
        return n * p, 1 - (1 - p) ** n
  points: 0 of 3
  told: |-
    500 values, cut at 3
      Given: the first number of by_chance(500, 3)
      Expected: 1.3499
      Returned: 4.431848
      Hint: This uses `pdf`, the height of the curve at the cut. `stats.norm.sf` gives the share above it.
  label: specific
- cell: alarm_esd
  mistake: The test stops at the first step that is not above its limit.
  code: |
    def esd_outliers(values, most, alpha):
        left = values.dropna()
        labels, last = [], 0
        for step in range(most):
            z = (left - left.mean()).abs() / left.std()
            label = z.idxmax()
            labels.append(label)
            if z.max() > grubbs_limit(len(left), alpha):
                last = step + 1
            else:
                break
            left = left.drop(label)
        return labels[:last]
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
  mistake: The limit uses the starting number of values at every step.
  code: |
    def esd_outliers(values, most, alpha):
        left = values.dropna()
        n = len(left)
        labels, last = [], 0
        for step in range(most):
            z = (left - left.mean()).abs() / left.std()
            label = z.idxmax()
            labels.append(label)
            if z.max() > grubbs_limit(n, alpha):
                last = step + 1
            left = left.drop(label)
        return labels[:last]
  points: 3 of 6
  told: |-
    The limit follows the values left
      Given: esd_outliers(Series([4, 5, 6, 5, 4, 6, 5, 9, 90]), 2, 0.05)
      Expected: [8, 7]
      Returned: [8]
      Problem: it has 1 items, not 2
      Hint: A borderline second outlier is missed. Its |z| of 2.18 is above the limit for the 8 values left, but not that for all 9. Each step has its own `n`.
  label: specific
- cell: alarm_esd
  mistake: np.std divides by n, where the sample standard deviation was asked for.
  code: |
    def esd_outliers(values, most, alpha):
        left = values.dropna()
        labels, last = [], 0
        for step in range(most):
            z = (left - left.mean()).abs() / np.std(left)
            label = z.idxmax()
            labels.append(label)
            if z.max() > grubbs_limit(len(left), alpha):
                last = step + 1
            left = left.drop(label)
        return labels[:last]
  points: 3 of 6
  told: |-
    Where the limit lies
      Given: the least x that is flagged in [4, 5, 6, 5, 4, 6, 5, x], of 7.0, 7.2 and so on
      Expected: 8.6
      Returned: 8.0
      Hint: The standard deviation has `ddof=0`, the default of NumPy and SciPy. Use `ddof=1`.
  label: specific
- cell: alarm_conformal
  mistake: Calibration rows that tie with the new row are not counted.
  code: |
    def conformal_p(detector, train, calibration, new):
        detector.fit(train)
        cal = detector.score_samples(calibration)
        p = [(1 + (cal < s).sum()) / (1 + len(cal)) for s in detector.score_samples(new)]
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
  mistake: A higher score_samples is taken to mean odder.
  code: |
    def conformal_p(detector, train, calibration, new):
        detector.fit(train)
        cal = detector.score_samples(calibration)
        p = [(1 + (cal >= s).sum()) / (1 + len(cal)) for s in detector.score_samples(new)]
        return pd.Series(p, index=new.index)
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
  mistake: The detector is fitted on the calibration rows as well as the training rows.
  code: |
    def conformal_p(detector, train, calibration, new):
        detector.fit(pd.concat([train, calibration]))
        cal = detector.score_samples(calibration)
        p = [(1 + (cal <= s).sum()) / (1 + len(cal)) for s in detector.score_samples(new)]
        return pd.Series(p, index=new.index)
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
  mistake: Only the ranks that pass their own limit are flagged, not all those up to the last.
  code: |
    def bh_flags(p, q):
        ordered = p.dropna().sort_values()
        m = len(ordered)
        passed = ordered <= q * np.arange(1, m + 1) / m
        if not passed.any():
            return pd.Series(False, index=p.index)
        return passed.reindex(p.index, fill_value=False)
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
  mistake: Missing p-values are counted in m.
  code: |
    def bh_flags(p, q):
        ordered = p.sort_values()
        m = len(ordered)
        passed = ordered <= q * np.arange(1, m + 1) / m
        if not passed.any():
            return pd.Series(False, index=p.index)
        return p <= ordered[passed].max()
  points: 3 of 4
  told: |-
    Missing p-values
      Hint: With NaN in the batch, a flag is lost. Leave NaN out of m.
  label: specific
- cell: alarm_bh
  mistake: The ranks start at 0 instead of 1.
  code: |
    def bh_flags(p, q):
        ordered = p.dropna().sort_values()
        m = len(ordered)
        passed = ordered <= q * np.arange(m) / m
        if not passed.any():
            return pd.Series(False, index=p.index)
        return p <= ordered[passed].max()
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
- cell: alarm_cooks
  mistake: The intercept is not counted among the coefficients.
  code: |
    def cooks_distance(X, y):
        n, c = len(X), X.shape[1]
        full = LinearRegression().fit(X, y).predict(X)
        s2 = ((y - full) ** 2).sum() / (n - c)
        result = []
        for label in X.index:
            model = LinearRegression().fit(X.drop(label), y.drop(label))
            result.append(((full - model.predict(X)) ** 2).sum() / (c * s2))
        return pd.Series(result, index=X.index)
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
  mistake: s squared is the mean squared residual, divided by n instead of n - c.
  code: |
    def cooks_distance(X, y):
        n, c = len(X), X.shape[1] + 1
        full = LinearRegression().fit(X, y).predict(X)
        s2 = ((y - full) ** 2).sum() / n
        result = []
        for label in X.index:
            model = LinearRegression().fit(X.drop(label), y.drop(label))
            result.append(((full - model.predict(X)) ** 2).sum() / (c * s2))
        return pd.Series(result, index=X.index)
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
- cell: alarm_cooks
  mistake: The two fits are compared only on the rows that were kept, not on all n.
  code: |
    def cooks_distance(X, y):
        n, c = len(X), X.shape[1] + 1
        full = LinearRegression().fit(X, y).predict(X)
        s2 = ((y - full) ** 2).sum() / (n - c)
        result = []
        for label in X.index:
            model = LinearRegression().fit(X.drop(label), y.drop(label))
            result.append(((full[X.index != label] - model.predict(X.drop(label))) ** 2).sum() / (c * s2))
        return pd.Series(result, index=X.index)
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
- cell: alarm_monitor
  mistake: The cut is the 99th percentile of the month itself, so 1% of hours are flagged however many
    glitches there are.
  code: |
    def monitor(history, batch):
        def score(table):
            gap = table["main"] - (table["east"] + table["west"]) / 2
            return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

        return score(batch) > score(batch).quantile(0.99)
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
  mistake: One fixed cut from the history is trusted at every site, though the history may hold glitches
    and the noise changes by the day.
  code: |
    def monitor(history, batch):
        def score(table):
            gap = table["main"] - (table["east"] + table["west"]) / 2
            return (gap - gap.rolling(5, center=True, min_periods=1).median()).abs()

        return score(batch) > score(history).quantile(0.99)
  points: 3 of 9
  told: |-
    The moor
      Hint: Under 80% of the glitches are caught. Enough were caught in a month whose `history` had its own glitches taken out. So those glitches distort what you learn from it, and hide the new ones.
    The coast
      Hint: Under 80% of the glitches are caught. The misses gather in the calm spells, when the instruments scatter least. So your test asks for too large a jump on a calm day.
  label: specific
- cell: alarm_monitor
  mistake: The absolute value is forgotten, so readings that are too low are never flagged.
  code: |
    def monitor(history, batch):
        def score(table):
            gap = table["main"] - (table["east"] + table["west"]) / 2
            return gap - gap.rolling(5, center=True, min_periods=1).median()

        return score(batch) > score(history).quantile(0.99)
  points: 0 of 9
  told: |-
    The valley
      Hint: Under 80% of the glitches are caught. Glitches that are too high are caught, but hardly any that are too low. Your test works in one direction only, and it must work whatever the sign.
    The moor
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    The coast
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
