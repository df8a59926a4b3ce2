- cell: near_knn
  mistake: The table is passed to kneighbors, so each row counts itself as its first neighbour.
  code: |
    def knn_scores(table, k):
        """Return each row's distance to its k-th nearest other row, on standardised columns."""
        Z = StandardScaler().fit_transform(table)
        nn = NearestNeighbors(n_neighbors=k).fit(Z)
        distances, _ = nn.kneighbors(Z)
        return pd.Series(distances[:, -1], index=table.index)
  points: 0 of 4
  told: |-
    Five flats, k = 2
      Hint: Each row counts as its own nearest neighbour, so k = 2 gives the nearest other row. Leave the row itself out, as `kneighbors()` does with empty brackets.
    A copy is a neighbour
      Given: knn_scores(DataFrame
       a
    0  1
    1  1
    2  4
    3  9,
    1)
      Expected: Series([0.0, 0.0, 0.9177, 1.5294])
      Returned: Series([0.0, 0.0, 0.0, 0.0])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_knn
  mistake: The columns are standardised with pandas' std, which has ddof=1.
  code: |
    def knn_scores(table, k):
        spread = table.std().replace(0, 1)
        scaled = (table - table.mean()) / spread
        dist = NearestNeighbors(n_neighbors=k).fit(scaled).kneighbors()[0]
        return pd.Series(dist[:, k - 1], index=table.index)
  points: 0 of 4
  told: |-
    Five flats, k = 2
      Given: knn_scores(DataFrame
       rooms  rent
    a      1   500
    b      2   700
    c      2   900
    d      3  1200
    e      7   800,
    2)
      Expected: Series([1.7923, 0.9867, 1.3807, 2.2117, 2.4225], index=['a', 'b', 'c', 'd', 'e'])
      Returned: Series([1.603084, 0.8825152, 1.23495, 1.978171, 2.166728], index=['a', 'b', 'c', 'd', 'e'])
      Problem: at index a, 1.603084 should be 1.7923
      Hint: The columns are scaled with `ddof=1`. Use `StandardScaler`, or `ddof=0`.
    A copy is a neighbour
      Given: knn_scores(DataFrame
       a
    0  1
    1  1
    2  4
    3  9,
    1)
      Expected: Series([0.0, 0.0, 0.9177, 1.5294])
      Returned: Series([0.0, 0.0, 0.7947194, 1.324532])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_knn
  mistake: It returns the mean distance to the k neighbours, not the distance to the k-th.
  code: |
    def knn_scores(table, k):
        scaler = StandardScaler()
        model = NearestNeighbors(n_neighbors=k)
        model.fit(scaler.fit_transform(table))
        d, idx = model.kneighbors()
        return pd.Series(d.mean(axis=1), index=table.index, name="score")
  points: 1 of 4
  told: |-
    Five flats, k = 2
      Given: knn_scores(DataFrame
       rooms  rent
    a      1   500
    b      2   700
    c      2   900
    d      3  1200
    e      7   800,
    2)
      Expected: Series([1.7923, 0.9867, 1.3807, 2.2117, 2.4225], index=['a', 'b', 'c', 'd', 'e'])
      Returned: Series([1.389492, 0.9252752, 1.122292, 1.796189, 2.422475], index=['a', 'b', 'c', 'd', 'e'])
      Problem: at index a, 1.389492 should be 1.7923
      Hint: The k distances are averaged. Take the k-th alone.
  label: specific
- cell: near_knn
  mistake: Standardising by hand divides a constant column by zero, which fills it with NaN.
  code: |
    def knn_scores(table, k):
        z = (table - table.mean()) / table.std(ddof=0)
        distances, positions = NearestNeighbors(n_neighbors=k).fit(z).kneighbors()
        return table.assign(score=distances[:, -1])["score"]
  points: 3 of 4
  told: |-
    One floor throughout
      Given: knn_scores(DataFrame
       rooms  floor
    0      1      3
    1      2      3
    2      6      3,
    1)
      Raised: ValueError: Input X contains NaN.
      At: distances, positions = NearestNeighbors(n_neighbors=k).fit(z).kneighbors()
      Hint: A constant column becomes NaN when it is divided by its spread of 0. `StandardScaler` allows for that.
  label: specific
