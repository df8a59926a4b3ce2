"""Knowledge check: piles."""

# %% right: as listed
piles = {"rain": "real", "pulse": "code", "marks": "real", "born": "code"}


# %% wrong: every pile is a code
# hint: Is a day without rain possible
piles = {"rain": "code", "pulse": "code", "marks": "code", "born": "code"}


# %% wrong: trusts the fences
# hint: walk into a clinic
piles = {"rain": "real", "pulse": "real", "marks": "real", "born": "code"}


# %% wrong: a possible value must be real
# hint: share one birthday
piles = {"rain": "real", "pulse": "code", "marks": "real", "born": "real"}


# %% wrong: blanks a capped mark
# hint: harder questions
piles = {"rain": "real", "pulse": "code", "marks": "code", "born": "code"}
