"""The network in ONNX's format, which a browser can run.

Nothing here knows what a ResNet is. JAX lists the operations that `resnet.forward` does, and each becomes
ONNX's operation of the same meaning. JAX's arrays are [pictures, rows, columns, channels], and ONNX puts the
channels second.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import numpy as np
from jax.extend.core import ClosedJaxpr, Literal
from numpy.typing import NDArray
from onnx import TensorProto, external_data_helper, helper, numpy_helper

from explainer.features import FEATURE_COUNT, GRID_SIDE, NETWORK_SIDE, resnet

# The name of something that the graph works out, or numbers that are known already.
Value = str | NDArray[Any]

WEIGHTS_NAME = "weights"  # what the graph calls the file that holds its kernels

_ARITHMETIC = {"add": "Add", "sub": "Sub", "div": "Div"}
_CHANNELS_FIRST, _CHANNELS_LAST = (0, 3, 1, 2), (0, 2, 3, 1)


def onnx_copy(layers: resnet.Layers) -> tuple[bytes, bytes]:
    """The graph from "pictures" uint8[1, 224, 224, 3] to "features" float32[1, 7, 7, 512], and its weights.

    With both in one file, the browser's runtime would take 40 MB more to read them, and never give it back.
    """
    shape = (1, NETWORK_SIDE, NETWORK_SIDE, 3)
    traced = jax.make_jaxpr(partial(resnet.forward, layers))(np.zeros(shape, np.uint8))
    graph = _Graph()
    features = graph.follow(traced, [graph.add("Transpose", "pictures", perm=_CHANNELS_FIRST)])
    graph.nodes.append(helper.make_node("Transpose", [str(features)], ["features"], perm=_CHANNELS_LAST))
    whole = helper.make_graph(
        graph.nodes,
        "ResNet-18",
        [helper.make_tensor_value_info("pictures", TensorProto.UINT8, shape)],
        [
            helper.make_tensor_value_info(
                "features", TensorProto.FLOAT, (1, GRID_SIDE, GRID_SIDE, FEATURE_COUNT)
            )
        ],
        graph.constants,
    )
    model = helper.make_model_gen_version(whole, opset_imports=[helper.make_opsetid("", 18)])
    return model.SerializeToString(), bytes(graph.weights)


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []
        self.weights = bytearray()

    def add(self, operation: str, *inputs: Value, **settings: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{operation}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, names, [result], **settings))
        return result

    def follow(self, function: ClosedJaxpr, arguments: Sequence[Value]) -> Value:
        """Add a traced function's operations, and give its result."""
        steps = function.jaxpr
        values: dict[Any, Value] = dict(zip(steps.constvars, map(np.asarray, function.consts), strict=True))
        values |= zip(steps.invars, arguments, strict=True)
        for step in steps.eqns:
            inputs = [
                np.float32(each.val) if isinstance(each, Literal) else values[each] for each in step.invars
            ]
            values[step.outvars[0]] = self._translate(step.primitive.name, step.params, inputs)
        return values[steps.outvars[0]]

    def _translate(self, operation: str, settings: dict[str, Any], inputs: list[Any]) -> Value:
        match operation, inputs:
            case "jit", _:
                return self.follow(settings["jaxpr"], inputs)
            case "custom_jvp_call", _:
                return self.follow(settings["call_jaxpr"], inputs)
            case "convert_element_type", [x]:
                return self.add("Cast", x, to=helper.np_dtype_to_tensor_dtype(settings["new_dtype"]))
            case "broadcast_in_dim", [np.ndarray() as known]:
                return known.reshape(settings["shape"]).transpose(_CHANNELS_FIRST)
            case "max", [x, least] if isinstance(least, np.float32) and least == 0:
                return self.add("Relu", x)
            case "add", [np.ndarray() as bias, x]:
                # In this order, the browser's runtime joins it to the convolution before it.
                return self.add("Add", x, bias)
            case _, [first, second] if operation in _ARITHMETIC:
                return self.add(_ARITHMETIC[operation], first, second)
            case "conv_general_dilated", [x, kernel]:
                # Sixteen bits a weight halve the download, and move a logit by about 0.01.
                halved = kernel.transpose(settings["dimension_numbers"].rhs_spec).astype(np.float16)
                weights = self.add("Cast", self._among_the_weights(halved), to=TensorProto.FLOAT)
                return self.add(
                    "Conv", x, weights, strides=settings["window_strides"], pads=_pads(settings["padding"])
                )
            case "reduce_window_max", [x]:
                window, strides, padding = (
                    settings[name][1:3] for name in ("window_dimensions", "window_strides", "padding")
                )
                return self.add("MaxPool", x, kernel_shape=window, strides=strides, pads=_pads(padding))
        raise NotImplementedError(f"The network uses JAX's {operation}. Give its ONNX operation here.")

    def _constant(self, numbers: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(numbers), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def _among_the_weights(self, kernel: NDArray[Any]) -> str:
        name, constant = self._constant(kernel), self.constants[-1]
        external_data_helper.set_external_data(constant, WEIGHTS_NAME, len(self.weights), kernel.nbytes)
        self.weights += constant.raw_data
        constant.ClearField("raw_data")
        return name


def _pads(padding: Sequence[tuple[int, int]]) -> list[int]:
    (top, bottom), (left, right) = padding
    return [top, left, bottom, right]
