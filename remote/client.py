"""One JSON POST: no redirects, a size cap, and one deadline from the name lookup to the last byte.

A socket's timeout starts again with every byte, so each step here is given only the time that is left.
"""

from __future__ import annotations

import base64
import contextlib
import http.client
import io
import json
import socket
import ssl
import threading
import time
import urllib.request
from functools import cache
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from .addresses import Address
from .failures import Choked, ModelFailure, Rejected, TimedOut

LARGEST_REPLY = 64 * 2**20
CHUNK = 2**16
FAILURES = {400: Rejected, 413: Rejected, 422: Rejected, 500: Choked}
MEANINGS = {
    401: "the key was not accepted",
    403: "the key was not accepted",
    404: "no such path or model",
    429: "too many requests, or no quota left",
    **dict.fromkeys(range(300, 400), "a redirect, which is never followed"),
}


def post(address: Address, target: str, body: object, *, key: str, seconds: float) -> Any:
    """The decoded reply. Raises `ModelFailure`, in words that hold nothing of the request or the reply."""
    payload = json.dumps(body).encode()
    headers = {
        "Host": address.authority,
        "User-Agent": "hermes-holographic",
        "Accept": "application/json",
        "Content-Type": "application/json",
        "Content-Length": str(len(payload)),
        "Connection": "close",
        **({"Authorization": f"Bearer {key}"} if key else {}),
    }
    try:
        with contextlib.closing(_Line(time.monotonic() + seconds)) as line:
            line.open(address)
            reply = _body_of(line.request("POST", target, headers, payload))
    except TimeoutError:
        raise TimedOut from None
    except ssl.SSLCertVerificationError:
        raise ModelFailure("the endpoint's certificate is not trusted") from None
    except ConnectionRefusedError:
        raise ModelFailure("nothing is listening at the address") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ModelFailure(f"the exchange broke off ({type(error).__name__})") from None
    try:
        return json.loads(reply)
    except (ValueError, RecursionError):
        raise ModelFailure("the reply is not JSON") from None


def _body_of(response: http.client.HTTPResponse) -> bytearray:
    if not 200 <= response.status < 300:
        meaning = f" ({MEANINGS[response.status]})" if response.status in MEANINGS else ""
        raise FAILURES.get(response.status, ModelFailure)(f"the endpoint answered HTTP {response.status}{meaning}")
    body = bytearray()
    while len(body) + (response.length or 0) <= LARGEST_REPLY:
        if chunk := response.read(CHUNK):
            body += chunk
        elif response.length:
            raise http.client.IncompleteRead(b"")
        else:
            return body
    raise ModelFailure("the reply is too large")


class _Line:
    """A connection on which everything must be over by `deadline`."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._socket: socket.socket | None = None

    @property
    def _left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    @property
    def timed_socket(self) -> socket.socket:
        assert self._socket is not None
        self._socket.settimeout(self._left)
        return self._socket

    def open(self, address: Address) -> None:
        if proxy := proxy_for(address):
            self._connect(proxy.hostname or "", proxy.port or 80)
            self._tunnel(proxy, f"{address.bracketed_host}:{address.port}")
        else:
            self._connect(address.host, address.port)
        if address.scheme == "https":
            self._socket = _tls().wrap_socket(self.timed_socket, server_hostname=address.host)

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def request(self, method: str, target: str, headers: dict[str, str], payload: bytes) -> http.client.HTTPResponse:
        head = [f"{method} {target} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        unsent = memoryview("\r\n".join(head).encode("ascii") + payload)
        while unsent:
            unsent = unsent[self.timed_socket.send(unsent[:CHUNK]) :]
        response = http.client.HTTPResponse(self, method=method)  # type: ignore[arg-type]
        response.begin()
        return response

    def makefile(self, mode: str) -> io.BufferedReader[_Incoming]:
        """All that `HTTPResponse` asks of a socket."""
        return io.BufferedReader(_Incoming(self))

    def _connect(self, host: str, port: int) -> None:
        choices = _look_up(host, port, self._left)
        for tried, (family, kind, protocol, _, where) in enumerate(choices):
            self.close()
            try:
                self._socket = socket.socket(family, kind, protocol)
                # A dead IPv6 route must leave time for IPv4.
                self._socket.settimeout(self._left / (2 if tried + 1 < len(choices) else 1))
                self._socket.connect(where)
                return
            except OSError:
                if tried + 1 == len(choices):
                    raise

    def _tunnel(self, proxy: SplitResult, destination: str) -> None:
        headers = {"Host": destination}
        if proxy.username:
            login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
            headers["Proxy-Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
        if (status := self.request("CONNECT", destination, headers, b"").status) != 200:
            raise ModelFailure(f"the proxy answered HTTP {status}")


class _Incoming(io.RawIOBase):
    def __init__(self, line: _Line) -> None:
        self._line = line

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._line.timed_socket.recv_into(buffer)


def proxy_for(address: Address) -> SplitResult | None:
    """The environment's HTTPS proxy, unless the address is local or exempt. It sees only encrypted traffic."""
    proxies = {} if address.is_local else urllib.request.getproxies_environment()
    if "https" not in proxies or urllib.request.proxy_bypass(address.authority):
        return None
    proxy = urlsplit(proxies["https"] if "://" in proxies["https"] else f"http://{proxies['https']}")
    if proxy.scheme != "http":
        raise ModelFailure("only an http:// proxy can be used")
    return proxy


def _look_up(host: str, port: int, seconds: float) -> list[Any]:
    with contextlib.suppress(socket.gaierror):
        return socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
    found: list[Any] = []

    def ask() -> None:
        with contextlib.suppress(OSError, UnicodeError):
            found.extend(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))

    # The resolver takes no timeout. A thread that we stop waiting for ends when the resolver gives up.
    asking = threading.Thread(target=ask, name="holographic-lookup", daemon=True)
    asking.start()
    asking.join(seconds)
    if asking.is_alive():
        raise TimeoutError
    if not found:
        raise ModelFailure("the host name is not known")
    return found


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not (ssl.get_default_verify_paths().capath or context.cert_store_stats()["x509_ca"]):
        with contextlib.suppress(ImportError):  # Some Pythons for macOS have no roots; Hermes brings these.
            import certifi

            context.load_verify_locations(certifi.where())
    return context
