"""A real Jupyter kernel on the tests' own screen."""

import os
import sys
from contextlib import contextmanager

import pytest

from tests.window.desktop import PATIENCE
from tests.window.game_window import QUICK_JAVA


class CellError(Exception):
    """A cell raised an exception. The message is the last line of its traceback."""


class Kernel:
    def __init__(self, manager, log):
        self.manager, self.log = manager, log
        self.process = manager.provisioner.process
        self.client = manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(PATIENCE)

    def run(self, code):
        """Run a cell, and return what it showed, as a dictionary by kind: "image/png" and so on."""
        shown = {"stdout": "", "stderr": ""}

        def collect(message):
            content = message["content"]
            if message["msg_type"] == "stream":
                shown[content["name"]] += content["text"]
            shown.update(content.get("data", {}))

        reply = self.client.execute_interactive(code, output_hook=collect, timeout=2 * PATIENCE)
        if reply["content"]["status"] != "ok":
            raise CellError("{ename}: {evalue}".format(**reply["content"]))
        return shown

    def value(self, code):
        """The repr of a cell's last line."""
        return self.run(code)["text/plain"]

    def error_of(self, cell):
        """The lines that the notebook shows under a cell that fails."""
        messages = []
        self.client.execute_interactive(cell, output_hook=messages.append, timeout=PATIENCE)
        [error] = [each["content"] for each in messages if each["msg_type"] == "error"]
        return "\n".join(error["traceback"]).splitlines()

    def shut_down(self):
        """Ask the kernel to end, and return its exit code and what it wrote to the terminal."""
        self.client.shutdown()
        return self.process.wait(PATIENCE), self.log.read_text(errors="replace")


@contextmanager
def start_kernel(desktop, folder, scratch):
    """A kernel of this Python that works in `folder`, and keeps its own files in `scratch`."""
    if not os.environ.get("CI"):  # there, a missing package is a failure
        for package in "ipykernel", "jupyter_client":
            pytest.importorskip(package, reason="run: python run.py setup classroom")
    from jupyter_client import KernelManager
    from jupyter_client.kernelspec import KernelSpecManager

    # With no folders to search, the only kernel is the one in this Python.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    assert manager.kernel_spec.argv[0] in (sys.executable, "python")
    env = desktop.env | QUICK_JAVA | {"IPYTHONDIR": str(scratch / "ipython")}
    log = scratch / "kernel.log"
    env.pop("PYTHONPATH", None)
    with log.open("w") as terminal:
        manager.start_kernel(cwd=folder, env=env, stdout=terminal, stderr=terminal)
    try:
        kernel = Kernel(manager, log)
        yield kernel
        kernel.client.stop_channels()
    finally:
        manager.shutdown_kernel(now=True)
