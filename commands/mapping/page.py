"""One HTML file that holds a map's data, style and code, and may load nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from .document import Json
from .groups import gather

FOLDER = Path(__file__).parent
SCRIPTS = ("data.js", "layout.js", "graph.js", "views.js", "app.js", "input.js")  # Each uses those before it.


def render(document: Json, command: str) -> str:
    """`command` is how to run ours on this store, with `{}` in place of the arguments."""
    facts = document["FACTS"]
    groups = gather(
        {fact["id"]: fact["text"] for fact in facts},
        {name["id"]: name["name"] for name in document["ENT"]},
        {fact["id"]: fact["ents"] for fact in facts},
    )
    data = json.dumps({**document, "GROUPS": list(map(vars, groups)), "COMMAND": command}, separators=(",", ":"))
    style, script = _source("page.css"), "\n".join(map(_source, SCRIPTS))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    # Without a "<", no stored text can end the element that holds it.
    return Template(_source("page.html")).substitute(
        policy=policy, style=style, script=script, data=data.replace("<", "\\u003c")
    )


def _source(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
