"""The small web server behind `watch` and `review`. It is for this computer's own browser only.

Any web site can send a request to 127.0.0.1. So we answer only if the address holds our secret,
and the request names our own host.
"""

import json
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

HOST = "127.0.0.1"
MOST_BYTES = 1_000_000  # in one request
KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".gif": "image/gif",
    ".png": "image/png",
    ".webp": "image/webp",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server(ThreadingHTTPServer):
    """A GET asks `file` for a file's bytes. A POST calls one of the `verbs` with its JSON values.

    If a verb raises ValueError or OSError, the page gets the message with the status 400.
    """

    allow_reuse_address = False  # on Windows it would let another program share the port

    def __init__(
        self, file: Callable[[str], bytes | None], verbs: Mapping[str, Callable[..., bytes]]
    ):
        super().__init__((HOST, 0), Handler)
        self.file, self.verbs, self.secret = file, verbs, secrets.token_urlsafe(16)
        self.address = f"http://{HOST}:{self.server_port}/{self.secret}/"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def show_until_stopped(self, opens_browser: bool) -> NoReturn:
        print(f"{self.address}\nOpen that address in a browser. Press Ctrl-C to stop.", flush=True)
        if opens_browser:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        while True:
            time.sleep(0.2)  # on Windows, Ctrl-C cannot interrupt a longer kind of wait

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # the page has only been closed
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # so that one connection serves for every frame
    disable_nagle_algorithm = True
    server: Server

    def name(self) -> str | None:
        """What is asked for, or None if the request is not from our own page."""
        secret, slash, name = urlsplit(self.path).path.removeprefix("/").partition("/")
        is_our_host = self.headers["Host"] == f"{HOST}:{self.server.server_port}"
        has_the_secret = secrets.compare_digest(secret.encode(), self.server.secret.encode())
        if not (is_our_host and has_the_secret and slash):
            return None
        return unquote(name) or "index.html"

    def do_GET(self) -> None:
        if (name := self.name()) and (data := self.server.file(name)) is not None:
            self.answer(HTTPStatus.OK, data, KINDS.get(PurePosixPath(name).suffix))
        else:
            self.refuse()

    def do_POST(self) -> None:
        verb, size = self.server.verbs.get(self.name() or ""), self.headers["Content-Length"] or ""
        if not (verb and size.isdecimal() and int(size) <= MOST_BYTES):
            self.refuse()
            return
        try:
            data = verb(**json.loads(self.rfile.read(int(size))))
        except (ValueError, OSError) as problem:
            self.answer(HTTPStatus.BAD_REQUEST, str(problem).encode(errors="replace"))
        else:
            self.answer(HTTPStatus.OK, data)

    def refuse(self) -> None:
        self.close_connection = True
        self.answer(HTTPStatus.FORBIDDEN, b"Use the whole address that the command printed.")

    def answer(self, status: HTTPStatus, data: bytes, kind: str | None = None) -> None:
        self.send_response(status)
        kind = kind or "text/plain; charset=utf-8"
        for name, value in (HEADERS | {"Content-Type": kind, "Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Sixty lines a second would help nobody."""
