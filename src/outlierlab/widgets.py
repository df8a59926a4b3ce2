"""Show a lesson's figures, each with its alt text: alone, or under a slider.

A slider carries all its pictures in the cell's output, and the browser switches between them.
So it needs no kernel and no extension, and works in a saved notebook and on a website too.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from typing import TypeVar

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

Value = TypeVar("Value", int, float)

# JavaScript that runs when the slider moves. It shows the picture of the slider's stop.
_ON_MOVE = """
const box = this.closest('.figure-slider'), picture = box.querySelector('img');
const {value, alt, png} = box.querySelectorAll('.slider-stop')[this.value].dataset;
picture.src = 'data:image/png;base64,' + png;
picture.alt = alt;
picture.dataset.value = box.querySelector('b').textContent = value;
this.setAttribute('aria-valuetext', value);
"""
# JupyterLab would take the arrow keys for moving between cells.
_ON_KEY = "if (event.key.startsWith('Arrow')) event.stopPropagation()"


def show(alt: str) -> None:
    """Show the current figure and close it. Use this in place of ``plt.show()``.

    Args:
        alt: What the figure shows, in a sentence or two, for a reader who cannot see it.
    """
    png = _as_png(plt.gcf())
    _display(_image_tag(png, alt), png, alt)


def slider(
    draw: Callable[[Value], Figure],
    label: str,
    values: Sequence[Value],
    *,
    start: Value,
    alt: str = "",
) -> None:
    """Show a figure under a slider that changes it.

    Args:
        draw: A function that takes one of the values and returns its figure.
        label: The name of what the slider sets.
        values: The slider's stops. Each is drawn at once, so keep to about ten.
        start: The value to show first.
        alt: What all the pictures have in common. Each picture's alt text adds its own titles.
    """
    if start not in values:
        raise ValueError(f"The slider cannot start at {start}, which is not among its values.")
    stops = []
    for value in values:
        figure = draw(value)
        description = f"{alt} {label}: {value}. {_titles(figure)}".strip()
        png = _as_png(figure)
        # The pictures wait as data, so that a viewer which strips scripts shows only the first.
        data = f'data-value="{value}" data-alt="{escape(description)}" data-png="{png}"'
        stops.append(f'<span class="slider-stop" {data}></span>')
        if value == start:
            first_png, first_description = png, description
    control = (
        f'<input type="range" min="0" max="{len(values) - 1}" value="{list(values).index(start)}" '
        f'aria-valuetext="{start}" autocomplete="off" oninput="{escape(_ON_MOVE)}" '
        f'onkeydown="{_ON_KEY}" '
        'style="width: 16em; max-width: 60%; margin: 0 0.8em; vertical-align: middle">'
    )
    heading = f"<p><label>{escape(label)}{control}</label><b>{start}</b></p>"
    picture = _image_tag(first_png, first_description, f'data-value="{start}"')
    html = f'<div class="figure-slider">{heading}{picture}{"".join(stops)}</div>'
    _display(html, first_png, first_description)


def _titles(figure: Figure) -> str:
    """The titles of a figure's panels, as sentences."""
    titles = [panel.get_title("left") or panel.get_title() for panel in figure.axes]
    return " ".join(f"{title}." for title in titles if title)


def _as_png(figure: Figure) -> str:
    """Close the figure, and return its picture as base64 text."""
    full, small = BytesIO(), BytesIO()
    figure.savefig(full, format="png", bbox_inches="tight")
    plt.close(figure)
    # A chart needs no more than 256 colours, and then takes less than half the room.
    Image.open(full).convert("RGB").quantize().save(small, format="png")
    return b64encode(small.getvalue()).decode()


def _image_tag(png: str, alt: str, attributes: str = "") -> str:
    source = f"data:image/png;base64,{png}"
    return f'<img alt="{escape(alt)}" {attributes} style="max-width: 100%" src="{source}">'


def _display(html: str, png: str, alt: str) -> None:
    """JupyterLab keeps alt text only in HTML. The plain picture is for viewers that show none."""
    forms = {"text/html": html, "image/png": png, "text/plain": alt}
    display(forms, metadata={"image/png": {"alt": alt}}, raw=True)
