"""Small ONNX classifiers, sound and unsound."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper


def node(operator, *inputs, output="probability", **attributes):
    return helper.make_node(operator, inputs, [output], **attributes)


def model(role, nodes, tensors=(), **weights):
    """Its one input is the signal `search`."""
    arrays = [numpy_helper.from_array(np.float32(value), name) for name, value in weights.items()]
    rows = helper.make_tensor_value_info("signals", TensorProto.FLOAT, ["rows", 1])
    out = helper.make_tensor_value_info("probability", TensorProto.FLOAT, None)
    made = helper.make_model(helper.make_graph(nodes, role, [rows], [out], [*arrays, *tensors]))
    metadata = {"contract": "1", "role": role, "signals": "search"}
    helper.set_model_props(made, {f"proactive.{key}": value for key, value in metadata.items()})
    return made.SerializeToString()


def always(role, chance):
    nodes = [node("Mul", "signals", "zero", output="none"), node("Add", "none", "chance")]
    return model(role, nodes, zero=0, chance=chance)


def reading(role, path):
    """Its weight is the first bytes of that file."""
    outside = TensorProto(name="secret", data_type=TensorProto.FLOAT, dims=[1])
    outside.data_location = TensorProto.EXTERNAL
    outside.external_data.add(key="location", value=str(path))
    return model(role, [node("Add", "signals", "secret")], [outside])
