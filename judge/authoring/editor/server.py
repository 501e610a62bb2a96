"""Serves the editor's page, on this computer alone and under a secret address."""

import json
import secrets
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock

from judge.authoring.editor.draft import Draft
from judge.campaign.core.scenario_files import MAX_PICTURE_BYTES
from judge.errors import Refusal
from judge.rules.game import AnyGame

_LONGEST_REQUEST = 2 * MAX_PICTURE_BYTES
_FILES = {
    "": ("page.html", "text/html"),
    "page.js": ("page.js", "text/javascript"),
    "page.css": ("page.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Editor(ThreadingHTTPServer):
    def __init__(self, game: AnyGame, path: Path) -> None:
        self.draft, self.secret, self.lock = Draft(game, path), secrets.token_urlsafe(24), Lock()
        super().__init__(("127.0.0.1", 0), _Handler)

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/{self.secret}/"


class _Handler(BaseHTTPRequestHandler):
    server: Editor
    timeout = 30

    def do_GET(self) -> None:
        name = self._asked_for()
        if name == "picture":
            self._answer(HTTPStatus.OK, self.server.draft.picture, "image/jpeg")
        elif name in _FILES:
            file, kind = _FILES[name or ""]
            content = Path(__file__).with_name(file).read_bytes()
            self._answer(HTTPStatus.OK, content, f"{kind}; charset=utf-8")
        else:
            self._answer(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self._asked_for() != "act":
            return self._answer(HTTPStatus.NOT_FOUND)
        if not (length.isascii() and length.isdigit() and int(length[:20]) <= _LONGEST_REQUEST):
            return self._answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            request = json.loads(self.rfile.read(int(length)))
            with self.server.lock:
                answer = self.server.draft.act(request["text"], request["action"])
        except (Refusal, OSError) as error:
            answer = {"refusal": str(error)}
        except (ValueError, LookupError, TypeError, RecursionError):
            return self._answer(HTTPStatus.BAD_REQUEST)
        return self._answer(HTTPStatus.OK, json.dumps(answer).encode(), "application/json")

    def _asked_for(self) -> str | None:
        """Another site's page knows neither the secret, nor this name for the host."""
        secret, slash, name = self.path.removeprefix("/").partition("?")[0].partition("/")
        is_ours = self.headers.get("Host") == f"127.0.0.1:{self.server.server_port}"
        is_known = secrets.compare_digest(secret.encode(), self.server.secret.encode())
        return name if is_ours and is_known and slash else None

    def _answer(self, status: HTTPStatus, body: bytes = b"", kind: str = "text/plain") -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Each line would have the secret in it."""
