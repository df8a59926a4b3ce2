"""Fixtures for a real Chromium and a real JupyterLab. Use with `pytest_plugins = ["browser"]`."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120  # seconds: generous, for a busy machine


# Not for the session: while Playwright runs, so does an event loop, which other tests would meet.
@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh tab. Requests for anything but loopback are stopped, and listed in `page.blocked`."""

    def is_remote(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def block(route):
        tab.blocked.append(route.request.url)
        route.abort()

    context = chromium.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE * 1000)
    tab = context.new_page()
    tab.blocked = []
    context.route(is_remote, block)
    yield tab
    context.close()


@dataclass
class Lab:
    address: str
    token: str
    log: Path

    def url(self, path="lab"):
        """An address that also logs in, such as `url("lab/tree/a.ipynb")`."""
        return f"{self.address}{path}{'&' if '?' in path else '?'}token={self.token}"


@pytest.fixture
def start_lab(tmp_path_factory):
    """`start_lab(folder, *options, **environment)` serves a folder until the test ends."""
    with ExitStack() as servers:
        yield lambda folder, *options, **environment: servers.enter_context(
            running_lab(folder, tmp_path_factory.mktemp("jupyter"), *options, **environment)
        )


@contextmanager
def running_lab(folder, home, *options, **environment):
    """JupyterLab on a free loopback port, with its settings and runtime files under `home`."""
    token, log = secrets.token_hex(16), home / "server.log"
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
        *options,
    ]
    variables = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
        **environment,
    }
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=variables, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in log.read_text() or not _server_files(home):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        port = json.loads(_server_files(home)[0].read_text())["port"]
        yield Lab(f"http://127.0.0.1:{port}/", token, log)
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _server_files(home):
    return [path for path in (home / "runtime").glob("jpserver-*.json") if path.stat().st_size]