- cell: near_ratio
  mistake: The columns are standardised, although the exercise says not to scale them.
  code: |
    def local_ratio(table, k):
        """Return each row's reach, divided by the mean reach of its k nearest other rows."""
        rows = StandardScaler().fit_transform(table)
        distances, positions = NearestNeighbors(n_neighbors=k).fit(rows).kneighbors()
        reach = distances[:, -1]
        return pd.Series(reach / reach[positions].mean(axis=1), index=table.index)
  points: 0 of 4
  told: |-
    Two columns, and other labels
      Given: local_ratio(DataFrame
       east  north
    3     0      0
    5     1      3
    0     5      1
    4    11      4
    1    30      0
    2    47      2,
    3)
      Expected: Series([1.2337, 1.0011, 0.6015, 1.2337, 1.2422, 2.9018], index=[3, 5, 0, 4, 1, 2])
      Returned: Series([1.128704, 0.9912744, 0.8311916, 1.213125, 0.8505161, 1.302524], index=[3, 5, 0, 4, 1, 2])
      Problem: at index 3, 1.128704 should be 1.2337
      Hint: The columns are standardised. Here they are to be used as they are.
  label: specific
- cell: near_ratio
  mistake: The mean of the neighbours' reaches has no axis, so every row is divided by one overall number.
  code: |
    def local_ratio(table, k):
        dist, pos = NearestNeighbors(n_neighbors=k).fit(table).kneighbors()
        reach = dist[:, -1]
        neighbours_reach = reach[pos]
        ratio = reach / np.mean(neighbours_reach)
        return pd.Series(ratio, index=table.index)
  points: 0 of 4
  told: |-
    A village and three farms
      Given: local_ratio(DataFrame
       km
    0   0
    1   1
    2   3
    3   9
    4  40
    5  52
    6  67,
    2)
      Expected: Series([1.2, 0.6667, 1.2, 3.2, 1.2857, 0.5556, 1.2857])
      Returned: Series([0.2641509, 0.1761006, 0.2641509, 0.7044025, 2.377358, 1.320755, 2.377358])
      Problem: at index 0, 0.2641509 should be 1.2
      Hint: One mean is taken over the neighbours of all the rows together. `mean(axis=1)` gives each row its own.
  label: specific
- cell: near_ratio
  mistake: The reach is divided by the row's own mean distance to its neighbours, not by the mean of their
    reaches.
  code: |
    def local_ratio(table, k):
        nn = NearestNeighbors(n_neighbors=k).fit(table)
        d = pd.DataFrame(nn.kneighbors()[0], index=table.index)
        reach = d[k - 1]
        mean_reach = d.mean(axis=1)
        return reach / mean_reach
  points: 0 of 4
  told: |-
    A village and three farms
      Given: local_ratio(DataFrame
       km
    0   0
    1   1
    2   3
    3   9
    4  40
    5  52
    6  67,
    2)
      Expected: Series([1.2, 0.6667, 1.2, 3.2, 1.2857, 0.5556, 1.2857])
      Returned: Series([1.5, 1.333333, 1.2, 1.142857, 1.384615, 1.111111, 1.285714])
      Problem: at index 0, 1.5 should be 1.2
      Hint: The reach is divided by the mean distance to the neighbours. Use the neighbours' own reaches.
  label: specific
- cell: near_ratio
  mistake: The result has a fresh index from 0, not the index of the table.
  code: |
    def local_ratio(table, k):
        distances, positions = NearestNeighbors(n_neighbors=k).fit(table.values).kneighbors()
        reach = distances[:, -1]
        ratios = []
        for i in range(len(table)):
            ratios.append(reach[i] / reach[positions[i]].mean())
        return pd.Series(ratios)
  points: 0 of 4
  told: |-
    Two columns, and other labels
      Hint: The values are right, and in the right order, but they are labelled 0 to 5. The index of `table` is 3, 5, 0, 4, 1, 2 here, and the result must have it.
  label: specific
  first_label: misleading
- cell: near_novelty
  mistake: The new rows are standardised with their own means and spreads, by a second fit_transform.
  code: |
    def novelty_scores(train, new, k):
        """Return the local outlier factor of each new row, judged against the training rows."""
        scaler = StandardScaler()
        train_z = scaler.fit_transform(train)
        new_z = scaler.fit_transform(new)
        lof = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(train_z)
        return pd.Series(-lof.score_samples(new_z), index=new.index)
  points: 0 of 4
  told: |-
    A crowd cannot vouch for itself
      Given: novelty_scores(DataFrame
       volts  rpm
    0    1.0  300
    1    1.2  420
    2    1.5  350
    3    1.9  510
    4    2.0  640
    5    2.6  600,
    DataFrame
       volts  rpm
    a    1.4  400
    b    6.0  310
    c    6.1  330
    d    6.3  300,
    2)
      Expected: Series([0.996, 5.4939, 5.5978, 5.9156], index=['a', 'b', 'c', 'd'])
      Returned: Series([1.862907, 1.077436, 1.179161, 1.084784], index=['a', 'b', 'c', 'd'])
      Problem: at index a, 1.862907 should be 0.996
      Hint: The new rows are standardised by their own means and spreads. Use those of `train`.
  label: specific
