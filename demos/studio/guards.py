"""Who may talk to the studio. Any web page can send requests to a loopback address, so none is trusted."""

import secrets
import threading

from flask import Flask, Response, abort, g, request
from werkzeug.http import parse_cookie

from .admission import REFUSED

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Keys:
    """The key in the studio's address, which works once, and the cookie that it is exchanged for."""

    def __init__(self, port: int) -> None:
        self.port = port
        # Cookies take no notice of ports, and two studios may be open.
        self.cookie_name = f"pixeltools-{port}"
        self.cookie = secrets.token_urlsafe(24)
        self._key, self._lock = "", threading.Lock()

    def new_address(self) -> str:
        """Make a new key, in place of any that is unused, and return the address with it."""
        self._key = secrets.token_urlsafe(24)
        return f"http://{LOOPBACK}:{self.port}/?key={self._key}"

    def redeem(self, given: str) -> bool:
        """Return whether this is the key, which is then used up."""
        with self._lock:
            if is_key := bool(self._key) and _is_same(given, self._key):
                self._key = ""
        return is_key

    def has_cookie(self, header: str) -> bool:
        return _is_same(parse_cookie(header).get(self.cookie_name, ""), self.cookie)


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def add_guards(app: Flask, keys: Keys) -> None:
    """Refuse requests from other hosts or pages, or without the cookie or the key, and add the security headers."""
    hosts = {f"{name}:{keys.port}" for name in (LOOPBACK, "localhost")}

    @app.before_request
    def check() -> None:
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The studio answers only its own page.")
        # A page on another port would be sent the cookie too, and an image's request has no Origin.
        is_own = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        g.has_redeemed = request.path == "/" and keys.redeem(request.args.get("key", ""))
        if not (g.has_redeemed or (is_own and keys.has_cookie(request.headers.get("Cookie", "")))):
            abort(
                403, "That address works only once. For a new one, press Enter where the studio was started."
            )
        if REFUSED in request.headers:
            abort(413)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if g.get("has_redeemed"):
            response.set_cookie(keys.cookie_name, keys.cookie, httponly=True, samesite="Strict")
        return response
