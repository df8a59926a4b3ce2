"""Exercise 7: treatments."""

# %% right: as listed
treatments = {
    "ages": "remove",
    "bearings": "keep",
    "wholesale": "separate",
    "towns": "transform",
    "visits": "winsorize",
    "labels": "huber",
    "sensors": "forest",
}


# %% right: capitalised
treatments = {
    "ages": "Remove",
    "bearings": "Keep",
    "wholesale": "Separate",
    "towns": "Transform",
    "visits": "Winsorize",
    "labels": "Huber",
    "sensors": "Forest",
}


# %% wrong: deletes the signal and keeps the codes
# hint: Is 999 a measurement at all
treatments = {
    "ages": "keep",
    "bearings": "remove",
    "wholesale": "separate",
    "towns": "transform",
    "visits": "winsorize",
    "labels": "huber",
    "sensors": "forest",
}


# %% wrong: caps the codes and deletes real customers
# hint: Is 999 a measurement at all
treatments = {
    "ages": "winsorize",
    "bearings": "keep",
    "wholesale": "separate",
    "towns": "transform",
    "visits": "remove",
    "labels": "huber",
    "sensors": "forest",
}


# %% wrong: transforms a second population
# hint: Are these a few strays, or a population with rules of its
treatments = {
    "ages": "remove",
    "bearings": "keep",
    "wholesale": "transform",
    "towns": "separate",
    "visits": "winsorize",
    "labels": "huber",
    "sensors": "forest",
}


# %% wrong: caps the towns and logs the visits
# hint: within the tail
treatments = {
    "ages": "remove",
    "bearings": "keep",
    "wholesale": "separate",
    "towns": "winsorize",
    "visits": "transform",
    "labels": "huber",
    "sensors": "forest",
}


# %% wrong: swaps the two meanings of robust
# hint: Which model limits the pull of a bad target
treatments = {
    "ages": "remove",
    "bearings": "keep",
    "wholesale": "separate",
    "towns": "transform",
    "visits": "winsorize",
    "labels": "forest",
    "sensors": "huber",
}
