"""Who may talk to the studio. Any web page can send requests to a loopback address, so none is trusted."""

import secrets

from flask import Flask, Response, abort, request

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


def add_guards(app: Flask, port: int, key: str) -> None:
    """Refuse requests from other hosts or pages, or without the key, and add the security headers."""
    hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}
    cookie = f"pixeltools-{port}"  # Cookies take no notice of ports, and two studios may be open.

    def is_key(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), key.encode())

    @app.before_request
    def check() -> None:
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The studio answers only its own page.")
        # A page on another port would be sent the cookie too, and an image's request has no Origin.
        is_own = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        if not (is_key(request.args.get("key")) or (is_own and is_key(request.cookies.get(cookie)))):
            abort(403, "The key is missing or old. Open the address that pixeltools studio printed.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.status_code != 403 and is_key(request.args.get("key")):
            response.set_cookie(cookie, key, httponly=True, samesite="Strict")
        return response
