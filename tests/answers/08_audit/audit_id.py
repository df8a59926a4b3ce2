# %% right: capitals and stray spaces
student_id = " simulated-student ".upper()

# %% wrong: leaves the quotes empty
# hint: no letter or digit
student_id = ""

# %% wrong: gives a list
# hint: must be text in quotes
student_id = ["simulated-student"]
