"""A polite client for one web API: it keeps a pace, backs off, and counts its requests."""

import json
import logging
import math
import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import httpx

from interfield import limits
from interfield.errors import InterfieldError, NotFoundError

log = logging.getLogger("interfield")

_ATTEMPTS = 6
_MOST_REDIRECTS = 5
_LONGEST_WAIT = 120
"""Seconds. A service that asks for more is not saying "slow down" but "come back later"."""

Parameters = Mapping[str, str | int]


class BudgetSpentError(InterfieldError):
    """No more requests may be made, by the service's count or by ours."""


class BusyError(InterfieldError):
    """The service has no room for this kind of request now. Other work may go on."""


class TooSlowError(BusyError):
    """The service gave a search up. The same again would fare no better."""


class RefusedError(InterfieldError):
    """The service found fault with the request."""


@dataclass(frozen=True)
class Service:
    name: str
    url: str
    pause: Callable[[httpx.URL], float]
    """The seconds that must lie between a request and the one before it."""
    settings: str
    """The prefix of its environment variables: ``OPENALEX`` for ``OPENALEX_URL`` and ``OPENALEX_API_KEY``."""
    key: str = field(default="", repr=False)
    key_header: tuple[str, str] | None = ("Authorization", "Bearer {}")
    """None if the service has no keys."""


@dataclass
class Budget:
    """Requests made, retries among them, and the most that may be. Several clients can share one."""

    limit: int | None = None
    spent: int = 0
    price: Callable[[httpx.URL], int] = lambda _: 1
    """How many requests one counts for."""

    def spend(self, url: httpx.URL) -> None:
        price = self.price(url)
        if self.limit is not None and self.spent + price > self.limit:
            raise BudgetSpentError(f"The budget of {self.limit:,} requests is spent.")
        self.spent += price


class _Reply(NamedTuple):
    head: httpx.Response
    body: bytes


