# %% right: capitals and stray spaces
student_id = " simulated-student ".upper()

# %% wrong: leaves the quotes empty (not simulated)
# hint: no letter or digit
student_id = ""

# %% wrong: gives a list (not simulated)
# hint: must be text in quotes
student_id = ["simulated-student"]