- cell: near_novelty
  mistake: The minus before score_samples is forgotten, so ordinary rows get about -1 and odd ones less.
  code: |
    def novelty_scores(train, new, k):
        sc = StandardScaler().fit(train)
        model = LocalOutlierFactor(n_neighbors=k, novelty=True)
        model.fit(sc.transform(train))
        scores = model.score_samples(sc.transform(new))
        return pd.Series(scores, index=new.index)
  points: 0 of 4
  told: |-
    A crowd cannot vouch for itself
      Given: novelty_scores(DataFrame
       volts  rpm
    0    1.0  300
    1    1.2  420
    2    1.5  350
    3    1.9  510
    4    2.0  640
    5    2.6  600,
    DataFrame
       volts  rpm
    a    1.4  400
    b    6.0  310
    c    6.1  330
    d    6.3  300,
    2)
      Expected: Series([0.996, 5.4939, 5.5978, 5.9156], index=['a', 'b', 'c', 'd'])
      Returned: Series([-0.9960382, -5.49393, -5.597803, -5.915603], index=['a', 'b', 'c', 'd'])
      Problem: at index a, -0.9960382 should be 0.996
      Hint: The scores are negative. `score_samples` gives the LOF negated.
  label: specific
- cell: near_novelty
  mistake: It uses decision_function, which is shifted by the offset, in place of score_samples.
  code: |
    def novelty_scores(train, new, k):
        mean, sd = train.mean(), train.std(ddof=0).replace(0, 1)
        detector = LocalOutlierFactor(n_neighbors=k, novelty=True).fit(((train - mean) / sd).values)
        lof = -detector.decision_function(((new - mean) / sd).values)
        return pd.Series(lof, index=new.index)
  points: 0 of 4
  told: |-
    A crowd cannot vouch for itself
      Given: novelty_scores(DataFrame
       volts  rpm
    0    1.0  300
    1    1.2  420
    2    1.5  350
    3    1.9  510
    4    2.0  640
    5    2.6  600,
    DataFrame
       volts  rpm
    a    1.4  400
    b    6.0  310
    c    6.1  330
    d    6.3  300,
    2)
      Expected: Series([0.996, 5.4939, 5.5978, 5.9156], index=['a', 'b', 'c', 'd'])
      Returned: Series([-0.5039618, 3.99393, 4.097803, 4.415603], index=['a', 'b', 'c', 'd'])
      Problem: at index a, -0.5039618 should be 0.996
      Hint: This is `decision_function`, which is shifted. Use `score_samples`.
  label: specific
- cell: near_novelty
  mistake: k is never passed on, so LOF always uses its default of 20 neighbours.
  code: |
    def novelty_scores(train, new, k):
        scaler = StandardScaler().fit(train)
        novelty = LocalOutlierFactor(novelty=True).fit(scaler.transform(train))
        against_clean = -novelty.score_samples(scaler.transform(new))
        return pd.Series(against_clean, index=new.index, name="lof")
  points: 0 of 4
  told: |-
    A crowd cannot vouch for itself
      Given: novelty_scores(DataFrame
       volts  rpm
    0    1.0  300
    1    1.2  420
    2    1.5  350
    3    1.9  510
    4    2.0  640
    5    2.6  600,
    DataFrame
       volts  rpm
    a    1.4  400
    b    6.0  310
    c    6.1  330
    d    6.3  300,
    2)
      Expected: Series([0.996, 5.4939, 5.5978, 5.9156], index=['a', 'b', 'c', 'd'])
      Returned: Series([0.9537272, 2.475952, 2.52277, 2.649805], index=['a', 'b', 'c', 'd'])
      Problem: at index a, 0.9537272 should be 0.996
      Hint: These scores use every training row as a neighbour. `n_neighbors` must follow `k`: left out, it is 20.
  label: specific
