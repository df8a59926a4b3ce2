"""A Jupyter Server extension that lets the report's links be followed inside JupyterLab.

Jupyter serves a file only to a signed-in browser that names the server as its referrer. But
JupyterLab's HTML viewer sends no referrer, and a page that Jupyter has put in its sandbox sends
neither that nor the sign-in cookie. So every link from one page to another is refused. For our own
pages, and for no other file, this does two things:

- It takes the browser's word that a request comes from the same server in place of a referrer.
- It lets a page keep its origin. In return, the page may fetch nothing and run no script but ours.
"""

import re
from typing import Any

from jupyter_server.base.handlers import AuthenticatedFileHandler
from jupyter_server.utils import url_path_join

from coursekit.pages.report.script import SCRIPT_POLICY

_OUR_PAGES = r"(?:.*/)?(?:report|(?:report-|report-lessons/|feedback/[^/]+/[^/]+/)[^/]+)\.html"
_POLICY = (
    "sandbox allow-scripts allow-same-origin; default-src 'none'; img-src data:; "
    f"style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; {SCRIPT_POLICY}"
)


class PageHandler(AuthenticatedFileHandler):
    """Serves reports, rendered lessons and feedback pages."""

    @property
    def content_security_policy(self) -> str:
        """Ours first, since the first of two like rules counts; then the server's own."""
        return f"{_POLICY}; {super().content_security_policy}"

    def check_referer(self) -> bool:
        """Whether the request comes from a page of this server. No page can forge the header."""
        if self.request.headers.get("Sec-Fetch-Site") == "same-origin":
            return True
        return super().check_referer()


def _load_jupyter_server_extension(server: Any) -> None:
    files = server.contents_manager
    # A server that keeps or serves its files in some other way is left alone.
    if files.files_handler_class is AuthenticatedFileHandler:
        route = re.escape(url_path_join(server.base_url, "files/")) + f"({_OUR_PAGES})"
        server.web_app.add_handlers(".*$", [(route, PageHandler, files.files_handler_params)])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
