"""Real SmolLM2 models for llama.cpp, converted from their publisher's weights and cached.

`python -m tests.harness.llama 1.7B` prints the path of a GGUF file, for looking at quality.
"""

import json
import sys
from pathlib import Path

from filelock import FileLock

from proactive_runtime.home import cache_folder


def smollm2(size="135M"):
    path = cache_folder("test-models") / f"SmolLM2-{size}-Instruct-Q8_0.gguf"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            from huggingface_hub import hf_hub_download

            names = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
            files = [Path(hf_hub_download(f"HuggingFaceTB/SmolLM2-{size}-Instruct", n)) for n in names]
            _convert(files[0].parent, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
    return path


def _convert(folder, target):
    import gguf
    import ml_dtypes  # noqa: F401 (teaches numpy bfloat16)
    from safetensors import safe_open

    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    q8 = gguf.GGMLQuantizationType.Q8_0
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        for name in weights.keys():  # noqa: SIM118 (not a dict)
            tensor = weights.get_tensor(name).astype("float32")
            if count := heads.get(name.split(".")[-2]):  # llama.cpp interleaves rotary pairs
                paired = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2)
                tensor = paired.reshape(tensor.shape)
            gguf_name = names.get_name(name, try_suffixes=(".weight",))
            if tensor.ndim == 2:
                writer.add_tensor(gguf_name, gguf.quantize(tensor, q8), raw_dtype=q8)
            else:
                writer.add_tensor(gguf_name, tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    print(smollm2(*sys.argv[1:]))
