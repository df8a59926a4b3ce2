"""Exercise 1: kinds."""

# %% right: as listed
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% right: capitalised
kinds = {
    "heating": "Contextual",
    "scale": "Collective",
    "fever": "Univariate",
    "rent": "Contextual",
    "payments": "Collective",
}


# %% wrong: calls the heating univariate
# hint: Would the same amount be strange at another time of year
kinds = {
    "heating": "univariate",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the heating multivariate
# hint: Would the same amount be strange at another time of year
kinds = {
    "heating": "multivariate",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the rent collective
# hint: Would the same rent be strange in another place
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "univariate",
    "rent": "collective",
    "payments": "collective",
}


# %% wrong: calls the fever contextual
# hint: Is there any ward or shift on which this reading would be
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "contextual",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale contextual
# hint: Does any one day's error, taken alone, give cause for concern
kinds = {
    "heating": "contextual",
    "scale": "contextual",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale univariate
# hint: Does any one day's error, taken alone, give cause for concern
kinds = {
    "heating": "contextual",
    "scale": "univariate",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the payments multivariate
# hint: Does any one payment, taken alone, give cause for concern
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "multivariate",
}
