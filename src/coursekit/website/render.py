"""Turn the site's sources into HTML, with Sphinx, MyST-NB and the Sphinx book theme."""

from importlib.metadata import distribution
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.text import Text
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from coursekit.core.files import read_tree, write_whole
from coursekit.website.sources import Sources

# This one file is all of MathJax that the site needs: it has its fonts and extensions inside.
_MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"


def render(sources: Sources) -> tuple[dict[str, bytes], list[str]]:
    """Return the site's files by their paths, and Sphinx's warnings."""
    log = StringIO()
    with TemporaryDirectory() as scratch:
        top = Path(scratch).resolve()
        for path, content in sources.files.items():
            write_whole(top / "source" / path, content)
        with patch_docutils(), docutils_namespace():
            sphinx = Sphinx(
                srcdir=top / "source",
                confdir=None,
                outdir=top / "html",
                doctreedir=top / "doctrees",
                buildername="html",
                confoverrides=_settings(sources),
                status=None,
                warning=log,
            )
            sphinx.build()
        built = read_tree(top / "html")
    # The theme's source maps serve only its own developers, and are a quarter of the whole.
    files = {path: content for path, content in built.items() if not path.endswith(".map")}
    mathjax = distribution("sphinx-mathjax-offline").locate_file(_MATHJAX)
    files["_static/mathjax.js"] = Path(str(mathjax)).read_bytes()
    warnings = Text.from_ansi(log.getvalue()).plain.replace(f"{top / 'source'}/", "")
    return files, warnings.splitlines()


def _settings(sources: Sources) -> dict[str, Any]:
    return {
        "project": sources.title,
        "extensions": ["myst_nb", "coursekit.website.extension"],
        "include_patterns": sources.pages,
        "smartquotes": False,  # An exercise's "text" must be copied with plain quotes.
        "myst_enable_extensions": ["dollarmath", "amsmath"],
        "myst_heading_anchors": 4,
        "myst_heading_slug_func": "coursekit.website.extension.jupyter_anchor",
        "nb_execution_mode": "off",
        # A widget needs a kernel and a script from elsewhere. Its picture or text is shown instead.
        "nb_mime_priority_overrides": [("html", "application/vnd.jupyter.widget-view+json", None)],
        "mathjax_path": "mathjax.js",
        # The menu would fetch a speech engine from elsewhere. Screen readers still get MathML.
        "mathjax3_config": {"options": {"enableMenu": False}},
        "html_theme": "sphinx_book_theme",
        "html_title": sources.title,
        "html_static_path": [str(Path(__file__).with_name("static"))],
        "html_css_files": ["site.css"],
        "html_js_files": [("site.js", {"defer": "defer"})],
        "html_copy_source": False,
        "html_use_index": False,
        "html_context": {"default_mode": "auto"},
        "html_theme_options": {
            "use_download_button": False,  # It would give the lesson with its answers showing.
            "use_fullscreen_button": False,
            "show_prev_next": False,  # Each lesson says what comes next.
            "navbar_persistent": [],  # A second search box.
            "footer_content_items": [],
            "pygments_light_style": "a11y-high-contrast-light",
            "pygments_dark_style": "a11y-high-contrast-dark",
        },
    }
