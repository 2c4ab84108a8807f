"""Turns text into vectors, with a small ONNX model that runs here."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from probata.review.llm import limits

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, name: str, *, offline: bool) -> None:
        """`name` is a folder, or a repository on the Hub, with `tokenizer.json` and `onnx/model.onnx`."""

        def file(path: str) -> str:
            if os.path.isdir(name):
                return str(Path(name, path))
            return hf_hub_download(name, path, local_files_only=offline)

        tokenizer = Tokenizer.from_file(file("tokenizer.json"))
        tokenizer.truncation, tokenizer.padding = Truncation(max_length=limits.EMBEDDED_TOKENS), None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        # A sum over several threads rounds differently from one machine to the next.
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(file("onnx/model.onnx"), options, ["CPUExecutionProvider"])
        self._vectors: dict[str, Vectors] = {}

    def similarities(self, texts: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        """The cosine of each of `texts` with each of `others`."""
        if not (texts and others):
            return [[] for _ in texts]
        left, right = (np.stack([self._vector(text) for text in side]) for side in (texts, others))
        rows: list[list[float]] = np.round((left @ right.T).astype(float), 3).tolist()
        return rows

    def _vector(self, text: str) -> Vectors:
        if text not in self._vectors:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            known = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            inputs = {wanted.name: known[wanted.name] for wanted in self._model.get_inputs()}
            mean = self._model.run(None, inputs)[0][0].mean(axis=0)
            self._vectors[text] = mean / np.linalg.norm(mean)
        return self._vectors[text]
