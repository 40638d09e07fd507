"""Real HTTP servers on loopback that play a model's endpoint, well or badly."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np


@dataclass
class Request:
    path: str
    headers: dict
    body: dict


class Server:
    """Answers each POST by `answer(exchange)`: a JSON value to send, or None if it wrote the reply itself."""

    def __init__(self, answer, tls=None):
        self.answer, self.requests, self.stopping = answer, [], threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Exchange)
        self._http.owner, self._http.daemon_threads = self, False
        self._http.handle_error = lambda *failed: None  # The client hangs up on a server that misbehaves.
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.005,))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()
        self._thread.join()

    @property
    def received(self):
        """Everything that was sent to it, as one text."""
        return json.dumps([request.body for request in self.requests], ensure_ascii=False)


class Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        self.stopping = self.server.owner.stopping
        self.server.owner.requests.append(Request(self.path, dict(self.headers), self.body))
        if (reply := self.server.owner.answer(self)) is not None:
            self.reply(200, json.dumps(reply).encode())

    do_CONNECT = do_POST

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *line):
        pass


SIZE = 1024
# Made-up words that mean the same to the toy model, and that no word list can connect.
SYNONYMS = {"zorblat": "kayak", "quuxen": "greenhouse"}
_SKIPPED = {"the", "is", "a", "in", "my", "where", "of", "what", "to", "on", "for", "and"}


def toy_vector(text, size=SIZE):
    """The sum of a fixed random vector for each word."""
    words = [SYNONYMS.get(word, word) for word in re.findall(r"\w+", text.lower()) if word not in _SKIPPED] or ["-"]
    seeds = (int.from_bytes(hashlib.sha256(word.encode()).digest()[:4]) for word in words)
    return sum(np.random.default_rng(seed).normal(size=size) for seed in seeds).tolist()


def openai(exchange, vector=toy_vector):
    size = exchange.body.get("dimensions", SIZE)
    return {"data": [{"index": at, "embedding": vector(text, size)} for at, text in enumerate(exchange.body["input"])]}


def ollama(exchange):
    return {"embeddings": [toy_vector(text) for text in exchange.body["input"]]}


def cohere(score):
    def answer(exchange):
        results = [{"index": at, "relevance_score": score(text)} for at, text in enumerate(exchange.body["documents"])]
        return {"results": sorted(results, key=lambda result: -result["relevance_score"])}

    return answer


def tei(score):
    def answer(exchange):
        if "texts" not in exchange.body:
            return exchange.reply(422)
        if len(exchange.body["texts"]) > 32:
            return exchange.reply(413)
        return [{"index": at, "score": score(text)} for at, text in enumerate(exchange.body["texts"])]

    return answer


def hang(exchange):
    exchange.stopping.wait(30)


def drip(head):
    """Sends `head`, and then a byte at a time for as long as anyone listens."""

    def answer(exchange):
        exchange.wfile.write(head)
        while not exchange.stopping.wait(0.02):
            exchange.wfile.write(b" ")

    return answer


def raw(data):
    def answer(exchange):
        exchange.wfile.write(data)

    return answer


def status(code):
    return lambda exchange: exchange.reply(code, json.dumps({"error": exchange.body}).encode())


# Ways to fail that are the same for every endpoint, and what `stats` must say of each.
FAULTS = {
    "hangs": (hang, "did not answer in time"),
    "drips its headers": (drip(b"HTTP/1.1 200 OK\r\nX-Slow: "), "did not answer in time"),
    "drips its body": (drip(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"), "did not answer in time"),
    "redirects": (lambda exchange: exchange.reply(307, Location="/elsewhere"), "redirect"),
    "closes at once": (raw(b""), "broke off"),
    "closes early": (raw(b"HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{}"), "broke off"),
    "is not HTTP": (raw(b"hello\r\n"), "broke off"),
    "promises too much": (raw(b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n"), "too large"),
    "sends bad JSON": (lambda exchange: exchange.reply(200, b"<html>"), "not JSON"),
    "sends deep JSON": (lambda exchange: exchange.reply(200, b"[" * 200_000), "not JSON"),
    "sends other JSON": (lambda exchange: {"ok": True}, "does not hold one"),
    **{f"answers {code}": (status(code), f"HTTP {code}") for code in (400, 401, 413, 429, 500)},
}