- cell: near_reasons
  mistake: The blame goes to the largest signed residual, so a large negative one is passed over.
  code: |
    def reasons(train, new, components):
        """Return each new row's reconstruction error, and the column that adds most to it."""
        scaler = StandardScaler().fit(train)
        pca = PCA(n_components=components).fit(scaler.transform(train))
        z = scaler.transform(new)
        residual = pd.DataFrame(z - pca.inverse_transform(pca.transform(z)), index=new.index, columns=new.columns)
        return pd.DataFrame({"error": (residual**2).sum(axis=1), "blame": residual.idxmax(axis=1)})
  points: 3 of 5
  told: |-
    Five boxes out of proportion
      Given: the column 'blame'
      Expected: Series(['high', 'wide', 'long', 'high', 'wide'], index=['q', 'r', 's', 't', 'u'])
      Returned: Series(['high', 'long', 'wide', 'wide', 'wide'], index=['q', 'r', 's', 't', 'u'])
      Problem: at index r, 'long' should be 'wide'
      Hint: The narrow box is blamed on its length. Its largest residual is negative, so square the residuals before you compare them.
  label: specific
- cell: near_reasons
  mistake: The error is the mean of the squared residuals, not their sum.
  code: |
    def reasons(train, new, components):
        sc = StandardScaler()
        pca = PCA(components).fit(sc.fit_transform(train))
        X = sc.transform(new)
        sq = (X - pca.inverse_transform(pca.transform(X))) ** 2
        out = pd.DataFrame(index=new.index)
        out["error"] = sq.mean(axis=1)
        out["blame"] = new.columns[sq.argmax(axis=1)]
        return out
  points: 2 of 5
  told: |-
    Three boxes
      Given: the column 'error'
      Expected: Series([0.0182, 3.4454, 3.5916], index=['p', 'q', 'r'])
      Returned: Series([0.006053753, 1.148473, 1.197193], index=['p', 'q', 'r'])
      Problem: at index p, 0.006053753 should be 0.0182
      Hint: The squared residuals are averaged. Add them up.
  label: specific
- cell: near_reasons
  mistake: fit_transform refits the PCA on the new rows, so the components do not come from the training
    rows.
  code: |
    def reasons(train, new, components):
        scaler = StandardScaler().fit(train)
        train_s, new_s = scaler.transform(train), scaler.transform(new)
        pca = PCA(n_components=components)
        pca.fit(train_s)
        squeezed = pca.fit_transform(new_s)
        rebuilt = pca.inverse_transform(squeezed)
        squares = pd.DataFrame((new_s - rebuilt) ** 2, index=new.index, columns=new.columns)
        return pd.DataFrame({"error": squares.sum(axis=1), "blame": squares.idxmax(axis=1)})
  points: 0 of 5
  told: |-
    Three boxes
      Given: the column 'error'
      Expected: Series([0.0182, 3.4454, 3.5916], index=['p', 'q', 'r'])
      Returned: Series([0.0452165, 1.134, 0.7263343], index=['p', 'q', 'r'])
      Problem: at index p, 0.0452165 should be 0.0182
      Hint: PCA is fitted on the new rows. Fit it on the training rows.
    Five boxes out of proportion
      Given: the column 'blame'
      Expected: Series(['high', 'wide', 'long', 'high', 'wide'], index=['q', 'r', 's', 't', 'u'])
      Returned: Series(['high', 'wide', 'wide', 'high', 'high'], index=['q', 'r', 's', 't', 'u'])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_reasons
  mistake: The rebuilt rows are turned back into the original units, so the residuals are not standardised.
  code: |
    def reasons(train, new, components):
        scaler = StandardScaler().fit(train)
        pca = PCA(n_components=components).fit(scaler.transform(train))
        codes = pca.transform(scaler.transform(new))
        rebuilt = scaler.inverse_transform(pca.inverse_transform(codes))
        squared = (new - rebuilt) ** 2
        return squared.sum(axis=1).to_frame("error").assign(blame=squared.idxmax(axis=1))
  points: 0 of 5
  told: |-
    Three boxes
      Given: the column 'error'
      Expected: Series([0.0182, 3.4454, 3.5916], index=['p', 'q', 'r'])
      Returned: Series([1.669038, 160.7753, 263.3128], index=['p', 'q', 'r'])
      Problem: at index p, 1.669038 should be 0.0182
      Hint: The residuals are in the columns' own units. Keep them standardised.
    Five boxes out of proportion
      Given: the column 'blame'
      Expected: Series(['high', 'wide', 'long', 'high', 'wide'], index=['q', 'r', 's', 't', 'u'])
      Returned: Series(['long', 'wide', 'long', 'long', 'wide'], index=['q', 'r', 's', 't', 'u'])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_pairs
  mistake: dropna runs on the whole table, so a gap in an unrelated column removes the row from the counts.
  code: |
    def pair_surprise(table, first, second):
        """Return, for each row, how often its pair of values is expected over how often it occurs."""
        rows = table.dropna()
        same_first = rows.groupby(first)[second].transform("size")
        same_second = rows.groupby(second)[second].transform("size")
        same_both = rows.groupby([first, second])[second].transform("size")
        expected = same_first * same_second / len(rows)
        return (expected / same_both).reindex(table.index)
  points: 3 of 4
  told: |-
    A gap in a third column
      Given: pair_surprise(DataFrame
       a  b  note
    0  x  p   1.0
    1  x  q   2.0
    2  y  q   3.0
    3  x  p   NaN,
    'a',
    'b')
      Expected: Series([0.75, 1.5, 0.5, 0.75])
      Returned: Series([0.6666667, 1.333333, 0.6666667, nan])
      Problem: at index 0, 0.6666667 should be 0.75
      Hint: A gap in another column removes its row. Look at the two columns only.
  label: specific
