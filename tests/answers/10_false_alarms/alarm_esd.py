"""Exercise 2: the generalised ESD test."""


# %% right: trims quiet steps from the end
def esd_outliers(values, most, alpha):
    left, steps = values[values.notna()], []
    for _ in range(most):
        z = np.abs(stats.zscore(left.to_numpy(), ddof=1))
        steps.append((left.index[z.argmax()], z.max() > grubbs_limit(len(z), alpha)))
        left = left.drop(steps[-1][0])
    while steps and not steps[-1][1]:
        steps.pop()
    return [label for label, _ in steps]


# %% right: recursion
def esd_outliers(values, most, alpha):
    if most == 0:
        return []
    distance = (values - values.mean()).abs()
    label = distance.idxmax()
    later = esd_outliers(values.drop(label), most - 1, alpha)
    if later or distance[label] / values.std() > grubbs_limit(values.count(), alpha):
        return [label, *later]
    return []


# %% wrong: returns the values
# hint: These are the values
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(left[z.idxmax()])
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: sorts the labels
# hint: The labels are in another order
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return sorted(labels[:found])


# %% wrong: returns every step
# hint: Every value set aside is returned
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels


# %% wrong: one tail
# hint: The low value is missed
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()) / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: stops one short
# hint: The low value is missed
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step - 1
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: divides by n
# hint: The 8 is flagged, though its |z| is 2.02 against a limit
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std(ddof=0)
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: ignores alpha
# hint: A larger `alpha` flags no more
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left)):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: keeps the first limit
# hint: A borderline second outlier is missed
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(values.count(), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: stops at a quiet step
# hint: Nothing is found
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        else:
            break
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: counts the loud steps
# hint: The list ends one step early
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for _step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found += 1
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: returns the loud steps only
# hint: Only the step above its limit is returned
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for _step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        if z.max() > grubbs_limit(len(left), alpha):
            labels.append(z.idxmax())
        left = left.drop(z.idxmax())
    return labels


# %% wrong: counts missing values
# hint: With NaN among the values, an outlier is missed
def esd_outliers(values, most, alpha):
    left, labels, found = values, [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: None for no outlier
# hint: With no outlier, the function ends with None
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found] or None


# %% wrong: drops from the input
# hint: The function changes the caller's Series
def esd_outliers(values, most, alpha):
    values.dropna(inplace=True)
    left, labels, found = values, [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]
