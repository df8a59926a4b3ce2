"""Exercise 5: one_queue."""


# %% right: one table, sorted on two keys
def one_queue(rules, scores, stakes):
    broken = rules.any(axis=1)
    priority = stakes / scores.rank(ascending=False, method="first").min(axis=1)
    table = pd.DataFrame({"broken": broken, "key": stakes.where(broken, priority)})
    return table.sort_values(["broken", "key"], ascending=False, kind="stable").index


# %% right: plain Python
def one_queue(rules, scores, stakes):
    best = dict.fromkeys(scores.index, np.inf)
    for name in scores:
        known = scores[name].dropna().to_dict()
        for place, row in enumerate(sorted(known, key=lambda row: -known[row]), start=1):
            best[row] = min(best[row], place)
    broken, stake = rules.any(axis=1).to_dict(), stakes.to_dict()
    first = sorted((row for row in best if broken[row]), key=lambda row: -stake[row])
    rest = sorted((row for row in best if not broken[row]), key=lambda row: -stake[row] / best[row])
    return first + rest


# %% wrong: ranks the lowest score first
# hint: Place 1 goes to the lowest score
def one_queue(rules, scores, stakes):
    places = scores.rank(method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: takes the worst place
# hint: Each row keeps its worst place
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.max(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: ignores the stakes
# hint: The rows that break no rule go by their best place alone
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = 1 / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: multiplies by the raw score
# hint: The stake is multiplied by a raw score
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes * scores.max(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: asks for every rule
# hint: No row is moved to the front for breaking one rule
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.all(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: uses the first rule only
# hint: Only the first rule counts
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.iloc[:, 0]
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: sends the rule's rows to infinity
# hint: The rows that break a rule stay in the table's order
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = (stakes * np.inf)[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: lists the rule's rows twice
# hint: The rows that break a rule are listed twice
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority.sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: averages tied places
# hint: Equal scores do not get their places in the order of the table
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False)
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: takes the best place down the rows
# hint: A mask and the values that it picks from have different labels
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min()
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: returns positions
# hint: These are positions
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(stakes.index.get_indexer([*first.index, *rest.index]))


# %% wrong: fills missing scores with 0
# hint: A row with no score at all is given a place, or sorted first
def one_queue(rules, scores, stakes):
    places = scores.fillna(0).rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: sorts upwards and reverses
# hint: Rows that tie do not keep the order of the table
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(kind="stable", na_position="first")[::-1]
    rest = priority[~broken].sort_values(kind="stable", na_position="first")[::-1]
    return list(first.index) + list(rest.index)


# %% wrong: adds a column to the scores
# hint: The function changes one of its inputs
def one_queue(rules, scores, stakes):
    places = scores.rank(ascending=False, method="first")
    priority = stakes / places.min(axis=1)
    scores["priority"] = priority
    broken = rules.any(axis=1)
    first = stakes[broken].sort_values(ascending=False, kind="stable")
    rest = priority[~broken].sort_values(ascending=False, kind="stable")
    return list(first.index) + list(rest.index)


# %% wrong: sorts the rows with no place by their stakes
# hint: The rows with no place are sorted by their stakes
def one_queue(rules, scores, stakes):
    priority = stakes / scores.rank(ascending=False, method="first").min(axis=1)
    broken = rules.any(axis=1)
    parts = stakes[broken], priority[~broken].dropna(), stakes[~broken & priority.isna()]
    return [row for part in parts for row in part.sort_values(ascending=False, kind="stable").index]
