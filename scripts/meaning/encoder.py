"""Frequent words of a language, each embedded alone by a sentence encoder."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
_LATIN = ("de", "en", "es", "fr", "id", "it", "nl", "pl", "pt", "tr")
_MANY_FORMS = ("ar", "de", "en", "pl", "ru", "tr")
_BATCH = 256


@dataclass(frozen=True)
class Embedded:
    words: list[str]  # The most frequent first.
    vectors: Matrix  # Of unit length, with the language's mean taken out.


def embed(model: str, language: str, cache_folder: Path) -> Embedded:
    path = cache_folder / f"{model}.{language}.npz"
    if not path.exists():
        words = _frequent_words(language)
        cache_folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=np.array(words), v=_encode(model, words))
    with np.load(path) as saved:
        vectors = saved["v"].astype(np.float32)
        return Embedded(saved["words"].tolist(), unit(vectors - vectors.mean(axis=0)))


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def largest(scores: Matrix, count: int) -> NDArray[np.intp]:
    """The columns of each row's `count` best scores, in no order."""
    import torch

    columns: NDArray[np.intp] = torch.from_numpy(scores).topk(count, sorted=False).indices.numpy()
    return columns


def _frequent_words(language: str) -> list[str]:
    import wordfreq
    from pythainlp.corpus import tnc

    if language == "th":
        ranked = (word for word, _ in sorted(tnc.word_freqs(), key=lambda entry: (-entry[1], entry[0])))
    else:
        ranked = wordfreq.iter_wordlist(language)
    words = (word for word in ranked if all(unicodedata.category(letter)[0] in "LM" for letter in word))
    if language not in _LATIN:
        words = (word for word in words if not any(letter.isascii() for letter in word))
    return list(islice(words, 60_000 if language in _MANY_FORMS else 40_000))


def _encode(model: str, words: list[str]) -> NDArray[np.float16]:
    """Words of one length in tokens go together, so no batch is padded."""
    import torch

    encoder = _load(model)
    network = encoder[0].auto_model
    tokens = encoder.tokenizer(words)["input_ids"]
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    vectors = np.zeros((len(words), network.config.hidden_size), np.float16)
    with torch.inference_mode():
        for rows in by_length.values():
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                states = network(input_ids=torch.tensor([tokens[row] for row in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors


@cache
def _load(model: str) -> Any:
    import torch
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(f"sentence-transformers/{model}", device="cpu").to(torch.bfloat16)
