"""Markdown from anyone: it stays harmless, and shows what its writer meant."""

import base64
import random

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbconvert.filters import markdown2html_mistune, strip_files_prefix

from coursekit.notebook.defuse import defuse
from coursekit.notebook.markdown import render_markdown
from coursekit.notebook.pictures import MOST_BYTES, pictures_beside
from test_feedback import DOT, HOSTILE


def assert_inert(html):
    for tag in BeautifulSoup(html, "html.parser").find_all(True):
        assert tag.name not in ("script", "style", "svg", "iframe", "meta", "base"), html
        assert not [name for name in tag.attrs if name.startswith("on") or name == "style"], html
        assert tag.get("src", "data:image/").startswith("data:image/"), html
        assert tag.get("href", "http").startswith("http"), html


def test_defused_markdown_is_inert_whichever_parser_reads_it():
    chance = random.Random(0)
    glue = ["`", "```", "$", "$$", "\n", "\n\n", "\r", "    ", "> ", "<", "\\", "<!--", "|", "["]
    for _ in range(400):
        pieces = chance.choices(HOSTILE + glue * 2, k=chance.randint(1, 6))
        source = "".join(piece[chance.choice([0, 0, 0, 1, 9]) :] for piece in pieces)
        cell = {"cell_type": "markdown", "source": source, "metadata": {}}
        defuse(cell)
        assert_inert(strip_files_prefix(markdown2html_mistune(cell["source"])))
        assert_inert(MarkdownIt().render(cell["source"]))
        assert_inert(render_markdown(source))
        assert "\\href" not in BeautifulSoup(cell["source"], "html.parser").text


def test_plain_markdown_is_stored_as_it_was_written():
    source = "If a < b and $x \\le 3$:\n\n- **keep** `x[0]`"
    cell = {"cell_type": "markdown", "source": source, "metadata": {}}
    defuse(cell)
    assert cell == {"cell_type": "markdown", "source": source, "metadata": {}}


@pytest.mark.parametrize(
    "source",
    ["$\\left( kept$", "> " * 5000 + "kept", "kept " + "\\begin{a}" * 9000, "kept\ud800"],
    ids=["bad formula", "deep", "long", "half a character"],
)
def test_awkward_markdown_is_still_shown(source):
    assert "kept" in render_markdown(source, attachments={"a": None, "b": {"image/png": 3}})


def test_a_large_pasted_picture_does_not_count_as_long_text():
    picture = "data:image/png;base64," + "A" * 100_000
    assert f'<img src="{picture}"' in render_markdown(f"![pasted]({picture})")


def formulas_and_text(source):
    soup = BeautifulSoup(render_markdown(source), "html.parser")
    return [formula.extract().text for formula in soup.select("math")], soup.text.strip()


@pytest.mark.parametrize(
    "source",
    [
        "$5,000 is not $7,000",
        "$5-$7",
        "5$ or 7$",
        "$ 5 or $ 7",
        "$.50/$.75",
        "($5, $7 and $9)",
        "$5k vs. $7k",
        "It costs $5 in US$.",
        "-$5 and +$7",
    ],
)
def test_sums_of_money_stay_as_typed(source):
    assert formulas_and_text(source) == ([], source)


@pytest.mark.parametrize(
    "source, formulas",
    [
        ("$5 is less than $x$", ["x"]),
        ("$5, $x$ and $y$", ["x", "y"]),
        ("$x$ costs $5, not $7", ["x"]),
        (r"$1.5 \times IQR$", ["1.5×IQR"]),
        ("$ 2 + x $ and $3$", ["2+x", "3"]),
        ("$2^n$5 and 3$x$", ["2n", "x"]),
        ("$0 < p < 1$", ["0<p<1"]),
    ],
)
def test_formulas_beside_numbers_stay_formulas(source, formulas):
    assert formulas_and_text(source)[0] == formulas


@pytest.mark.parametrize(
    "source",
    [
        "![](my%20plot.png)",
        "![a](<./my plot.png>)",
        '<img src="figures/My Plot.PNG" width="90">',
        "![a][b]\n\n[b]: my%20plot.png",
    ],
)
def test_a_picture_beside_the_notebook_is_embedded(source):
    (attachments,) = pictures_beside([source], {"my plot.png": base64.b64decode(DOT)})
    assert f'src="data:image/png;base64,{DOT}"' in render_markdown(source, attachments)


def test_a_backslash_makes_any_dollar_sign_plain():
    assert formulas_and_text(r"\$x\$") == ([], "$x$")


def test_only_pictures_that_were_handed_in_are_taken_and_only_so_many():
    files = {"a/x.png": b"1", "b/x.png": b"2", "notes.txt": b"3", "big.png": bytes(MOST_BYTES)}
    sources = ["![](x.png) ![](notes.txt) ![](../y.png) ![](https://example.org/big.png)"]
    found = pictures_beside([*sources, "![](big.png)", "![](big.png)"], files)
    assert [list(attachments) for attachments in found] == [[], ["big.png"], []]
