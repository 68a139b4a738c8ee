"""The lower layers of a frozen transformer. No other module imports torch."""

import multiprocessing
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
import transformers

from ...errors import ModelError
from .pieces import Vectors, Window, batches, join, pool, windows

# Higher layers turn back to the task of pretraining, and tell less of meaning.
_DEPTH = 2 / 3
_LONGEST_WINDOW = 256
_PIECES_AT_ONCE = {"cpu": 512, "cuda": 16_384}


class Transformer:
    def __init__(self, name: str) -> None:
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        with _one_thread_in_a_worker():
            tokenizer, model = _load(name, _precision(self._device))
            self.fingerprint = _fingerprint(model)
        self._model = model.to(self._device).eval()
        self._tokenizer = tokenizer.backend_tokenizer
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._padding = tokenizer.pad_token_id or 0
        marked = self._tokenizer.encode("a")
        own = [i for i, is_special in enumerate(marked.special_tokens_mask) if not is_special]
        self._start, self._end = marked.ids[: own[0]], marked.ids[own[-1] + 1 :]
        # RoBERTa keeps two positions for itself.
        longest = min(_LONGEST_WINDOW, model.config.max_position_embeddings - 2)
        self._room = longest - len(self._start) - len(self._end)
        self._width = model.config.hidden_size

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """For each sentence, a row for each word."""
        texts = [join(words) for words in sentences]
        pieces = [self._tokenizer.encode(text, add_special_tokens=False) for text, _ in texts]
        ids = [encoding.ids for encoding in pieces]
        states = [np.zeros((len(own), self._width), np.float32) for own in ids]
        parts = [w for i, own in enumerate(ids) for w in windows(i, len(own), self._room)]
        with _one_thread_in_a_worker():
            for batch in batches(parts, _PIECES_AT_ONCE[self._device]):
                for window, rows in zip(batch, self._run(batch, ids), strict=True):
                    sentence, read, kept = window
                    states[sentence][kept.start : kept.stop] = rows[np.array(kept) - read.start]
        return [
            pool(rows, encoding.offsets, words)
            for rows, encoding, (_, words) in zip(states, pieces, texts, strict=True)
        ]

    def _run(self, batch: Sequence[Window], ids: Sequence[list[int]]) -> Any:
        rows = [[*self._start, *ids[i][r.start : r.stop], *self._end] for i, r, _ in batch]
        longest = max(map(len, rows))
        padded = [row + [self._padding] * (longest - len(row)) for row in rows]
        mask = [[1] * len(row) + [0] * (longest - len(row)) for row in rows]
        with torch.inference_mode():
            output = self._model(
                input_ids=torch.tensor(padded, device=self._device),
                attention_mask=torch.tensor(mask, device=self._device),
            )
        return output.last_hidden_state[:, len(self._start) :].float().cpu().numpy()


def _load(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    try:
        with _quiet():
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            config.num_hidden_layers = max(round(config.num_hidden_layers * _DEPTH), 1)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=dtype, use_safetensors=True, trust_remote_code=False
            )
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(
            f"cannot load the encoder {name!r} ({cause}); go online once to download it, or name "
            "a folder that has it as safetensors, with --encoder or the config's `context`"
        ) from None
    return tokenizer, model


def _precision(device: str) -> torch.dtype:
    """Where bfloat16 has to be emulated, it is slower."""
    if device == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


def _fingerprint(model: Any) -> int:
    """A checksum of the biases and scales: the same in any folder, and at either precision."""
    # A checkpoint may lack the pooler, which we do not use.
    kept = [p for name, p in model.named_parameters() if p.ndim == 1 and "pooler" not in name]
    sums = (zlib.crc32(p.detach().bfloat16().float().numpy().tobytes()) for p in kept)
    return sum(sums) % 2**32


@contextmanager
def _quiet() -> Iterator[None]:
    """It would list the weights of every layer that we leave out."""
    log: Any = transformers.logging
    verbosity = log.get_verbosity()
    log.set_verbosity_error()
    hook = log.set_tqdm_hook(lambda make, args, kwargs: make(*args, **{**kwargs, "disable": True}))
    try:
        yield
    finally:
        log.set_tqdm_hook(hook)
        log.set_verbosity(verbosity)


@contextmanager
def _one_thread_in_a_worker() -> Iterator[None]:
    """Workers share the cores already, and OpenMP's threads hang after a fork."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1 if multiprocessing.parent_process() else threads)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
