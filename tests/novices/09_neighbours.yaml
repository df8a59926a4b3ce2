- cell: near_knn
  mistake: The rows are passed to kneighbors again, so each counts as its own neighbour.
  code: |
    def knn_scores(table, k):
        z = StandardScaler().fit_transform(table)
        distances, _ = NearestNeighbors(n_neighbors=k).fit(z).kneighbors(z)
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
  mistake: The score is the mean distance to the k neighbours, not the distance to the k-th.
  code: |
    def knn_scores(table, k):
        z = StandardScaler().fit_transform(table)
        distances, _ = NearestNeighbors(n_neighbors=k).fit(z).kneighbors()
        return pd.Series(distances.mean(axis=1), index=table.index)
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
  mistake: Standardising by hand divides a constant column by 0.
  code: |
    def knn_scores(table, k):
        z = (table - table.mean()) / table.std(ddof=0)
        distances, _ = NearestNeighbors(n_neighbors=k).fit(z).kneighbors()
        return pd.Series(distances[:, -1], index=table.index)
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
      At: distances, _ = NearestNeighbors(n_neighbors=k).fit(z).kneighbors()
      Hint: A constant column becomes NaN when it is divided by its spread of 0. `StandardScaler` allows for that.
  label: specific
- cell: near_ratio
  mistake: The row's own reach is included in the mean reach of its neighbours.
  code: |
    def local_ratio(table, k):
        dist, idx = NearestNeighbors(n_neighbors=k + 1).fit(table).kneighbors(table)
        reach = dist[:, k]
        around = reach[idx].mean(axis=1)
        return pd.Series(reach / around, index=table.index)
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
      Returned: Series([1.125, 0.75, 1.125, 1.846154, 1.173913, 0.6521739, 1.173913])
      Problem: at index 0, 1.125 should be 1.2
      Hint: The reaches are right, but the row's own is in its neighbours' mean. Leave the row itself out.
  label: specific