- cell: near_pairs
  mistake: The count of all rows includes those that lack one of the two values.
  code: |
    def pair_surprise(table, first, second):
        d = table.dropna(subset=[first, second])
        a = d[first].map(d[first].value_counts()).astype(float)
        b = d[second].map(d[second].value_counts()).astype(float)
        ab = d.groupby([first, second])[first].transform("count")
        result = a * b / len(table) / ab
        return result.reindex(table.index)
  points: 3 of 4
  told: |-
    A row with a gap gets NaN
      Given: pair_surprise(DataFrame
       a    b
    0  x    p
    1  x    q
    2  y    q
    3  x  NaN,
    'a',
    'b')
      Expected: Series([0.6667, 1.3333, 0.6667, nan])
      Returned: Series([0.5, 1.0, 0.5, nan])
      Problem: at index 0, 0.5 should be 0.6667
      Hint: The row with a gap is still in the number of all rows. Leave it out there too.
  label: specific
- cell: near_pairs
  mistake: 'The ratio is upside down: observed is divided by expected.'
  code: |
    def pair_surprise(table, first, second):
        pairs = table[[first, second]].dropna()
        n1 = pairs.groupby(first)[first].transform("size")
        n2 = pairs.groupby(second)[second].transform("size")
        observed = pairs.groupby([first, second])[first].transform("size")
        expected = n1 * n2 / len(pairs)
        surprise = observed / expected
        return surprise.reindex(table.index)
  points: 0 of 4
  told: |-
    A cat that barks
      Given: pair_surprise(DataFrame
       pet   says
    0  dog   woof
    1  dog   woof
    2  dog   woof
    3  cat   woof
    4  cat  miaow
    5  cat  miaow,
    'pet',
    'says')
      Expected: Series([0.6667, 0.6667, 0.6667, 2.0, 0.5, 0.5])
      Returned: Series([1.5, 1.5, 1.5, 0.5, 2.0, 2.0])
      Problem: at index 0, 1.5 should be 0.6667
      Hint: The ratio is upside down. The expected count goes on top.
    A row with a gap gets NaN
      Given: pair_surprise(DataFrame
       a    b
    0  x    p
    1  x    q
    2  y    q
    3  x  NaN,
    'a',
    'b')
      Expected: Series([0.6667, 1.3333, 0.6667, nan])
      Returned: Series([1.5, 0.75, 1.5, nan])
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_pairs
  mistake: The rows with a missing value are dropped and never put back as NaN.
  code: |
    def pair_surprise(table, first, second):
        known = table[table[first].notna() & table[second].notna()]
        surprises = {}
        for label, row in known.iterrows():
            like_first = known[first] == row[first]
            like_second = known[second] == row[second]
            expected = like_first.sum() * like_second.sum() / len(known)
            surprises[label] = expected / (like_first & like_second).sum()
        return pd.Series(surprises)
  points: 3 of 4
  told: |-
    A row with a gap gets NaN
      Given: pair_surprise(DataFrame
       a    b
    0  x    p
    1  x    q
    2  y    q
    3  x  NaN,
    'a',
    'b')
      Expected: Series([0.6667, 1.3333, 0.6667, nan])
      Returned: Series([0.6666667, 1.333333, 0.6666667])
      Problem: it has 3 rows, not 4
      Hint: The row with a gap is dropped. Put it back as NaN, with `.reindex(table.index)`.
  label: specific
