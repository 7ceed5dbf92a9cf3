"""Running an ONNX file from somebody else, as plain arithmetic in numpy.

It never reaches onnxruntime, where a file can name other files, loop, or ask for any amount of
memory. Here it has only the operators below, and each is paid for before it runs.
"""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import onnx

MAX_NODES = 200
MAX_WORK = 2_000_000
"""Multiplications and numbers written, for one row."""
_MAX_METADATA = 4_096
_TYPES = (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE, onnx.TensorProto.INT64)
_NUMBERS = (onnx.AttributeProto.INT, onnx.AttributeProto.INTS, onnx.AttributeProto.FLOAT)
_ATTRIBUTES = (
    *("axes", "axis", "keepdims", "noop_with_empty_axes", "allowzero"),
    *("alpha", "beta", "transA", "transB", "min", "max"),
)
"""They become keyword arguments, so any other could pass for an input that is not paid for."""


def _reduction(reduce: Callable[..., Any]) -> Callable[..., Any]:
    def apply(x: Any, axes: Any = None, keepdims: int = 1, noop_with_empty_axes: int = 0) -> Any:
        if axes is None and noop_with_empty_axes:
            return x
        return reduce(x, axis=None if axes is None else _few(axes), keepdims=bool(keepdims))

    return apply


def _few(numbers: Any) -> tuple[int, ...]:
    return tuple(map(int, np.ravel(numbers)[:3]))


def _gemm(a: Any, b: Any, c: Any = 0, *, alpha: float = 1, beta: float = 1) -> Any:
    return alpha * (a @ b) + beta * c


_OPERATORS: Mapping[str, Callable[..., Any]] = {
    "Add": lambda a, b: a + b,
    "Sub": lambda a, b: a - b,
    "Mul": lambda a, b: a * b,
    "Div": lambda a, b: a / b,
    "Sum": lambda *terms: functools.reduce(np.add, terms),
    "MatMul": lambda a, b: a @ b,
    "Gemm": _gemm,
    "Identity": lambda x: x,
    "Relu": lambda x: np.maximum(x, 0),
    "Tanh": lambda x: np.tanh(x),
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Clip": lambda x, min=None, max=None: np.clip(x, min, max),
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "Reshape": lambda x, shape, allowzero=0: np.reshape(x, _few(shape)),
    "Squeeze": lambda x, axes=None: np.squeeze(x, None if axes is None else _few(axes)),
    "ReduceSum": _reduction(np.sum),
    "ReduceMean": _reduction(np.mean),
    "ReduceMax": _reduction(np.max),
}
_BROADCASTING = ("Add", "Sub", "Mul", "Div", "Sum", "Clip")


class _Node(NamedTuple):
    operator: str
    inputs: list[str]
    output: str
    attributes: dict[str, Any]


class Arithmetic:
    """As much of onnxruntime's session as a classifier uses. A fault is raised with its cause."""

    def __init__(self, content: bytes) -> None:
        model = onnx.ModelProto.FromString(content)  # which, unlike `onnx.load`, opens no file
        graph = model.graph
        lists = (graph.node, graph.initializer, graph.input, graph.output, model.metadata_props)
        if max(map(len, lists)) > MAX_NODES:
            raise ValueError(f"it has more than {MAX_NODES} nodes, weights, inputs or outputs")
        self._nodes = [_node(each) for each in graph.node]
        self._weights = {each.name: _array(each) for each in graph.initializer}
        self._inputs = [each.name for each in graph.input if each.name not in self._weights]
        self._outputs = [each.name for each in graph.output]
        # The list of what it was trained on is long, and of no use here.
        short = (each for each in model.metadata_props if len(each.value) <= _MAX_METADATA)
        self._metadata = {each.key: each.value for each in short}
        self.size = len(content) + sum(each.nbytes for each in self._weights.values())

    def get_modelmeta(self) -> SimpleNamespace:
        return SimpleNamespace(custom_metadata_map=self._metadata)

    def get_inputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(name=name) for name in self._inputs]

    def get_outputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(name=name) for name in self._outputs]

    def run(self, outputs: Sequence[str], feed: Mapping[str, Any]) -> list[Any]:
        values: dict[str, Any] = {**self._weights, **feed, "": None}
        allowed = MAX_WORK * max(map(len, feed.values()), default=1)
        with np.errstate(all="ignore"):  # what is not a probability is refused by the caller
            for operator, names, output, attributes in self._nodes:
                inputs, named = [values[name] for name in names], dict(attributes)
                for place, flag in enumerate(("transA", "transB")):
                    if named.pop(flag, 0):
                        inputs[place] = inputs[place].T
                allowed -= _work(operator, [each for each in inputs if each is not None])
                if allowed < 0:
                    raise ValueError(f"it takes more than {MAX_WORK:,} operations for a row")
                values[output] = _flat(np.asarray(_OPERATORS[operator](*inputs, **named)))
        return [values[name] for name in outputs]


def _work(operator: str, inputs: Sequence[Any]) -> int:
    """No less than what it reads, multiplies and writes."""
    shapes, work = [each.shape for each in inputs], sum(each.size for each in inputs)
    if operator in ("MatMul", "Gemm"):
        left, right, *added = shapes
        rows, columns = math.prod(left[:-1]), math.prod(right[1:])
        written = np.broadcast_shapes((rows, columns), *added) if added else (rows, columns)
        work += math.prod(left) * columns + math.prod(written)
        if added and not len(left) == len(right) == 2:
            raise ValueError("Gemm takes two matrices")
    elif operator in _BROADCASTING:
        work += len(inputs) * math.prod(np.broadcast_shapes(*shapes))
    return int(work)


def _node(node: onnx.NodeProto) -> _Node:
    if node.domain not in ("", "ai.onnx") or node.op_type not in _OPERATORS:
        raise ValueError(
            f"a shared bus does not run {node.op_type[:100]!r}, but only {', '.join(_OPERATORS)}"
        )
    few = max(len(node.input), len(node.attribute)) <= MAX_NODES and len(node.output) == 1
    if not (few and all(map(_is_plain, node.attribute))):
        raise ValueError(f"a {node.op_type} has inputs, outputs or attributes that it should not")
    attributes = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
    return _Node(node.op_type, list(node.input), node.output[0], attributes)


def _is_plain(attribute: onnx.AttributeProto) -> bool:
    return attribute.name in _ATTRIBUTES and attribute.type in _NUMBERS and len(attribute.ints) <= 2


def _array(tensor: onnx.TensorProto) -> Any:
    if tensor.external_data or tensor.data_location != onnx.TensorProto.DEFAULT:
        raise ValueError("its weights are in another file, and must be inside")
    if tensor.data_type not in _TYPES:
        raise ValueError("its weights must be float32, float64 or int64")
    return _flat(onnx.numpy_helper.to_array(tensor))


def _flat(array: Any) -> Any:
    if array.ndim > 2 or not array.size:
        raise ValueError("it has a value that is empty, or has more than two dimensions")
    return array
