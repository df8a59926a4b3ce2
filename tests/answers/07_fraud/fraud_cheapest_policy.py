"""Exercise 6: cheapest_policy."""


# %% right: one review at a time
def cheapest_policy(scores, at_stake, review_cost):
    best = (scores.columns[0], 0, at_stake.sum())
    for name in scores:
        cost = at_stake.sum()
        queue = sorted(zip(scores[name], at_stake, strict=True), key=lambda row: -row[0])
        for budget, (_, saved) in enumerate(queue, start=1):
            cost += review_cost - saved
            if (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best


# %% right: one grid of costs
def cheapest_policy(scores, at_stake, review_cost):
    order = np.argsort(-scores.to_numpy(), axis=0, kind="stable")
    steps = np.vstack([np.zeros(scores.shape[1]), review_cost - at_stake.to_numpy()[order]])
    costs = at_stake.sum() + steps.cumsum(axis=0)
    budget, column = np.unravel_index(costs.argmin(), costs.shape)
    return scores.columns[column], budget, costs.min()


# %% wrong: reviews the lowest scores first
# hint: The lowest scores are reviewed first
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.arange(len(saved)) + at_stake.sum() - saved
        policies.append((name, costs.argmin(), costs.min()))
    return min(policies, key=lambda policy: (policy[2], policy[1]))


# %% wrong: pays only for false alarms
# hint: Every review is paid for
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.r_[0, (at_stake.loc[queue] == 0).cumsum()] + at_stake.sum() - saved
        policies.append((name, costs.argmin(), costs.min()))
    return min(policies, key=lambda policy: (policy[2], policy[1]))


# %% wrong: never considers reviewing nothing
# hint: A budget of 0
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.arange(len(saved)) + at_stake.sum() - saved
        policies.append((name, costs[1:].argmin() + 1, costs[1:].min()))
    return min(policies, key=lambda policy: (policy[2], policy[1]))


# %% wrong: returns a position for the budget
# hint: not a position from 0
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.arange(len(saved)) + at_stake.sum() - saved
        policies.append((name, costs[1:].argmin(), costs[1:].min()))
    return min(policies, key=lambda policy: (policy[2], policy[1]))


# %% wrong: ignores the budget on a tie
# hint: A tie goes to the leftmost detector whatever its budget
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.arange(len(saved)) + at_stake.sum() - saved
        policies.append((name, costs.argmin(), costs.min()))
    return min(policies, key=lambda policy: policy[2])


# %% wrong: puts later rows first on a tie
# hint: Rows with equal scores are not taken in their order
def cheapest_policy(scores, at_stake, review_cost):
    policies = []
    for name in scores:
        queue = scores[name].sort_values(kind="stable").index[::-1]
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        costs = review_cost * np.arange(len(saved)) + at_stake.sum() - saved
        policies.append((name, costs.argmin(), costs.min()))
    return min(policies, key=lambda policy: (policy[2], policy[1]))


# %% wrong: does not reorder the stakes
# hint: The stakes are taken in the table's order
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.cumsum()]
        for budget in range(len(scores) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best


# %% wrong: forgets the cumulative sum
# hint: Only the last row reviewed counts as saved
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue]]
        for budget in range(len(scores) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best


# %% wrong: picks labels with iloc
# hint: Row labels are used as positions
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.iloc[queue].cumsum()]
        for budget in range(len(scores) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best


# %% wrong: returns the last name
# hint: The budget and the cost are right, but the name is the last detector's
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        for budget in range(len(scores) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return name, best[1], best[2]


# %% wrong: stops when the cost rises
# hint: The search stops when the cost rises, but it can fall again
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        for budget in range(len(scores) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if budget and saved[budget] - saved[budget - 1] < review_cost and saved[budget - 1]:
                break
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best


# %% wrong: tries only 300 budgets
# hint: With cheap reviews, the best budget is far larger than yours
def cheapest_policy(scores, at_stake, review_cost):
    best = None
    for name in scores:
        queue = scores[name].sort_values(ascending=False, kind="stable").index
        saved = np.r_[0, at_stake.loc[queue].cumsum()]
        for budget in range(min(len(scores), 300) + 1):
            cost = review_cost * budget + at_stake.sum() - saved[budget]
            if best is None or (cost, budget) < (best[2], best[1]):
                best = (name, budget, cost)
    return best