- cell: near_faults
  mistake: The hall temperature and belt speed are kept beside the built ratios, and their noise drowns
    the faults.
  code: |
    def fault_scores(batch):
        """Return a score for each row of `batch`. The higher it is, the more likely a fault."""
        table = batch[["hall_temp", "belt_speed"]].copy()
        table["density"] = np.log(batch.eval("weight / (length * width * height)"))
        table["per_kg"] = np.log(batch.eval("price / weight"))
        Z = StandardScaler().fit_transform(table)
        lof = -LocalOutlierFactor(n_neighbors=20).fit(Z).negative_outlier_factor_
        # near copies of one row
        raw = StandardScaler().fit_transform(np.log(batch[["length", "width", "height", "weight", "price"]]))
        apart = NearestNeighbors(n_neighbors=10).fit(raw).kneighbors()[0][:, -1]
        return np.where(apart < 0.1 * np.median(apart), lof.max() + 1, lof)
  points: 0 of 9
  told: |-
    Large errors
      Hint: 77 of 90 flags are false (85.6%). Sound blocks flagged: 34 of the rare material, 26 of a common, uniform material, 17 of the variable material. Faults missed: 30 with a wrong price, 28 with a wrong size, 19 with a wrong weight. Your flags move when `hall_temp` and `belt_speed` are shuffled. Those say nothing about a block, so they only add noise to your score.
    Small errors
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    A stuck logger
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_faults
  mistake: LOF runs with k = 20 and nothing looks for copies, so the stuck logger's 40 rows vouch for
    each other.
  code: |
    def fault_scores(batch):
        volume = batch["length"] * batch["width"] * batch["height"]
        built = pd.DataFrame({"density": batch["weight"] / volume, "rate": batch["price"] / batch["weight"]})
        rows = StandardScaler().fit_transform(np.log(built))
        lof = LocalOutlierFactor(n_neighbors=20).fit(rows)
        return pd.Series(-lof.negative_outlier_factor_, index=batch.index)
  points: 6 of 9
  told: |-
    A stuck logger
      Hint: 117 of 210 flags are false (55.7%). Sound blocks flagged: 74 of a common, uniform material, 43 of the variable material. Faults missed: 113 from the stuck logger, 2 with a wrong price, 1 with a wrong weight, 1 with a wrong size. Small errors are found when the logger is not stuck, so the copies hide by being many. They are almost, but not exactly, the same, and your score takes such a crowd for sound blocks. Ask what sets it apart from a rare material.
  label: specific
- cell: near_faults
  mistake: k is raised to 60 to outnumber the stuck crowd, which is more than the rare material has, so
    its sound blocks are flagged.
  code: |
    def fault_scores(batch):
        logs = np.log(batch[["length", "width", "height", "weight", "price"]])
        density = logs.weight - logs.length - logs.width - logs.height
        unit_price = logs.price - logs.weight
        X = StandardScaler().fit_transform(np.column_stack([density, unit_price]))
        # k must be larger than the crowd of 40
        return -LocalOutlierFactor(n_neighbors=60).fit(X).negative_outlier_factor_
  points: 0 of 9
  told: |-
    Large errors
      Hint: 40 of 90 flags are false (44.4%). Sound blocks flagged: 40 of the rare material. Faults missed: 14 with a wrong weight, 14 with a wrong size, 12 with a wrong price. The rare material is spared once it is made common, so its blocks are flagged for being few. Look at which rows, and how many, each block is compared with: that material has only about 30.
    Small errors
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    A stuck logger
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
- cell: near_faults
  mistake: Only the density is examined, so a wrong price can never be found.
  code: |
    def fault_scores(batch):
        sizes = batch[["length", "width", "height"]]
        density = np.log(batch["weight"] / sizes.prod(axis=1)).to_frame("density")
        scores = -LocalOutlierFactor(n_neighbors=20).fit(density).negative_outlier_factor_
        closeness = NearestNeighbors(n_neighbors=10).fit(np.log(sizes)).kneighbors()[0][:, -1]
        scores[closeness < 0.1 * np.median(closeness)] = scores.max() + 1  # the stuck logger
        return scores
  points: 0 of 9
  told: |-
    Large errors
      Hint: 30 of 90 flags are false (33.3%). Sound blocks flagged: 20 of a common, uniform material, 10 of the variable material. Faults missed: 30 with a wrong price. No score changes when the prices are shuffled, so the price plays no part.
    Small errors
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    A stuck logger
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
