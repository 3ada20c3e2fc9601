"""Downloads multilingual MiniLM, and writes it in the format that llama.cpp reads.

Its makers publish no such file. It is a BERT with XLM-RoBERTa's tokenizer.
"""

import argparse
import base64
import json
from pathlib import Path
from typing import Any

import gguf
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def read_json(name: str) -> Any:
    return json.loads(Path(hf_hub_download(MODEL, name)).read_bytes())


def add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    pieces, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    ids = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kinds = dict.fromkeys(ids, gguf.TokenType.CONTROL) | {"<unk>": gguf.TokenType.UNKNOWN}
    # llama.cpp's name for a unigram tokenizer.
    writer.add_tokenizer_model("t5")
    writer.add_token_list(pieces)
    writer.add_token_scores(scores)
    writer.add_token_types([kinds.get(piece, gguf.TokenType.NORMAL) for piece in pieces])
    normalizer = tokenizer["normalizer"]["precompiled_charsmap"]
    writer.add_precompiled_charsmap(base64.b64decode(normalizer))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(ids["<s>"])
    writer.add_eos_token_id(ids["</s>"])
    writer.add_pad_token_id(ids["<pad>"])
    writer.add_unk_token_id(ids["<unk>"])
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)


def add_weights(writer: gguf.GGUFWriter, layers: int, tokens: int) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, layers)
    for name, weights in load_file(hf_hub_download(MODEL, "model.safetensors")).items():
        if name.startswith("pooler.") or name.endswith("position_ids"):
            continue
        new_name = names.get_name(name, try_suffixes=(".weight", ".bias"))
        assert new_name, f"llama.cpp has no place for {name}"
        # The table of words has rows past the last token.
        writer.add_tensor(new_name, weights[:tokens])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="where to write it, such as minilm.gguf")
    writer = gguf.GGUFWriter(parser.parse_args().file, "bert")
    config, tokenizer = read_json("config.json"), read_json("tokenizer.json")
    add_shape(writer, config)
    add_tokenizer(writer, tokenizer)
    add_weights(writer, config["num_hidden_layers"], len(tokenizer["model"]["vocab"]))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
