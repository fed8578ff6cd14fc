"""Turns SmolLM2's safetensors into the file that llama.cpp reads: to_gguf.py FOLDER OUT."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float32]


def tensors(file: Path) -> Iterator[tuple[str, Weights]]:
    data = file.read_bytes()
    body = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:body]).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16", name
            start, end = entry["data_offsets"]
            halves = np.frombuffer(data[body + start : body + end], dtype="<u2")
            # A bfloat16 is the upper half of a float32.
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleaved(weights: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring pairs of a head, where the source rotates its two halves."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return np.stack([halves[:, 0], halves[:, 1]], axis=2).reshape(weights.shape)


def describe(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])


def add_vocabulary(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(numbers, key=numbers.get)
    kinds = [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types(kinds)
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_add_bos_token(False)
    settings = json.loads((folder / "tokenizer_config.json").read_bytes())
    out.add_chat_template(settings["chat_template"])


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    out = gguf.GGUFWriter(target, "llama")
    describe(out, config)
    add_vocabulary(out, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in tensors(folder / "model.safetensors"):
        part = name.split(".")[-2]
        if part in heads:
            weights = interleaved(weights, heads[part])
        stored = weights.astype(np.float16) if weights.ndim == 2 else weights
        out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
