"""Every setting under `plugins.hermes-memory-store`, declared once."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from ..model.errors import Unavailable
from .kinds import Choice, Kind, Number, OutOfRange, Switch, Text

T = TypeVar("T")

SWITCH, TEXT, SHARE = Switch(), Text(), Number(0, 1)
# Guessing at one of these could show one person's facts to another, or write where nobody looks.
VITAL = ("db_path", "scope", "cron_writes")
# A default in place of one of these would send facts somewhere that the user never chose.
ADDRESSING = {
    "embeddings": ("embedding_url", "embedding_model", "embedding_key_env"),
    "rerank": ("rerank_url", "rerank_model", "rerank_key_env"),
}
# Out of range, these take the nearest value. For others that could silence recall: 30 is no threshold of 1.
CLAMPED = ("default_trust", "embedding_", "rerank_")
RETIRED = ("rerank_mode", "rerank_margin")


def setting(default: T, kind: Kind, help: str) -> T:
    return field(default=default, metadata={"kind": kind, "help": help})


@dataclass(frozen=True)
class Settings:
    db_path: str = setting("$HERMES_HOME/memory_store.db", TEXT, "The SQLite file; `$HERMES_HOME` and `~` expand")
    scope: str = setting(
        "profile", Choice("profile", "user", "chat", "thread"), "One memory for the profile, or one for each of these"
    )
    cron_writes: bool = setting(True, SWITCH, "Let scheduled jobs write")
    auto_extract: bool = setting(False, SWITCH, "Store lasting facts from the user's messages after each turn")
    mirror_memory_writes: bool = setting(False, SWITCH, "Follow the writes of Hermes' built-in `memory` tool")
    absolute_dates: bool = setting(True, SWITCH, 'Write the date after words such as "tomorrow" in a new fact')

    default_trust: float = setting(0.5, SHARE, "Trust of a new fact")
    min_trust_threshold: float = setting(0.3, SHARE, "Facts with less trust are left out of recall and search")
    temporal_decay_half_life: int = setting(
        0, Number(0, 36_500, whole=True), "Days in which a fact's score halves; 0 for never"
    )
    hrr_dim: int = setting(1024, Number(16, 16_384, whole=True), "Size of the holographic vectors")
    hrr_weight: float = setting(0.3, SHARE, "Weight of holographic similarity in the ranking")
    graph_expansion: bool = setting(False, SWITCH, "Fill spare search results with facts about connected names")

    prefetch_min_coverage: float = setting(0.3, SHARE, "Strictness of recall: higher recalls less")
    prefetch_repeat_turns: int = setting(
        6, Number(0, 999_999, whole=True), "Turns before a recalled fact may be recalled again"
    )
    prefetch_max_tokens: int = setting(0, Number(0, 100_000, whole=True), "Token budget of a recall; 0 for none")
    prefetch_presence_gate: bool = setting(False, SWITCH, "Withhold a fact for as long as the transcript shows it")
    prefetch_clause_coverage: bool = setting(
        False, SWITCH, "Accepted for compatibility: each question of a message is always judged on its own"
    )
    recall_source: str = setting("off", Choice("off", "short"), "Say when, where and by whom each fact was recorded")
    recall_history: bool = setting(True, SWITCH, "Mark facts changed or corrected in the last 90 days")
    recall_indicator: bool = setting(True, SWITCH, "Show the number of recalled facts in Hermes' status line")
    experience: bool = setting(False, SWITCH, "Keep a journal of recalls, and offer the `fact_experience` tool")
    experience_trace: bool = setting(False, SWITCH, "Record each stage of a recall in the journal")

    embeddings: str = setting("off", Choice("off", "on", "local"), "Use embeddings: from an endpoint, or in process")
    embedding_url: str = setting("https://api.openai.com/v1", TEXT, "The embeddings endpoint")
    embedding_model: str = setting(
        "text-embedding-3-small", TEXT, "The model; with `local`, a hub name or folder (`Xenova/all-MiniLM-L6-v2`)"
    )
    embedding_key_env: str = setting("OPENAI_API_KEY", TEXT, "Name of the variable that holds the endpoint's key")
    embedding_space: str = setting("", TEXT, "Any label; changing it remakes all vectors")
    embedding_dimensions: int | None = setting(None, Number(1, 65_536, whole=True), "Vector size to ask for")
    embedding_timeout: float = setting(3.0, Number(0.5, 6), "Seconds allowed for embedding a message")
    embedding_min_score: float | None = setting(None, Number(-1, 1), "Least cosine for a fact found by meaning alone")
    embedding_prefetch_facts: int = setting(
        1, Number(0, 3, whole=True), "Most facts in a recall that words alone would not have admitted"
    )
    embedding_weight: float = setting(0.3, Number(0, 0.8), "Weight of embeddings in the order of results")
    embedding_catch_up_seconds: float = setting(8.0, Number(2, 60), "Seconds for embedding facts after a turn")

    rerank: bool = setting(False, SWITCH, "Reorder results with a reranking endpoint")
    rerank_url: str = setting("http://127.0.0.1:8080/v1/rerank", TEXT, "The reranking endpoint")
    rerank_model: str = setting("local-reranker", TEXT, "The reranking model")
    rerank_key_env: str = setting("", TEXT, "Name of the variable that holds the reranker's key")
    rerank_top_k: int = setting(40, Number(1, 1000, whole=True), "Most facts sent to the reranker")
    rerank_weight: float = setting(0.0, SHARE, "0 lets the reranker alone decide; above 0, its share of the score")
    rerank_window: float = setting(0.05, SHARE, "Recall drops facts this far below the best; 0 for none")
    rerank_timeout: float = setting(3.0, Number(0.5, 10), "Seconds allowed for reranking")
    rerank_scale: str = setting("logit", Choice("logit", "unit"), "Whether the reranker's scores are logits or 0..1")

    given: frozenset[str] = frozenset()  # Keys that the user set to a usable value.
    rejected: frozenset[str] = frozenset()  # Keys whose value could not be read.
    warnings: tuple[str, ...] = ()  # They name keys, never values: a value may be a pasted secret.

    @classmethod
    def declared(cls) -> dict[str, Mapping[str, Any]]:
        """Each key's `default`, `kind` and `help`."""
        return {key.name: {"default": key.default, **key.metadata} for key in fields(cls) if key.metadata}

    @classmethod
    def read(cls, section: Mapping[str, object]) -> Settings:
        """Settings from a config section. Raises `Unavailable` where a default would be unsafe."""
        values: dict[str, Any] = {}
        rejected = set()
        warnings = [f"{key} is retired and has no effect" for key in RETIRED if key in section]
        for key, declaration in cls.declared().items():
            if _is_unset(key, section):
                continue
            kind: Kind = declaration["kind"]
            try:
                values[key] = kind.read("" if section[key] is None else section[key])
            except ValueError as error:
                if key in VITAL:
                    raise Unavailable(f"the setting {key} must be {kind.expected}") from None
                if isinstance(error, OutOfRange) and key.startswith(CLAMPED):
                    values[key] = error.nearest
                    warnings.append(f"{key} must be {kind.expected}; the nearest such value is used")
                else:
                    rejected.add(key)
                    warnings.append(f"{key} must be {kind.expected}; the value is ignored")
        return cls(**values, given=frozenset(values), rejected=frozenset(rejected), warnings=tuple(warnings))

    def store_path(self, home: Path) -> Path:
        """Where `db_path` points. A relative path starts at the home, since a gateway's directory is arbitrary."""
        text = self.db_path.replace("${HERMES_HOME}", str(home)).replace("$HERMES_HOME", str(home))
        return home / os.path.expanduser(text)  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def _is_unset(key: str, section: Mapping[str, object]) -> bool:
    """A blank value means the default, except for an address, where it must not mean a public service."""
    if key not in section:
        return True
    blank = section[key] is None or (isinstance(section[key], str) and not str(section[key]).strip())
    return blank and not any(key in keys for keys in ADDRESSING.values())
