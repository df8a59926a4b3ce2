"""Exercise 3: whom to turn away."""

# %% right: tries every list
from itertools import combinations


def gain_from(names):
    loans = credit[flags[list(names)].any(axis=1)].groupby("Status")["Amount"].sum()
    return 0.5 * loans["bad"] - 0.3 * loans["good"]


gains = pd.Series({name: gain_from([name]) for name in flags})
paying = gains.index[gains > 0]
refuse = max((names for size in (1, 2, 3) for names in combinations(paying, size)), key=gain_from)

# %% right: rounded figures, typed in
gains = {
    "long career": -30801,
    "high income": -29075,
    "large assets": -52561,
    "in debt": -57043,
    "large loan": 24232,
    "high price": 20057,
    "income missing": 82274,
}
refuse = ["large loan", "income missing"]


# %% wrong: refuses every flag
# hint: The list holds a flag whose applicants earn the lender more than
# hint: High prices and large loans overlap
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = list(flags)


# %% wrong: refuses nobody
# hint: The list leaves out the missing incomes, which gain the most of
# hint: The list leaves out the large loans, which are in the best
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = []


# %% wrong: takes every flag that pays alone
# hint: High prices and large loans overlap
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = [name for name in gains if gains[name] > 0]


# %% wrong: takes only the best flag
# hint: The list leaves out the large loans, which are in the best
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = [max(gains, key=gains.get)]


# %% wrong: takes a gap for no outlier
# hint: The list leaves out the missing incomes, which gain the most of
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["large loan"]


# %% wrong: one text in place of a list
# hint: `refuse` must be a list of names of the columns of `flags`
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = "income missing"


# %% wrong: misspells a flag
# hint: 'large loans' is not an option, but 'large loan' is
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loans"]


# %% wrong: gives the profit on the flagged loans
# hint: The sign is reversed
saved = credit["Amount"] * np.where(credit["Status"] == "bad", -0.5, 0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: forgets the earnings given up
# hint: These are only the losses avoided
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, 0)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: adds the earnings
# hint: The earnings given up are added
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, 0.3)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: swaps the rates
# hint: The rates are swapped
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.3, -0.5)
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: counts loans, not money
# hint: Every loan counts as 1. Weigh each by its `Amount`
saved = credit["Status"].map({"bad": 0.5, "good": -0.3})
gains = {name: saved[flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: gives the profit that remains
# hint: This is the profit on the loans that remain
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: -saved[~flags[name]].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: uses only the history
# hint: Only the rows of `history` count here
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = {name: (saved * flags[name]).iloc[:1500].sum() for name in flags}
refuse = ["income missing", "large loan"]


# %% wrong: copies the stated gain
# hint: This is the gain for long careers
saved = credit["Amount"] * np.where(credit["Status"] == "bad", 0.5, -0.3)
gains = dict.fromkeys(flags, -30801)
refuse = ["income missing", "large loan"]


# %% wrong: uses the price
# hint: The loans are weighed by `Price`
bad = credit["Status"] == "bad"
gains = {}
for name in flags:
    lost = credit.loc[flags[name] & bad, "Price"].sum()
    earned = credit.loc[flags[name] & ~bad, "Price"].sum()
    gains[name] = 0.5 * lost - 0.3 * earned
refuse = ["income missing", "large loan"]


# %% wrong: keeps a running total
# hint: This includes the gains of the flags before it
bad = credit["Status"] == "bad"
gains, total = {}, 0
for name in flags:
    lost = credit.loc[flags[name] & bad, "Amount"].sum()
    earned = credit.loc[flags[name] & ~bad, "Amount"].sum()
    total += 0.5 * lost - 0.3 * earned
    gains[name] = total
refuse = ["income missing", "large loan"]
