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
# hint: normal at another time
kinds = {
    "heating": "univariate",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the heating multivariate
# hint: normal at another time
kinds = {
    "heating": "multivariate",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the rent collective
# hint: normal at another time
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "univariate",
    "rent": "collective",
    "payments": "collective",
}


# %% wrong: calls the fever contextual
# hint: normal at another time
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "contextual",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale contextual
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "contextual",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale univariate
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "univariate",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "collective",
}


# %% wrong: calls the payments multivariate
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "fever": "univariate",
    "rent": "contextual",
    "payments": "multivariate",
}
