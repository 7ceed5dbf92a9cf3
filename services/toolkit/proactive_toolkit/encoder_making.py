"""An encoder's folder, made from a model on Hugging Face's hub or from safetensors on disk.

| The folder holds | Which is |
| --- | --- |
| `tokenizer.json` | Used for the first 128 tokens of a text. No prefix such as "query:" is added. |
| `model.onnx` or `model_quantized.onnx` | The model, also under `onnx/` |
| Or `model.safetensors` and `config.json` | A BERT model, which `proactive encoder` converts |
| `1_Pooling/config.json`, optional | Mean, CLS, max or last token. Without it, the mean |
| `need.onnx`, `accept.onnx`, optional | Classifiers fitted on it, used in place of ours |

The model takes any of `input_ids`, `attention_mask`, `token_type_ids` and `position_ids`. Its
output `sentence_embedding`, or else its first, has a vector for the text or for each token, of up
to 4,096 numbers. Our thresholds suit encoders that put unrelated texts near 0. The senses' reasoner
and routines always run on the default, to which their weights are fitted.

The default is `Xenova/all-MiniLM-L6-v2`. With no network, put its `tokenizer.json` and
`onnx/model_quantized.onnx` in a folder, and name that in `encoder.folder`.

An encoder is known by its vectors for four fixed sentences, so a moved folder or another precision
is the same encoder, and a light fine-tune may pass for its base. After a change:

| Made with another encoder | What happens |
| --- | --- |
| A classifier that is named, or ours | It is refused, with the fix |
| Your personal classifier | It is passed over until you go back or train again |
| Memory's vectors | They are made again, and words are searchable meanwhile |
| The vectors of past offers' titles | They are set aside. Likes and mutes by kind stay. |
"""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from filelock import FileLock
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from proactive_runtime.errors import ProactiveError
from proactive_runtime.files import patiently
from proactive_runtime.home import cache_folder
from proactive_schemas.base import derive_id
from proactive_toolkit.bert_graph import BertGraph, ints
from proactive_toolkit.encoder import Encoder
from proactive_toolkit.encoder_files import MADE_MARK, MODEL_NAMES, files_in
from proactive_toolkit.pooling import POOLING_FILE

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISIONS = {MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"}
"""Our multilingual classifiers are fitted on this one."""
_TRANSLATIONS = {
    "The children are playing in the garden.": "Los niños están jugando en el jardín.",
    "The shop opens at nine in the morning.": "Магазин открывается в девять утра.",
    "It will rain heavily tomorrow.": "明天会下大雨。",
}
_WEIGHTS, _TOKENIZER = "model.safetensors", "tokenizer.json"
_EXPORT = "Export it to ONNX, and name the folder that holds model.onnx and tokenizer.json."


def encoder_folder(model: str) -> Path:
    """A folder that holds ONNX serves as it is. Anything else is made in the cache, once."""
    local = Path(model).expanduser().resolve()
    if files_in(local):
        return local
    if (local / _WEIGHTS).is_file():
        name = f"{local.name}-{derive_id(local, (local / _WEIGHTS).stat().st_mtime)[:8]}"
    elif not local.exists() and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        name = model.replace("/", "--")
    else:
        raise ProactiveError(
            f"{model} is neither a name on Hugging Face, such as {MULTILINGUAL}, nor a folder "
            f"with {_TOKENIZER} and model.onnx or {_WEIGHTS}."
        )
    try:
        root = cache_folder("encoder")
        with FileLock(root / "make.lock"), tempfile.TemporaryDirectory(dir=root) as scratch:
            if not (root / name).is_dir():
                draft = Path(scratch, "draft")
                _make(local if local.exists() else _download(model), draft, model)
                patiently(lambda: draft.rename(root / name))
    except OSError as error:
        raise ProactiveError(f"Cannot make an encoder from {model}: {error}.") from None
    return root / name


def is_multilingual(encoder: Encoder) -> bool:
    """Whether it pairs each of a few translations with its English sentence, by a clear margin."""
    cosines = encoder.embed([*_TRANSLATIONS.values()]) @ encoder.embed([*_TRANSLATIONS]).T
    others = np.where(np.eye(len(cosines)), -1, cosines).max(axis=1)
    return bool(np.all(cosines.diagonal() - others > (1 - others) / 4))


def _download(repository: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download

    def fetch(*names: str) -> Path:
        revision = _REVISIONS.get(repository)
        return Path(
            snapshot_download(repository, revision=revision, allow_patterns=[*names], token=False)
        )

    print(f"Fetching the text encoder {repository}, once.", file=sys.stderr)
    try:
        folder = fetch(_TOKENIZER, "config.json", "modules.json", POOLING_FILE)
        if not _obstacle(folder) and (fetch(_WEIGHTS) / _WEIGHTS).is_file():
            return folder
        for name in MODEL_NAMES:
            if files_in(fetch(name, f"{name}_data")):
                break
    except Exception as error:  # the hub's and its HTTP client's errors share no base class
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ProactiveError(
            f"Cannot download {repository}: {cause}\nCheck the name and the connection, or name "
            "a folder that holds its files."
        ) from None
    return folder


def _make(source: Path, draft: Path, model: str) -> None:
    if files := files_in(source):
        copied = [*files.model.parent.glob(f"{files.model.name}*")]
    elif obstacle := _obstacle(source):
        raise ProactiveError(f"Cannot convert {model}: {obstacle}. {_EXPORT}")
    else:
        copied = []
    copied += [path for path in (source / POOLING_FILE,) if path.is_file()]
    for path in (source / _TOKENIZER, *copied):
        target = draft / path.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    (draft / MADE_MARK).write_text(f"{model}\n", encoding="utf-8")
    try:
        if not files:
            _convert(source, draft / "model.onnx")
    except Exception as error:  # safetensors' errors share no base class with a missing weight's
        raise ProactiveError(f"Cannot convert {model}: {error!r}. {_EXPORT}") from None


def _obstacle(source: Path) -> str:
    """Why our graph would not compute what the model does, if it would not."""
    try:
        config = json.loads((source / "config.json").read_bytes())
        listed = source / "modules.json"
        modules = json.loads(listed.read_bytes()) if listed.is_file() else []
        steps = {module["type"].rpartition(".")[2] for module in modules}
        for key, wanted in (
            ("model_type", "bert"),
            ("hidden_act", "gelu"),
            ("position_embedding_type", "absolute"),
        ):
            if config.get(key, wanted) != wanted:
                return f"its {key} is {config[key]!r}, and only {wanted!r} is converted"
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return "its config.json or modules.json is missing or unreadable"
    others = steps - {"Transformer", "Pooling", "Normalize"}
    return f"it has a {min(others)} module" if others else ""


def _convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    stored = load_file(source / _WEIGHTS)
    weights = {name: value.astype(np.float32, copy=False) for name, value in stored.items()}
    graph = BertGraph(weights, config["num_attention_heads"], config.get("layer_norm_eps", 1e-12))
    names = ("input_ids", "token_type_ids")
    x = graph.embedded(*(graph.op("Squeeze", name, ints(0)) for name in names))
    for name in graph.layers():
        x = graph.layer(x, x, name)
    tokens = graph.op("Unsqueeze", x, ints(0))
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in names]
    shape: list[int | str] = [1, "n", config["hidden_size"]]
    graph.save(inputs, helper.make_tensor_value_info(tokens, TensorProto.FLOAT, shape), target)
