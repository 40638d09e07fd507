"""Prints the table of docs/settings.md from the settings' one declaration."""

from __future__ import annotations

from ..config import Settings


def shown(default: object) -> str:
    if isinstance(default, bool):
        return "`on`" if default else "`off`"
    return "unset" if default in (None, "") else f"`{default}`"


def table() -> str:
    rows = [
        f"| `{key}` | {shown(declared['default'])} | {declared['kind'].expected} | {declared['help']} |"
        for key, declared in Settings.declared().items()
    ]
    return "\n".join(["| Key | Default | Takes | Effect |", "|---|---|---|---|", *rows])


if __name__ == "__main__":
    print(table())
