"""Real Chromium, driven through ChromeDriver on loopback."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess

import pytest

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER, ESCAPE, RIGHT, DOWN = "\ue007", "\ue00c", "\ue014", "\ue015"
FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--force-prefers-reduced-motion",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]  # fmt: skip


class Browser:
    def __init__(self, folder, width=1440, height=900):
        chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
        if not chromium or not shutil.which("chromedriver"):
            pytest.skip("Chromium and ChromeDriver are not on the PATH")
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        flags = [*FLAGS, f"--user-data-dir={folder}", *["--no-sandbox"] * as_root]
        self._driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        self._session = ""
        try:
            lines = (re.search(r"successfully on port (\d+)", line) for line in self._driver.stdout)
            self._port = int(next(filter(None, lines))[1])
            wanted = {
                "goog:chromeOptions": {"binary": chromium, "args": flags},
                "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"},
            }
            self._session = "/" + self._send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
            self.resize(width, height)
        except BaseException:
            self.close()
            raise

    def _send(self, path, body=None, method="POST"):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)
        try:
            connection.request(method, f"/session{self._session}{path}", None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value["message"]
        return value

    def close(self):
        try:
            if self._session:
                self._send("", method="DELETE")
        finally:
            self._driver.terminate()
            self._driver.wait()
            self._driver.stdout.close()

    def _devtools(self, command, **parameters):
        return self._send("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def resize(self, width, height, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self._devtools("Emulation.setDeviceMetricsOverride", **size)

    def prefer(self, scheme):
        self._devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, page, fragment=""):
        self._send("/url", {"url": "about:blank"})
        self.requests()
        self._send("/url", {"url": page.as_uri() + fragment})

    def back(self):
        self._send("/back", {})

    def run(self, script, *arguments):
        """The result of a function's body, once the page has drawn what it was asked to."""
        self._send("/execute/async", {"script": "requestAnimationFrame(() => setTimeout(arguments[0]))", "args": []})
        return self._send("/execute/sync", {"script": script, "args": arguments})

    def texts(self, selector):
        """Of the visible elements."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.run(f"return {found}.filter((it) => it.checkVisibility()).map((it) => it.textContent)", selector)

    def click(self, selector):
        element = self._send("/element", {"using": "css selector", "value": selector})[ELEMENT]
        self._send(f"/element/{element}/click", {})

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def point(self, x, y, *, click=False, drag_to=None):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        if click or drag_to:
            dragging = [{**steps[0], "x": drag_to[0], "y": drag_to[1]}] if drag_to else []
            steps += [{"type": "pointerDown", "button": 0}, *dragging, {"type": "pointerUp", "button": 0}]
        self._send("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def screenshot(self):
        self.run("")
        return base64.b64decode(self._send("/screenshot", method="GET"))

    def complaints(self):
        """The console's errors and warnings since the last call, refusals of the content policy among them."""
        return [entry["message"] for entry in self._send("/se/log", {"type": "browser"})]

    def requests(self):
        """The addresses asked for since the last call."""
        events = (json.loads(entry["message"])["message"] for entry in self._send("/se/log", {"type": "performance"}))
        return [it["params"]["request"]["url"] for it in events if it["method"] == "Network.requestWillBeSent"]
