"""A sentence encoder in this process. It is downloaded and loaded on a thread of its own, never in a recall."""

from __future__ import annotations

import atexit
import contextlib
import importlib.util
import json
import os
import shlex
import sys
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..lang import analyse_fact
from .backdrop import BACKDROP
from .encoders import Encoder, Vectors, unit_vectors
from .failures import ModelFailure, Unusable

PACKAGES = ("onnxruntime", "tokenizers", "huggingface_hub")
NETWORKS = ("onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
TOKENS = 256
ENGLISH_VOCABULARIES = (30_522, 30_527)  # The sizes of BERT's and MPNet's, which most English encoders have.
THREADS = 4
EXIT_WAIT = 3.0


class LocalEncoder(Encoder):
    def __init__(self, model: str, dimensions: int | None, label: str) -> None:
        super().__init__("local:/", model, dimensions, label)
        self._network: _Network | None = None
        self._loading: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def status(self) -> str:
        if self._network or self.health.is_paused:
            return self.health.status
        return "paused while the model is downloaded and loaded"

    def is_ready(self, wait: float = 0) -> bool:
        if not self._network and not self.health.is_paused:
            self._start_loading().join(wait)
        return self._network is not None and not self.health.is_paused

    def may_read(self, text: str) -> bool:
        """Nothing leaves the process, so secrets may be read. Text that the model cannot read only adds noise."""
        return not (self._network and self._network.is_english_only) or analyse_fact(text).language == "en"

    def _encode(self, texts: list[str], seconds: float) -> Vectors:
        assert self._network is not None
        try:
            return np.stack([self._network.encode(text)[: self.dimensions] for text in texts])
        except Exception as error:  # The runtime's own errors have no common base.
            raise ModelFailure(f"the model could not be run ({type(error).__name__})") from None

    def _start_loading(self) -> threading.Thread:
        with self._lock:
            if self._loading is None or not (self._loading.is_alive() or self._network):
                self._loading = threading.Thread(target=self._load, name="holographic-model", daemon=True)
                self._loading.start()
                # Python aborts if it exits while a thread is inside the runtime.
                atexit.register(self._loading.join, EXIT_WAIT)
            return self._loading

    def _load(self) -> None:
        try:
            network = _Network(_folder_of(self.model))
            self.backdrop = unit_vectors([network.encode(text)[: self.dimensions] for text in BACKDROP], len(BACKDROP))
            self._network = network
            self.health.succeeded()
        except ModelFailure as failure:
            self.health.failed(failure)
        except Exception as error:
            self.health.failed(ModelFailure(f"the model could not be loaded ({type(error).__name__})"))


@lru_cache(maxsize=4)
def local_encoder(model: str, dimensions: int | None, label: str) -> Encoder:
    """One for the process, however many stores use it."""
    if not all(map(importlib.util.find_spec, PACKAGES)):
        command = shlex.join([sys.executable, "-m", "pip", "install", *PACKAGES])
        raise Unusable(f"the extra `local` is not installed; run: {command}")
    return LocalEncoder(model, dimensions, label)


class _Network:
    def __init__(self, folder: Path) -> None:
        os.putenv("ORT_DISABLE_TELEMETRY", "1")  # The runtime reports to its maker unless told not to.
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = max(1, min(THREADS, (os.cpu_count() or 1) // 2))
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(str(_network_in(folder)), options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        outputs = [given.name for given in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        described = json.loads((folder / TOKENIZER).read_bytes())
        self._tokenizer = _tokenizer(described)
        self.is_english_only = len(described["model"]["vocab"]) in ENGLISH_VOCABULARIES
        pooling = json.loads((folder / POOLING).read_bytes()) if (folder / POOLING).exists() else {}
        self._takes_first_token = bool(pooling.get("pooling_mode_cls_token"))

    def encode(self, text: str) -> Vectors:
        """One text at a time: on a CPU, padding costs about what a batch saves."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run([self._output], {name: inputs[name] for name in self._inputs})[0][0]
        vector: Vectors = output if output.ndim == 1 else output[0] if self._takes_first_token else output.mean(axis=0)
        return vector


def _tokenizer(described: dict[str, object]) -> Any:
    """Version 1 of the library has other methods than version 0, so the options go in through the file's format."""
    import tokenizers

    truncation = {"direction": "Right", "max_length": TOKENS, "strategy": "LongestFirst", "stride": 0}
    tokenizer = tokenizers.Tokenizer.from_str(json.dumps(described | {"padding": None, "truncation": truncation}))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _network_in(folder: Path) -> Path | None:
    """The ONNX file of a folder that holds all that is needed."""
    found = next((folder / name for name in NETWORKS if (folder / name).is_file()), None)
    return found if (folder / TOKENIZER).is_file() else None


def _folder_of(model: str) -> Path:
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    if not (folder.is_absolute() or model.startswith(("~", ".")) or _network_in(folder)):
        try:
            folder = _download(model)
        except Exception as error:
            raise ModelFailure(f"the model's ONNX files could not be downloaded ({type(error).__name__})") from None
    if not _network_in(folder):
        raise ModelFailure(f"embedding_model must hold {TOKENIZER}, and {' or '.join(NETWORKS)}")
    return folder


def _download(name: str) -> Path:
    """The model's folder in the hub's cache. The hub is asked only if the model is not there yet."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    cached = try_to_load_from_cache(name, TOKENIZER)
    if isinstance(cached, str) and _network_in(Path(cached).parent):
        return Path(cached).parent
    disable_progress_bars()  # They would be drawn over Hermes' own screen.
    folder = Path(hf_hub_download(name, TOKENIZER)).parent
    with contextlib.suppress(EntryNotFoundError):
        hf_hub_download(name, POOLING, revision=folder.name)
    try:
        hf_hub_download(name, NETWORKS[0], revision=folder.name)
    except EntryNotFoundError:
        hf_hub_download(name, NETWORKS[1], revision=folder.name)
    return folder
