"""A BERT encoder cut short. Its lower layers keep wording that the last one abstracts away."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from filelock import FileLock

from proactive_runtime.errors import ProactiveError
from proactive_runtime.files import patiently
from proactive_runtime.home import cache_folder
from proactive_schemas.base import derive_id
from proactive_toolkit.encoder_files import EncoderFiles
from proactive_toolkit.model_host import beside_models


def first_layers(files: EncoderFiles, count: int, width: int) -> EncoderFiles:
    """Made in the cache, once."""
    try:
        stat, root = files.model.stat(), cache_folder("encoder")
        cut = root / f"layers-{derive_id(files.model, stat.st_size, stat.st_mtime, count)}.onnx"
        if not cut.is_file():
            with FileLock(root / "layers.lock"), tempfile.TemporaryDirectory(dir=root) as scratch:
                if not cut.is_file():
                    draft = Path(scratch, cut.name)
                    draft.write_bytes(beside_models(_cut, files.model, count, width))
                    patiently(lambda: draft.rename(cut))
    except OSError as error:
        raise ProactiveError(
            f"Cannot keep the text encoder's lower layers in the cache: {error}. Name a writable "
            "folder in PROACTIVE_CACHE."
        ) from None
    return replace(files, model=cut)


def _cut(path: Path, count: int, width: int) -> bytes:
    import onnx

    model = onnx.load(path)
    graph, bias = model.graph, f"layer.{count - 1}.output.LayerNorm.bias"
    # Exports keep the weights' names. Our own conversion has one norm, then two for each layer.
    ends = [node for node in graph.node if any(name.endswith(bias) for name in node.input)]
    ends += [node for node in graph.node if node.op_type == "LayerNormalization"][2 * count :]
    if not ends:
        raise ProactiveError(
            f"Cannot find layer {count} of the text encoder {path}. Remove the setting "
            "encoder.folder, or put our build of the encoder there."
        )
    # With or without a batch's axis, as they come, the tokens leave as one batch.
    tokens = ends[0].output[0]
    shape = onnx.numpy_helper.from_array(np.array([1, -1, width], np.int64), "lower_shape")
    needed, nodes = {tokens}, [onnx.helper.make_node("Reshape", [tokens, shape.name], ["lower"])]
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    weights = [shape, *(each for each in graph.initializer if each.name in needed)]
    output = onnx.helper.make_tensor_value_info("lower", onnx.TensorProto.FLOAT, None)
    graph.CopyFrom(onnx.helper.make_graph(nodes[::-1], "lower", graph.input, [output], weights))
    return bytes(model.SerializeToString())
