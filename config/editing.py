"""Changing a few values in config.yaml, and leaving its comments and everything else as they are."""

from __future__ import annotations

import copy
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from ..model.errors import InvalidArgument, Unavailable
from .kinds import Choice, Switch
from .profile import FILE_NAME, SECTION, parse, read_text
from .settings import Settings

KeyPath = tuple[str, ...]


def wizard_field(key: str, declaration: Mapping[str, Any]) -> dict[str, Any]:
    """A setting as `hermes memory setup` asks for it."""
    kind, default = declaration["kind"], declaration["default"]
    field = {"key": key, "description": declaration["help"].replace("`", ""), "default": str(default)}
    if isinstance(kind, Switch):
        return field | {"default": str(default).lower(), "choices": ["false", "true"]}
    return field | ({"choices": list(kind.options)} if isinstance(kind, Choice) else {})


def save_settings(home: Path, values: Mapping[str, object]) -> None:
    """Merge values from the setup wizard or the dashboard, which sends strings and only some keys."""
    declared, typed = Settings.declared(), {}
    for key, value in values.items():
        if key in declared and value not in (None, ""):
            try:
                typed[key] = declared[key]["kind"].read(value)
            except ValueError:
                raise InvalidArgument(f"{key} must be {declared[key]['kind'].expected}.") from None
    if "db_path" in typed:  # So that a profile that is cloned or moved keeps to its own file.
        path = Settings(db_path=typed["db_path"]).store_path(home)
        if path.is_relative_to(home):
            typed["db_path"] = f"$HERMES_HOME/{path.relative_to(home).as_posix()}"
    set_values(home, {("plugins", SECTION, key): value for key, value in typed.items()})


def set_values(home: Path, values: Mapping[KeyPath, object]) -> bool:
    """Whether the file changed. If it cannot be edited safely, it is left alone and the error says what to set."""
    path = Path(os.path.realpath(home / FILE_NAME))
    before = text = read_text(path)
    for keys, value in values.items():
        config = parse(text)
        if (wanted := _with_value(config, keys, value)) == config:
            continue
        text = _edited(text, keys, value)
        if not _reads_as(text, wanted):
            raise Unavailable(
                f"{FILE_NAME} is laid out in a way that cannot be edited safely. Set {'.'.join(keys)} by hand"
            )
    if text != before:
        _replace(path, text)
    return text != before


def _reads_as(text: str, wanted: Mapping[str, Any]) -> bool:
    try:
        return parse(text) == wanted
    except Unavailable:
        return False


def _with_value(config: object, keys: Sequence[str], value: object) -> Any:
    if not keys:
        return value
    level = copy.copy(config) if isinstance(config, dict) else {}
    return level | {keys[0]: _with_value(level.get(keys[0]), keys[1:], value)}


def _edited(text: str, keys: KeyPath, value: object) -> str:
    """Splice the value in at the place where the parser found its key, or its nearest parent."""
    newline = "\r\n" if "\r\n" in text else "\n"
    node, key_node = yaml.compose(text, yaml.SafeLoader), None
    while keys and isinstance(node, yaml.MappingNode):
        pair = next((pair for pair in reversed(node.value) if pair[0].value == keys[0]), None)
        if pair is None:
            break
        (key_node, node), keys = pair, keys[1:]

    if node is None or (key_node is None and not (isinstance(node, yaml.MappingNode) and node.flow_style)):
        ending = "" if not text or text.endswith("\n") else newline
        return (
            text + ending + _block(keys, value, node.start_mark.column if node and node.value else 0, newline) + newline
        )
    start, end = node.start_mark.index, node.end_mark.index
    if keys and isinstance(node, yaml.MappingNode):
        if node.flow_style:
            entry = json.dumps(_with_value({}, keys, value), ensure_ascii=False)[1:-1] + (", " if node.value else "")
            return text[: start + 1] + entry + text[start + 1 :]
        # Hermes' skills look for the provider on the line after `memory:`, so a new key goes first.
        first = node.value[0][0].start_mark
        line = first.index - first.column
        return text[:line] + _block(keys, value, first.column, newline) + newline + text[line:]
    if keys and key_node and start == end:  # A heading with nothing under it.
        line_end = len(text[:end] + text[end:].split("\n", 1)[0].rstrip("\r"))
        return (
            text[:line_end] + newline + _block(keys, value, key_node.start_mark.column + 2, newline) + text[line_end:]
        )
    return text[:start] + " " * (start == end) + _inline(_with_value({}, keys, value)) + text[end:]


def _block(keys: KeyPath, value: object, indent: int, newline: str) -> str:
    return newline.join(f"{' ' * (indent + 2 * depth)}{key}:" for depth, key in enumerate(keys)) + f" {_inline(value)}"


def _inline(value: object) -> str:
    return yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=10**6).strip()[1:-1]


def _replace(path: Path, text: str) -> None:
    """All at once, so that a running Hermes never reads half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(text.encode())
        draft.chmod(path.stat().st_mode if path.exists() else 0o600)
        draft.replace(path)
