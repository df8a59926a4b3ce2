"""Random code, for classes in which no two answers are alike by more than chance."""

METHODS = [
    "abs",
    "clip",
    "cumsum",
    "diff",
    "dropna",
    "max",
    "mean",
    "median",
    "rank",
    "round",
    "std",
]


def invented_code(chance, lines=8):
    """A function that nobody calls."""
    body = []
    for _ in range(lines):
        first, second = chance.choices(METHODS, k=2)
        operator = chance.choice("+-*/")
        body.append(f"    x = x.{first}({chance.randrange(20)}) {operator} x.{second}()")
    return "\n".join(["def helper(x):", *body])
