"""Ways to disguise a copy. Each takes answers by question, and returns the copier's."""

import ast
import builtins
import re

FILLERS = ["really", "rather", "basically", "clearly", "quite", "simply", "indeed", "somewhat"]


def on_code(change):
    def disguise(answers, own, chance):
        copy = dict(answers)
        for question, text in answers.items():
            if question.kind == "code" and not text.startswith("%"):
                copy[question] = change(text, chance)
        return copy

    disguise.__name__ = change.__name__
    return disguise


@on_code
def renamed(source, chance):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names = {name: f"thing_{chance.randrange(10**6)}" for name in sorted(bound)}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg = names[node.arg]
        elif isinstance(node, ast.Name) and node.id not in vars(builtins):
            node.id = names.get(node.id, node.id)
    return ast.unparse(tree)


@on_code
def recommented(source, chance):
    lines = []
    for line in ast.unparse(ast.parse(source)).splitlines():
        lines.append(f"{line}  # it's {chance.choice(FILLERS)} needed")
        if line.startswith("def "):
            lines.append('    """Do (what) the "exercise" asks."""')
    return "\n".join(lines)


@on_code
def reformatted(source, chance):
    """Other quotes and brackets, and the arguments of each call on a new line."""
    return re.sub(r"""(?m)^([^'"\n(]*\w\()""", r"\1\n        ", ast.unparse(ast.parse(source)))


@on_code
def reordered(source, chance):
    """Shuffles every block, which is more than a copier could do and keep the code working."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(getattr(node, "body", None), list):
            chance.shuffle(node.body)
    return ast.unparse(tree)


def reworded(answers, own, chance):
    """Shuffles the sentences of the prose, and replaces one word in five."""
    copy = dict(answers)
    for question, text in answers.items():
        if question.kind == "prose":
            sentences = re.split(r"(?<=\.)\s+", text)
            chance.shuffle(sentences)
            words = " ".join(sentences).split()
            words = [chance.choice(FILLERS) if chance.random() < 0.2 else word for word in words]
            copy[question] = " ".join(words)
    return copy


def all_of_them(answers, own, chance):
    for disguise in renamed, reordered, recommented, reworded:
        answers = disguise(answers, own, chance)
    return answers


def half_of_the_code(answers, own, chance):
    """Every other exercise is copied and renamed. The rest is the copier's ``own``."""
    code = [question for question in answers if question.kind == "code"]
    copy = renamed(answers, own, chance)
    return own | {question: copy[question] for question in code[chance.randrange(2) :: 2]}


def one_exercise(answers, own, chance):
    """Only the longest exercise is copied, and renamed."""
    code = [question for question in answers if question.kind == "code"]
    longest = max(code, key=lambda question: len(answers[question]))
    return own | {longest: renamed(answers, own, chance)[longest]}


def code_only(answers, own, chance):
    copy = all_of_them(answers, own, chance)
    return own | {question: text for question, text in copy.items() if question.kind == "code"}


def prose_only(answers, own, chance):
    return own | {question: text for question, text in answers.items() if question.kind == "prose"}


def reworded_prose_only(answers, own, chance):
    return prose_only(reworded(answers, own, chance), own, chance)


WHOLE = [renamed, recommented, reformatted, reordered, all_of_them]
PARTIAL = [code_only, half_of_the_code, one_exercise, prose_only, reworded_prose_only]
