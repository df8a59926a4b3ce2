"""Exercise 1: fault or weather."""

# %% right: lower case, in another order
faults = ("e", "c")

# %% right: asks the other airports
faults = []
for letter, alarm in alarms.iterrows():
    others = weather[(weather["time"] == alarm["time"]) & (weather["origin"] != alarm["origin"])]
    if abs(alarm["reading"] - others[alarm["column"]].median()) > 20:
        faults.append(letter)

# %% wrong: finds only the impossible wind
# hint: E is kept
faults = ["C"]

# %% wrong: overlooks the wind
# hint: C is kept, but the other airports had a breeze in that
faults = ["E"]

# %% wrong: blanks nothing
# hint: C is kept, but the other airports had a breeze in that
# hint: E is kept
faults = []

# %% wrong: blanks everything
# hint: An extreme that the other airports shared is blanked (A, B or
# hint: A sudden change that lasted, and that reached the other airports, is
# hint: F is blanked, though it agrees with the other airports
faults = list(alarms.index)

# %% wrong: blanks the extremes of each column
# hint: E is kept
# hint: An extreme that the other airports shared is blanked (A, B or
faults = ["A", "B", "C", "G"]

# %% wrong: blanks every jump
# hint: A sudden change that lasted, and that reached the other airports, is
# hint: F is blanked, though it agrees with the other airports
faults = ["C", "D", "E", "F", "H"]

# %% wrong: blames the recovery too
# hint: F is blanked, though it agrees with the other airports
faults = ["C", "E", "F"]

# %% wrong: takes a change of air for a fault
# hint: A sudden change that lasted, and that reached the other airports, is
faults = ["C", "D", "E"]

# %% wrong: one text in place of a list
# hint: `faults` must be a list of letters, each in quotes
faults = "C, E"

# %% wrong: gives positions
# hint: The answer must be a single option, as text in quotes
faults = [2, 4]

# %% proof: the readings are those of the data, and the hints' figures are true
by_hour = weather.set_index(["time", "origin"]).sort_index()
for alarm in alarms.itertuples():
    assert by_hour.loc[(alarm.time, alarm.origin), alarm.column] == alarm.reading
that_night = by_hour.loc["2013-05-09 01:00":"2013-05-09 03:00", "temp"]
assert (that_night > 13.1 + 40).sum() == len(that_night) - 1
