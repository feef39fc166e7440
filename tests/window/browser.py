"""Real JupyterLab in a real Chromium, both on this computer."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.window.desktop import PATIENCE, stop, wait_until

# Neither program may ask the internet for news or updates.
LAB = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
CHROMIUM = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def new_page(width=1366, height=660, **settings):
    """A page in a real Chromium, for Playwright to drive."""
    chromium = shutil.which("chromium")
    if not os.environ.get("CI"):  # there, a missing program is a failure
        pytest.importorskip("playwright", reason="run: python run.py setup classroom browser")
        if not chromium:
            pytest.skip("this test needs chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM)
        page = browser.new_page(viewport={"width": width, "height": height}, **settings)
        page.set_default_timeout(1000 * PATIENCE)
        yield page


@contextmanager
def open_in_lab(notebook, env, scratch):
    """Open a notebook in JupyterLab, and give the browser's page."""
    for package in [] if os.environ.get("CI") else ["jupyterlab", "ipywidgets"]:
        pytest.importorskip(package, reason="run: python run.py setup classroom browser")
    folders = "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"
    env = env | dict.fromkeys(folders, str(scratch))
    env["PATH"] = str(Path(sys.executable).parent) + os.pathsep + env["PATH"]
    with ExitStack() as cleanup:
        page = cleanup.enter_context(new_page(1300, 1100))
        log = cleanup.enter_context((scratch / "lab.log").open("w"))
        command = [sys.executable, "-m", "jupyterlab", *LAB]
        lab = subprocess.Popen(command, cwd=notebook.parent, env=env, stdout=log, stderr=log)
        cleanup.callback(stop, lab)
        wait_until(lambda: any(scratch.glob("jpserver-*-open.html")), "JupyterLab to start")
        server = json.loads(next(scratch.glob("jpserver-*.json")).read_text())
        wait_until(lambda: listens(server["port"]), "JupyterLab to open its port")
        page.goto(f"{server['url']}lab/tree/{notebook.name}?token={server['token']}")
        page.get_by_text("| Idle").wait_for()
        yield page


def listens(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f".lm-Menu [data-command='{command}']").click()
