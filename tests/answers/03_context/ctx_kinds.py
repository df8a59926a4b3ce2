"""Exercise 1: kinds."""

# %% right: as listed
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "collective",
}


# %% right: capitalised
kinds = {
    "heating": "Contextual",
    "scale": "Collective",
    "parcel": "Univariate",
    "logins": "Contextual",
    "payments": "Collective",
}


# %% wrong: calls the heating univariate
# hint: normal at another time
kinds = {
    "heating": "univariate",
    "scale": "collective",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "collective",
}


# %% wrong: calls the heating multivariate
# hint: normal at another time
kinds = {
    "heating": "multivariate",
    "scale": "collective",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "collective",
}


# %% wrong: calls the logins collective
# hint: normal at another time
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "parcel": "univariate",
    "logins": "collective",
    "payments": "collective",
}


# %% wrong: calls the parcel contextual
# hint: normal at another time
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "parcel": "contextual",
    "logins": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale contextual
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "contextual",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "collective",
}


# %% wrong: calls the scale univariate
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "univariate",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "collective",
}


# %% wrong: calls the payments multivariate
# hint: any one reading, taken alone
kinds = {
    "heating": "contextual",
    "scale": "collective",
    "parcel": "univariate",
    "logins": "contextual",
    "payments": "multivariate",
}
