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
# hint: The 6.5 is returned, though its |z| of 1.46 is under the limit of 2.13. If no step is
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
# hint: A low outlier is missed, though its mirror image is found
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
# hint: The 40 is not returned, though its |z| of 2.82 is above `grubbs_limit(10, 0.05)`, which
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
# hint: The standard deviation has `ddof=0`, the default of NumPy and SciPy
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


# %% wrong: returns positions
# hint: This is the outlier's position
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.argmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: one step too few
# hint: The 40 is found with `most=2`, but not with `most=1`
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: one step too many
# hint: Three steps are taken, though `most` is 2
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 2):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: ignores most
# hint: Three steps are taken, though `most` is 2
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, 4):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: does not keep the drop
# hint: The 40 is found more than once, so it comes back after being set aside
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left.drop(z.idxmax())
    return labels[:found]


# %% wrong: drops from the full Series
# hint: The 40 is found more than once, so it comes back after being set aside
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = values.drop(z.idxmax())
    return labels[:found]


# %% wrong: drops the loud steps only
# hint: Nothing is found
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
            left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: divides by the variance
# hint: The 40 is found only when every value is made 1,000 times smaller
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.var()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: does not divide
# hint: A value is flagged once all are made 100 times larger
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: misses a bracket
# hint: The highest value is returned, and not the one furthest from the mean
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean() / left.std()).abs()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: measures from the median
# hint: Distances are measured from the median
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.median()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: keeps the first mean and spread
# hint: The list ends at step 1. With the mean and the standard deviation of the nine values
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - values.mean()).abs() / values.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: keeps the first spread
# hint: The list ends at step 1. With the mean and the standard deviation of the nine values
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / values.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: n without the value
# hint: The limit is that for one value fewer
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left) - 1, alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: n is one too many
# hint: The limit is that for one value more
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left) + 1, alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: n is most
# hint: The 40 is not returned, though its |z| of 2.82 is above `grubbs_limit(10, 0.05)`, which
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(most, alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: swaps n and alpha
# hint: The 40 is not returned, though its |z| of 2.82 is above `grubbs_limit(10, 0.05)`, which
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(alpha, len(left)):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: halves alpha
# hint: `alpha` is halved
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha / 2):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: a cut at three
# hint: The 40 is not returned, though its |z| of 2.82 is above `grubbs_limit(10, 0.05)`, which
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > 3:
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: compares the wrong way
# hint: The 40 is not returned, though its |z| of 2.82 is above `grubbs_limit(10, 0.05)`, which
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() < grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: a quiet step forgets the rest
# hint: Nothing is returned, though steps 1 and 2 are above their limits
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        found = step if z.max() > grubbs_limit(len(left), alpha) else 0
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: keeps the first loud step
# hint: The list ends at step 1. With the mean and the standard deviation of the nine values
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if not found and z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: returns in the loop
# hint: The list ends at step 1. With the mean and the standard deviation of the nine values
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
        return labels[:found]


# %% wrong: one label too many
# hint: The 6.5 is returned, though its |z| of 1.46 is under the limit of 2.13. If no step is
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[: found + 1]


# %% wrong: returns the count
# hint: The result is a count
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return found


# %% wrong: returns a mask
# hint: The result is a mask
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return values.index.isin(labels[:found])


# %% wrong: returns a Series
# hint: The result is a Series
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return values[labels[:found]]


# %% wrong: returns a set
# hint: A set has no order
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return set(labels[:found])


# %% wrong: returns the last label
# hint: Only the last outlier is returned
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[found - 1 : found]


# %% wrong: returns the z-scores
# hint: This is the outlier's |z|. Return its index label
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.max())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: drops by value
# hint: `drop` is given something that is not among the labels left
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.max())
    return labels[:found]


# %% wrong: drops equal values together
# hint: Two equal outliers are both missed
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna(), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left[z < z.max()]
    return labels[:found]


# %% wrong: fills the gaps
# hint: With NaN among the values, an outlier is missed
def esd_outliers(values, most, alpha):
    left, labels, found = values.fillna(0), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]


# %% wrong: renumbers the rows
# hint: This is the outlier's position
def esd_outliers(values, most, alpha):
    left, labels, found = values.dropna().reset_index(drop=True), [], 0
    for step in range(1, most + 1):
        z = (left - left.mean()).abs() / left.std()
        labels.append(z.idxmax())
        if z.max() > grubbs_limit(len(left), alpha):
            found = step
        left = left.drop(z.idxmax())
    return labels[:found]