class Client:
    """An HTTP client that follows no redirect off the service's host, so that no other sees the key."""

    def __init__(self, service: Service, budget: Budget | None = None) -> None:
        self.service, self.budget = service, budget or Budget()
        self._last_sent = -math.inf
        self._has_answered = False
        try:
            self._http = httpx.Client(base_url=_address(service), headers=_headers(service), timeout=60)
        except (ImportError, ValueError, httpx.InvalidURL):  # Its own message may show the proxy's login.
            raise self._error(
                "cannot be reached through this proxy. Give HTTPS_PROXY, HTTP_PROXY and ALL_PROXY "
                "addresses such as http://host:port, or unset them."
            ) from None
        except OSError as error:
            raise self._error(
                f"cannot be reached, as no certificates can be read ({error}). Check SSL_CERT_FILE."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def json(self, path: str, parameters: Parameters | None = None) -> dict[str, Any]:
        if (reply := _json_object(self.get(path, parameters))) is None:
            raise self.not_the_api()
        return reply

    def get(self, path: str, parameters: Parameters | None = None) -> bytes:
        """The body of a successful reply. Status 404 raises ``NotFoundError``."""
        try:
            request = self._http.build_request("GET", path, params=parameters)
        except (httpx.InvalidURL, UnicodeError):
            raise self._error(
                "cannot be asked this: it does not fit in an address. Use fewer words."
            ) from None
        for _ in range(_MOST_REDIRECTS):
            reply = self._persist(request)
            if reply.head.next_request is None:
                return self._accepted(reply)
            before, request = request.url, reply.head.next_request
            if (request.url.scheme, request.url.netloc) != (before.scheme, before.netloc):
                raise self._error(
                    f"redirects to {request.url.scheme}://{request.url.netloc.decode()}, which is not "
                    f"followed. If you trust it, set {self.service.settings}_URL to it."
                )
        raise self._error("redirects in a circle. Try again later.")

    def not_the_api(self) -> InterfieldError:
        return self._error(f"did not answer as its API does. Check {self.service.settings}_URL.")

    def _persist(self, request: httpx.Request) -> _Reply:
        for attempt in range(1, _ATTEMPTS + 1):
            wait, busy = 2.0 ** (attempt - 1), False
            try:
                reply = self._send(request)
            except httpx.RequestError as error:
                trouble = f"cannot be reached at {request.url.host} ({type(error).__name__})"
                cure = f"Check the connection, and {self.service.settings}_URL if you have set it."
                if not self._has_answered and isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    break
            else:
                status = reply.head.status_code
                if status != 429 and not reply.head.is_server_error:
                    return reply
                self._raise_if_in_vain(reply)
                busy = status == 429
                wait = max(wait, self._wait_asked_for(reply))
                trouble = f"answers {status} {httpx.codes.get_reason_phrase(status)}"
                cure = f"Try again later. {self._key_advice}" if status == 429 else "Try again later."
            if attempt < _ATTEMPTS:
                log.info("%s %s. Trying again in %.0f s.", self.service.name, trouble, wait)
                time.sleep(wait)
        raise (BusyError if busy else InterfieldError)(self._error(f"{trouble}. {cure}").cause)

    def _raise_if_in_vain(self, reply: _Reply) -> None:
        """Two of OpenAlex's server errors are not worth waiting out."""
        status, said = reply.head.status_code, reply.body[:2000].decode(errors="replace").lower()
        if status == 504 and "query_timeout" in said:
            raise TooSlowError(f"{self.service.name} gave the search up as too broad. Use rarer words.")
        if status == 503 and not self.service.key and re.search("paused|api.key", said):
            raise BusyError(
                f"{self.service.name} is under load, and has paused searching for those with no key. "
                f"Try again later, or put a key, which is free, in {self.service.settings}_API_KEY."
            )

    def _send(self, request: httpx.Request) -> _Reply:
        self.budget.spend(request.url)
        if (early := self._last_sent + self.service.pause(request.url) - time.monotonic()) > 0:
            time.sleep(early)
        self._last_sent = time.monotonic()
        with closing(self._http.send(request, stream=True)) as head:
            self._has_answered = True
            return _Reply(head, self._body(head))

    def _body(self, head: httpx.Response) -> bytes:
        """httpx unpacks each piece whole. That is safe for one layer of gzip, which grows a thousandfold."""
        if head.headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip"):
            raise self.not_the_api()
        body = bytearray()
        for piece in head.iter_bytes():
            if len(body) + len(piece) > limits.LONGEST_RECORD:
                raise self._error(
                    f"sends a reply of over {limits.LONGEST_RECORD:,} bytes, which is refused. "
                    f"Check {self.service.settings}_URL, or try again later."
                )
            body += piece
        return bytes(body)

    def _wait_asked_for(self, reply: _Reply) -> float:
        """Status 429 means too fast, or that too little is left of the day's budget."""
        head, reason = reply.head, (_json_object(reply.body) or {}).get("reason")
        wait = _number(head, "Retry-After", 0)
        if head.is_server_error:
            return min(wait, _LONGEST_WAIT)
        if reason == "daily_budget" or (not reason and _number(head, "X-RateLimit-Remaining", 1) <= 0):
            wait = _number(head, "X-RateLimit-Reset", wait or math.inf)
        if wait <= _LONGEST_WAIT:
            return wait
        hours, minutes = divmod(math.ceil(min(wait, 86_400) / 60), 60)
        when = f"in {hours} h {minutes} min" if wait <= 86_400 else "daily"
        more = "" if self.service.key else f" {self._key_advice}"
        raise BudgetSpentError(
            f"The day's budget at {self.service.name} is spent. It is renewed {when}.{more}"
        )

    def _accepted(self, reply: _Reply) -> bytes:
        if reply.head.is_success:
            return reply.body
        status, fault = reply.head.status_code, _json_object(reply.body) or {}
        if status == 404:
            raise NotFoundError(f"{self.service.name} has nothing at {reply.head.url.path}.")
        said = str(fault.get("message") or fault.get("error") or httpx.codes.get_reason_phrase(status))
        said = said.replace(self.service.key, "[key]") if self.service.key else said
        cause = f"refused the request ({status}): {said[:300]}"
        if status in (401, 403):
            raise self._error(f"{cause.rstrip('.')}. {self._key_advice}")
        raise RefusedError(f"{self.service.name} {cause}")

    @property
    def _key_advice(self) -> str:
        if not self.service.key_header:
            return ""
        variable = f"{self.service.settings}_API_KEY"
        return f"Check {variable}." if self.service.key else f"A key in {variable} allows more requests."

    def _error(self, cause: str) -> InterfieldError:
        return InterfieldError(f"{self.service.name} {cause}".rstrip())


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _address(service: Service) -> httpx.URL:
    try:
        url = httpx.URL(service.url)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.query:
        raise InterfieldError(f"{service.settings}_URL should be an address such as https://host/path.")
    return url


def _headers(service: Service) -> dict[str, str]:
    if not (service.key.isascii() and service.key.isprintable()):
        raise InterfieldError(f"{service.settings}_API_KEY holds a character that no key has. Copy it again.")
    name, pattern = service.key_header or ("", "")
    usual = {"User-Agent": "interfield", "Accept-Encoding": "gzip"}
    return usual | ({name: pattern.format(service.key)} if service.key else {})


def _json_object(body: bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _number(reply: httpx.Response, header: str, default: float) -> float:
    try:
        number = float(reply.headers[header])
    except (KeyError, ValueError):
        return default
    return number if math.isfinite(number) else default