- cell: near_ratio
  mistake: The reach is divided by the row's mean distance to its neighbours, not by their mean reach.
  code: |
    def local_ratio(table, k):
        dist, idx = NearestNeighbors(n_neighbors=k + 1).fit(table).kneighbors(table)
        reach = dist[:, k]
        around = dist[:, 1:].mean(axis=1)
        return pd.Series(reach / around, index=table.index)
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
  mistake: The columns are standardised although the exercise says not to scale them.
  code: |
    def local_ratio(table, k):
        z = StandardScaler().fit_transform(table)
        dist, idx = NearestNeighbors(n_neighbors=k + 1).fit(z).kneighbors(z)
        reach = dist[:, k]
        around = reach[idx[:, 1:]].mean(axis=1)
        return pd.Series(reach / around, index=table.index)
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
- cell: near_novelty
  mistake: The scaler is fitted again on the new rows.
  code: |
    def novelty_scores(train, new, k):
        scaler = StandardScaler().fit(train)
        lof = LocalOutlierFactor(n_neighbors=k, novelty=True)
        lof.fit(scaler.transform(train))
        return pd.Series(-lof.score_samples(scaler.fit_transform(new)), index=new.index)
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
  mistake: score_samples is not negated, so an ordinary row gets about -1.
  code: |
    def novelty_scores(train, new, k):
        scaler = StandardScaler().fit(train)
        lof = LocalOutlierFactor(n_neighbors=k, novelty=True)
        lof.fit(scaler.transform(train))
        return pd.Series(lof.score_samples(scaler.transform(new)), index=new.index)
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
  mistake: k is never passed on, so LOF uses its default of 20 neighbours.
  code: |
    def novelty_scores(train, new, k):
        scaler = StandardScaler().fit(train)
        lof = LocalOutlierFactor(novelty=True)
        lof.fit(scaler.transform(train))
        return pd.Series(-lof.score_samples(scaler.transform(new)), index=new.index)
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
  mistake: The blame goes to the largest signed residual, so a value that is too low is never blamed.
  code: |
    def reasons(train, new, components):
        scaler = StandardScaler().fit(train)
        pca = PCA(n_components=components).fit(scaler.transform(train))
        z = scaler.transform(new)
        rebuilt = pca.inverse_transform(pca.transform(z))
        residuals = pd.DataFrame(z - rebuilt, index=new.index, columns=new.columns)
        return pd.DataFrame({"error": (residuals**2).sum(axis=1), "blame": residuals.idxmax(axis=1)})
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
  mistake: The error is the mean of the squared residuals instead of their sum.
  code: |
    def reasons(train, new, components):
        scaler = StandardScaler().fit(train)
        pca = PCA(n_components=components).fit(scaler.transform(train))
        z = scaler.transform(new)
        rebuilt = pca.inverse_transform(pca.transform(z))
        residuals = pd.DataFrame(z - rebuilt, index=new.index, columns=new.columns)
        return pd.DataFrame({"error": (residuals**2).mean(axis=1), "blame": (residuals**2).idxmax(axis=1)})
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
  mistake: fit_transform fits the PCA again on the new rows.
  code: |
    def reasons(train, new, components):
        scaler = StandardScaler().fit(train)
        pca = PCA(n_components=components).fit(scaler.transform(train))
        z = scaler.transform(new)
        rebuilt = pca.inverse_transform(pca.fit_transform(z))
        residuals = pd.DataFrame(z - rebuilt, index=new.index, columns=new.columns)
        return pd.DataFrame({"error": (residuals**2).sum(axis=1), "blame": (residuals**2).idxmax(axis=1)})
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
- cell: near_pairs
  mistake: The number of all rows still counts those with a missing value.
  code: |
    def pair_surprise(table, first, second):
        t = table.dropna(subset=[first, second])
        a = t.groupby(first)[first].transform("size")
        b = t.groupby(second)[second].transform("size")
        both = t.groupby([first, second])[first].transform("size")
        expected = a * b / len(table)
        return (expected / both).reindex(table.index)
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
  mistake: Rows are dropped for a gap in any column, not only in the two named.
  code: |
    def pair_surprise(table, first, second):
        t = table.dropna()
        a = t.groupby(first)[first].transform("size")
        b = t.groupby(second)[second].transform("size")
        both = t.groupby([first, second])[first].transform("size")
        expected = a * b / len(t)
        return (expected / both).reindex(table.index)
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
  mistake: 'The ratio is upside down: observed over expected.'
  code: |
    def pair_surprise(table, first, second):
        t = table.dropna(subset=[first, second])
        a = t.groupby(first)[first].transform("size")
        b = t.groupby(second)[second].transform("size")
        both = t.groupby([first, second])[first].transform("size")
        expected = a * b / len(t)
        return (both / expected).reindex(table.index)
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
- cell: near_faults
  mistake: A plain neighbour distance with k = 20 ranks the varied material above small faults, and lets
    the stuck crowd hide.
  code: |
    def fault_scores(batch):
        volume = batch["length"] * batch["width"] * batch["height"]
        features = np.log(pd.DataFrame({"density": batch["weight"] / volume, "rate": batch["price"] / batch["weight"]}))
        z = StandardScaler().fit_transform(features)
        distances, _ = NearestNeighbors(n_neighbors=20).fit(z).kneighbors()
        return distances[:, -1]
  points: 3 of 9
  told: |-
    Small errors
      Hint: 42 of 90 flags are false (46.7%). Sound blocks flagged: 42 of the variable material. Faults missed: 22 with a wrong price, 18 with a wrong size, 2 with a wrong weight. The variable material is spared once it is made uniform, so your score takes its ordinary spread for a fault. A gap that is large for one material is small for another.
    A stuck logger
      Hint: 135 of 210 flags are false (64.3%). Sound blocks flagged: 135 of the variable material. Faults missed: 120 from the stuck logger, 7 with a wrong price, 5 with a wrong size, 3 with a wrong weight. The variable material is spared once it is made uniform, so your score takes its ordinary spread for a fault. A gap that is large for one material is small for another.
  label: specific
- cell: near_faults
  mistake: LOF is given k = 60, more than the rare material has blocks, so that sound material is flagged.
  code: |
    def fault_scores(batch):
        volume = batch["length"] * batch["width"] * batch["height"]
        features = np.log(pd.DataFrame({"density": batch["weight"] / volume, "rate": batch["price"] / batch["weight"]}))
        z = StandardScaler().fit_transform(features)
        return -LocalOutlierFactor(n_neighbors=60).fit(z).negative_outlier_factor_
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
  mistake: LOF runs on the logged measurements with no ratios, so the size and shape of a block drown
    its fault.
  code: |
    def fault_scores(batch):
        z = StandardScaler().fit_transform(np.log(batch[["length", "width", "height", "weight", "price"]]))
        lof = LocalOutlierFactor(n_neighbors=20).fit(z)
        return pd.Series(-lof.negative_outlier_factor_, index=batch.index)
  points: 0 of 9
  told: |-
    Large errors
      Hint: 86 of 90 flags are false (95.6%). Sound blocks flagged: 46 of a common, uniform material, 32 of the variable material, 8 of the rare material. Faults missed: 29 with a wrong price, 29 with a wrong weight, 28 with a wrong size. Your flags move when each block gets another size and shape, with a weight and a price to suit. So your score takes an unusual size or shape for a fault. It should judge only whether a block's values agree with each other.
    Small errors
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
    A stuck logger
      Problem: This exercise's first test fails too. Mend that first: this may follow from it.
  label: specific
