"""Exercise 1: name the kind."""

# %% right: capitalised
kinds = {
    "taxi": "Multivariate",
    "office": "Contextual",
    "bottles": "Collective",
    "parcel": "Univariate",
    "skis": "Contextual",
    "patient": "Multivariate",
}


# %% right: built from pairs
kinds = dict.fromkeys(["taxi", "patient"], "multivariate")
kinds |= dict.fromkeys(["office", "skis"], "contextual")
kinds |= {"bottles": "collective", "parcel": "univariate"}


# %% wrong: calls the taxi univariate
# hint: the trip's measurements
kinds = {
    "taxi": "univariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the taxi contextual
# hint: the trip's measurements
kinds = {
    "taxi": "contextual",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the taxi collective
# hint: the trip's measurements
kinds = {
    "taxi": "collective",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the office univariate
# hint: strange at another time
kinds = {
    "taxi": "multivariate",
    "office": "univariate",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the office multivariate
# hint: strange at another time
kinds = {
    "taxi": "multivariate",
    "office": "multivariate",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the office collective
# hint: strange at another time
kinds = {
    "taxi": "multivariate",
    "office": "collective",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the bottles univariate
# hint: in any one bottle
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "univariate",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the bottles multivariate
# hint: in any one bottle
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "multivariate",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the bottles contextual
# hint: in any one bottle
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "contextual",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the parcel multivariate
# hint: anything besides the weight
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "multivariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the parcel contextual
# hint: anything besides the weight
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "contextual",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the parcel collective
# hint: anything besides the weight
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "collective",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: calls the skis univariate
# hint: in another season
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "univariate",
    "patient": "multivariate",
}


# %% wrong: calls the skis multivariate
# hint: in another season
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "multivariate",
    "patient": "multivariate",
}


# %% wrong: calls the skis collective
# hint: in another season
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "collective",
    "patient": "multivariate",
}


# %% wrong: calls the patient univariate
# hint: the patient's measurements
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "univariate",
}


# %% wrong: calls the patient contextual
# hint: the patient's measurements
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "contextual",
}


# %% wrong: calls the patient collective
# hint: the patient's measurements
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "collective",
}


# %% wrong: misspells a kind
# hint: 'colective' is not an option, but 'collective' is
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "colective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: misspells a key
# hint: The key 'bottle' should be spelt 'bottles'.
kinds = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottle": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}


# %% wrong: misnames the dict
# hint: You defined `kind`, but the checks need the name `kinds`
kind = {
    "taxi": "multivariate",
    "office": "contextual",
    "bottles": "collective",
    "parcel": "univariate",
    "skis": "contextual",
    "patient": "multivariate",
}
