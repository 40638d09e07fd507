"""Real Hermes in a home of its own, talking to a scripted model on loopback and to nothing else."""

import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "venv", "build", "dist", "*.egg-info", "tests")

# Runs before Hermes: refuses and logs every destination but the model, and may hide the bundled providers.
LAUNCHER = """
import pathlib, sys

root, port, hide_bundled = pathlib.Path(sys.argv.pop(1)), int(sys.argv.pop(1)), sys.argv.pop(1) == "True"

def allow_only_the_model(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        target = args[:2] if event == "socket.getaddrinfo" else args[1]
        if target != ("127.0.0.1", port):
            with (root / "refused.log").open("a", encoding="utf-8") as log:
                print(event, target, file=log)
            raise OSError(f"refused by the test: {target}")

sys.addaudithook(allow_only_the_model)

if hide_bundled:
    import plugins.memory
    plugins.memory._MEMORY_PLUGINS_DIR = root / "empty"

from hermes_cli.main import main
main()
"""


class _ChatHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/v1/chat/completions":
            self.send_error(404)
            return
        request = json.loads(body)
        self.server.requests.append(request)
        message = {"role": "assistant", "content": "Done."}
        if self.server.tool_call and request["messages"][-1]["role"] == "user":
            function = {"name": "fact_store", "arguments": json.dumps(self.server.tool_call)}
            call = {"index": 0, "id": "call_1", "type": "function", "function": function}
            message = {"role": "assistant", "content": None, "tool_calls": [call]}
        streamed, reason = bool(request.get("stream")), "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "delta" if streamed else "message": message, "finish_reason": reason}
        text = json.dumps({"id": "scripted", "created": 0, "model": "scripted", "choices": [choice]})
        payload = (f"data: {text}\n\ndata: [DONE]\n\n" if streamed else text).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *arguments):
        pass


class Hermes:
    """Use in a `with` block. Skips the test where Hermes is not installed."""

    def __init__(self, root, *, hide_bundled=True):
        pytest.importorskip("hermes_cli")
        self.root, self.home, self.hide_bundled = root.resolve(), root.resolve() / "home", hide_bundled
        self.model = ThreadingHTTPServer(("127.0.0.1", 0), _ChatHandler)
        self.model.requests, self.model.tool_call = [], None
        for folder in ("home", "empty", "cwd"):
            (self.root / folder).mkdir(parents=True)
        url = f"http://127.0.0.1:{self.model.server_port}/v1"
        (self.home / "config.yaml").write_text(
            f"model: {{provider: custom, default: scripted, base_url: '{url}', "
            "api_key: unused, context_length: 128000}\n"
            "memory:\n  provider: holographic\n  nudge_interval: 0\n"
            "agent: {environment_probe: false}\nauxiliary: {title_generation: {enabled: false}}\n"
            "compression: {enabled: false}\ncurator: {enabled: false}\nmodel_catalog: {enabled: false}\n"
            "security: {allow_lazy_installs: false, tirith_enabled: false}\n"
        )
        # The update check and the model registry have no switch; a fresh cache silences them.
        checked = {"ts": time.time(), "behind": 0, "rev": None, "ver": importlib.metadata.version("hermes-agent")}
        (self.home / ".update_check").write_text(json.dumps(checked))
        (self.home / "models_dev_cache.json").write_text(json.dumps({"none": {"models": {}}}))

    def __enter__(self):
        threading.Thread(target=self.model.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.model.shutdown()
        self.model.server_close()

    def copy_plugin(self, name="holographic"):
        shutil.copytree(ROOT, self.home / "plugins" / name, ignore=NOT_COPIED)

    def run(self, *arguments, stdin=""):
        """`hermes ARGUMENTS`, as a completed process."""
        variables = {name: value for name in ("PATH", "SYSTEMROOT") if (value := os.getenv(name))}
        variables.update(HOME=str(self.root), USERPROFILE=str(self.root), HERMES_HOME=str(self.home))
        launcher = [
            sys.executable,
            "-I",
            "-c",
            LAUNCHER,
            self.root,
            str(self.model.server_port),
            str(self.hide_bundled),
        ]
        done = subprocess.run(
            [*launcher, *arguments],
            cwd=self.root / "cwd",
            env=variables,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=180,
        )
        refused = self.root / "refused.log"
        assert not refused.exists(), refused.read_text()
        return done

    def chat(self, prompt, tool_call=None):
        """One conversation, in which the model makes `tool_call` if given. Returns the requests that it received."""
        self.model.requests, self.model.tool_call = [], tool_call
        done = self.run("chat", "--quiet", "--toolsets", "memory", "-q", prompt)
        assert done.returncode == 0, done.stdout + done.stderr
        return self.model.requests
