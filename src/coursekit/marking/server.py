"""The marking page as a Jupyter Server extension, and a server that offers nothing else.

Jupyter Server checks the token, the origin and the host of every request. No code here does.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.base.handlers import APIHandler, FileFindHandler, JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.manager import ContentsManager
from jupyter_server.utils import url_path_join
from tornado import web
from traitlets import Instance
from traitlets.config import Config

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import digest
from coursekit.marking.answers import Entry
from coursekit.marking.desk import Desk, Place, Reply
from coursekit.marking.pages import class_page
from coursekit.marking.views import render
from coursekit.pages.report.script import SCRIPT_POLICY

# The marking page and the report each run their own scripts only, and nothing else runs any.
_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)


@dataclass
class Site:
    """What is being marked, and by whom unless they give another name in the page."""

    desk: Desk
    assignments: Sequence[str]
    marker: str
    # Neither the gradebook nor a long report may hold up the server, nor the report the marking.
    desk_thread: ThreadPoolExecutor = field(default_factory=partial(ThreadPoolExecutor, 1))
    pages_thread: ThreadPoolExecutor = field(default_factory=partial(ThreadPoolExecutor, 1))


class _Page(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        return f"{_POLICY}; script-src 'self'; connect-src 'self'"

    @web.authenticated
    def get(self) -> None:
        site: Site = self.settings["marking"]
        course = site.desk.course
        page = render(
            "mark.html",
            course=course.directory.course_id or course.root.name,
            folder=digest([str(course.root)]),
            assignments=list(site.assignments),
            marker=site.marker,
            xsrf=self.xsrf_token.decode(),
        )
        self.set_header("Cache-Control", "no-store")
        self.finish(page)


class _Api(APIHandler):
    @web.authenticated
    async def post(self, action: str) -> None:
        site: Site = self.settings["marking"]
        work = partial(_act, site, action, self.get_json_body() or {})
        try:
            reply = await asyncio.wrap_future(site.desk_thread.submit(work))
        except (CourseError, OSError) as error:
            self.set_status(409)
            reply = {"message": str(error)}
        await self.finish(json.dumps(reply))


def _act(site: Site, action: str, asked: dict[str, Any]) -> Reply:
    place = Place(**{name: asked[name] for name in asked.keys() & Place.__annotations__})
    if place.assignment not in site.assignments:
        raise CourseError(f"{place.assignment} was not among those given to “course mark”.")
    if action == "assignment":
        return site.desk.assignment(place)
    if action == "leave":
        site.desk.claims.release(place.tab)
        return {}
    if action == "question":
        return site.desk.question(place)
    if action == "answer":
        return site.desk.answer(place, asked["move"])
    entry = Entry(asked["score"], asked["earned"], asked["comment"])
    seen, edition, keep_extra = asked["seen"], asked["edition"], asked.get("keep_extra")
    return site.desk.save(place, entry, asked["marker"], seen, edition, keep_extra)


class _ClassPage(JupyterHandler):
    """The report, or a page that it links, brought up to date first."""

    @property
    def content_security_policy(self) -> str:
        return f"{_POLICY}; {SCRIPT_POLICY}"

    @web.authenticated
    async def get(self, address: str) -> None:
        site: Site = self.settings["marking"]
        work = partial(class_page, site.desk.course, site.assignments, address)
        try:
            page = await asyncio.wrap_future(site.pages_thread.submit(work))
        except (CourseError, OSError) as error:
            self.set_status(404)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            page = str(error).encode(errors="replace")
        self.set_header("Cache-Control", "no-store")
        await self.finish(page)


class _NoFiles(ContentsManager):
    def get_extra_handlers(self) -> list[Any]:
        return []  # the default serves the whole class folder at /files


class MarkingServer(ServerApp):
    """A Jupyter Server on loopback, with no kernels, terminals or access to files."""

    default_services = ("auth",)  # type: ignore[assignment]
    site = Instance(Site)

    @property
    def address(self) -> str:
        """The page's address, with the token that lets a browser in."""
        return (
            f"http://{self.ip}:{self.port}{self.default_url}?token={self.identity_provider.token}"
        )

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        """Read no Jupyter configuration, which may turn the token off or listen on a network."""


def make_server(
    course: Course, assignments: Sequence[str], marker: str, port: int, browser: bool
) -> MarkingServer:
    """A server that has found its port, and serves from when it is started until it is stopped.

    Args:
        course: The class to mark.
        assignments: The names of those that the page offers.
        marker: The name that the page starts with.
        port: The first port to try. 0 is any free one.
        browser: Whether to open the page in the user's browser.
    """
    # Markers share this address. Left to itself, Jupyter would take the token from JUPYTER_TOKEN,
    # and sign its cookies with the key of the user's other servers, where code can be run.
    # The key is kept, so that an open page can still save after the command is started again.
    key_file = Path(jupyter_runtime_dir(), f"course-mark-{digest([str(course.root)])}.key")
    server = MarkingServer.instance(
        config=Config({"IdentityProvider": {"token": secrets.token_hex(24)}}),
        cookie_secret_file=str(key_file),
        site=Site(Desk(course), assignments, marker),
        jpserver_extensions={__name__: True},
        reraise_server_extension_failures=True,
        root_dir=str(course.root),
        contents_manager_class=_NoFiles,
        ip="127.0.0.1",
        port=port,
        default_url="/mark/",
        open_browser=browser,
        allow_root=True,  # it runs nobody's code
        answer_yes=True,  # every mark is saved already, so Ctrl-C need not ask
        log_level="ERROR",
    )
    server.initialize(argv=[], find_extensions=False)
    # From here on, Jupyter's "critical" messages are only its own greeting and farewell.
    server.log.addFilter(lambda record: record.levelno < logging.CRITICAL)
    return server


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: MarkingServer) -> None:
    server.web_app.settings["marking"] = server.site
    base = url_path_join(server.base_url, "mark")
    scripts = {"path": str(Path(__file__).with_name("static")), "no_cache_paths": ["/"]}
    routes = [
        (rf"{base}/", _Page),
        (rf"{base}/static/(\w+\.js)", FileFindHandler, scripts),
        (rf"{base}/api/(assignment|question|answer|save|leave)", _Api),
        (rf"{base}/class/(.+)", _ClassPage),
    ]
    server.web_app.add_handlers(".*$", routes)
