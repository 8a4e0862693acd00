"""Who may read, who may write, and what a page may load.

There is a token for reading, and one for writing and reading. Either comes in a header, or is exchanged for a
session cookie. If there is no token for reading, anyone on this machine may read.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode, urlsplit

from apiflask import APIFlask, abort
from flask import Response, current_app, redirect, request, session
from flask.typing import ResponseReturnValue

Role = Literal["reader", "writer"]

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_OPEN = ("api.health", "site.static", "site.sign_in")
_SEND_THE_TOKEN = (
    "Send the token as `Authorization: Bearer TOKEN`, or as the password. "
    "It is INTERFIELD_TOKEN, or else in the address that the server printed when it started."
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A shared address holds the asker's problem, which a link to a publisher must not pass on.
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True, repr=False)
class AccessTokens:
    reading: str | None
    writing: str | None
    _tickets: dict[str, Role] = field(default_factory=dict)

    def ticket(self) -> str:
        """Return a token that signs one browser in, once.

        The address that a browser is started with stays in the list of processes, which every account sees.
        """
        self._tickets[ticket := secrets.token_urlsafe()] = "writer" if self.writing else "reader"
        return ticket

    def redeem(self, given: str) -> Role | None:
        """Return the role of a token, or of a ticket, which is then used up."""
        return self.role(given) or self._tickets.pop(given, None)

    def role(self, given: str) -> Role | None:
        def fits(token: str | None) -> bool:
            return bool(token and hmac.compare_digest(given.encode(errors="replace"), token.encode()))

        return "writer" if fits(self.writing) else "reader" if fits(self.reading) else None

    def cookie_key(self) -> bytes:
        """A session lasts as long as the tokens do. The hash is slow, so that a cookie betrays neither."""
        if not (self.reading or self.writing):
            return secrets.token_bytes()
        return hashlib.scrypt(
            repr([self.reading, self.writing]).encode(), salt=b"interfield", n=2**14, r=8, p=1
        )


def protect(app: APIFlask, tokens: AccessTokens) -> None:
    app.extensions["tokens"] = tokens
    app.config.update(
        SECRET_KEY=tokens.cookie_key(), SESSION_COOKIE_NAME="interfield", SESSION_COOKIE_SAMESITE="Lax"
    )

    @app.before_request
    def admit() -> ResponseReturnValue | None:
        # Another site's page can reach loopback through a name of its own, but cannot hide that name.
        if not (tokens.reading or asked_as_loopback()):
            abort(400, "This server answers only as localhost. To serve others, set INTERFIELD_TOKEN.")
        if "token" in request.args and request.method == "GET" and request.blueprint == "site":
            sign_in(request.args["token"])
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
            return redirect(request.script_root + request.path + f"?{rest}" * bool(rest), 303)
        if request.endpoint not in _OPEN and not may_read():
            # A browser would answer a challenge with its own dialog, in place of the sign-in page.
            is_browser = wants_page() or "Sec-Fetch-Site" in request.headers
            challenge = {} if is_browser else {"WWW-Authenticate": 'Basic realm="Interfield"'}
            abort(401, _SEND_THE_TOKEN, headers=challenge)
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def with_plotly(response: Response) -> Response:
    """plotly.js compiles its WebGL calls and writes styles as it goes. Only the map's page allows that."""
    policy = _HEADERS["Content-Security-Policy"].replace("script-src", "script-src 'unsafe-eval'")
    response.headers["Content-Security-Policy"] = policy.replace("style-src", "style-src 'unsafe-inline'")
    return response


def tokens() -> AccessTokens:
    found: AccessTokens = current_app.extensions["tokens"]
    return found


def role() -> Role | None:
    login = request.authorization
    roles = (login and tokens().role(login.token or login.password or ""), session.get("role"))
    return "writer" if "writer" in roles else "reader" if "reader" in roles else None


def may_read() -> bool:
    return not tokens().reading or bool(role())


def may_write() -> bool:
    return role() == "writer"


def sign_in(token: str) -> bool:
    if found := tokens().redeem(token):
        session["role"] = found
    return bool(found)


def require_writer() -> None:
    if not may_write():
        abort(403, "This takes the token for making changes, INTERFIELD_ADMIN_TOKEN. Yours only reads.")
    if request.method not in ("GET", "HEAD"):
        refuse_other_sites()


def refuse_other_sites() -> None:
    """Browsers send fetch metadata to loopback and over TLS, and else an origin. Programs send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        own = site in ("same-origin", "none")
    else:
        own = not request.origin or urlsplit(request.origin).netloc == request.host
    if not own:
        abort(403, "Another site sent this request, so it was refused. Use Interfield's own pages.")


def wants_page() -> bool:
    """Whether a browser is going to show the answer as a page."""
    return "text/html" in request.accept_mimetypes.values()


def asked_as_loopback() -> bool:
    return _host_name(request.host) in LOOPBACK


def _host_name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0].lower()
