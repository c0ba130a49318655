"""The teacher of the word vectors: all-MiniLM-L6-v2, in eight-bit arithmetic."""

from hashlib import sha256
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
CHUNK = 10_000  # texts that are kept in one file, so that a stopped run resumes
BATCH = 24


class SentenceModel:
    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self.tokenizer.enable_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        weights = hf_hub_download(MODEL, "onnx/model_quantized.onnx")
        self.session = onnxruntime.InferenceSession(weights, options)
        cache.mkdir(parents=True, exist_ok=True)

    def __call__(self, texts: list[str]) -> np.ndarray:
        """Return a unit vector for each text."""
        chunks = (texts[start : start + CHUNK] for start in range(0, len(texts), CHUNK))
        return np.vstack([self._cached(chunk) for chunk in chunks]).astype(np.float32)

    def _cached(self, texts: list[str]) -> np.ndarray:
        file = self.cache / f"{sha256(repr(texts).encode()).hexdigest()[:16]}.npy"
        if not file.exists():
            # Texts of one length need no padding.
            order = np.argsort([len(self.tokenizer.encode(text)) for text in texts], kind="stable")
            batches = np.array_split(order, -(-len(texts) // BATCH))
            vectors = np.vstack([self._embed([texts[i] for i in batch]) for batch in batches])
            np.save(file, vectors[np.argsort(order)].astype(np.float16))
        return np.load(file)

    def _embed(self, texts: list[str]) -> np.ndarray:
        encoded = self.tokenizer.encode_batch(texts)
        ids = np.array([each.ids for each in encoded])
        mask = np.array([each.attention_mask for each in encoded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        sums = (self.session.run(None, inputs)[0] * mask[..., None]).sum(1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)
