"""Merging our adapter into Moonshine's published files. training/listener/ fits it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

# With seven bits, a processor can add two products of bytes at once and never overflow.
MOST = 63


def graphs(model: onnx.ModelProto) -> Iterator[onnx.GraphProto]:
    """The decoder is a choice between two: for the first token, and for the rest."""
    yield model.graph
    yield from (a.g for node in model.graph.node if node.op_type == "If" for a in node.attribute)


def matrices(model: onnx.ModelProto) -> dict[str, str]:
    """For each layer's name, such as "layers.0/mlp/fc1", the stem of its tensors' names."""
    nodes = (n for graph in graphs(model) for n in graph.node if n.op_type == "MatMulInteger")
    return {
        "/".join(node.name.split("/")[-4:-1]): node.input[1].removesuffix("_quantized")
        for node in nodes
    }


def weights(tensors: Mapping[str, onnx.TensorProto], stem: str) -> np.ndarray:
    """A row for each input."""
    codes, zero, scale = (
        numpy_helper.to_array(tensors[f"{stem}_{end}"])
        for end in ("quantized", "zero_point", "scale")
    )
    return np.asarray((codes.astype(np.float32) - zero) * scale)


def merge(published: Path, half: str, adapter: Mapping[str, Any], merged: Path) -> None:
    model = onnx.load(published)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for layer, stem in matrices(model).items():
        down, up = (adapter[f"{half}/{layer}/{part}"].astype(np.float32) for part in ("down", "up"))
        matrix = weights(tensors, stem) + down @ up
        scale = np.abs(matrix).max(axis=0) / MOST
        parts = {"quantized": np.round(matrix / scale).astype(np.int8), "scale": scale}
        for end, values in (parts | {"zero_point": np.zeros(len(scale), np.int8)}).items():
            tensors[f"{stem}_{end}"].CopyFrom(numpy_helper.from_array(values, f"{stem}_{end}"))
    for graph in graphs(model):
        _project_in_bytes(graph)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    onnx.save(model, merged)


def _project_in_bytes(graph: onnx.GraphProto) -> None:
    """As published, each token turns the whole embedding into 54 MB of floats for its logits."""
    for node in [node for node in graph.node if node.name == "/proj_out/MatMul"]:
        floats = next(other for other in graph.node if other.output[0] == node.input[1])
        inputs = [node.input[0], *floats.input]
        node.CopyFrom(
            helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft")
        )
        graph.node.remove(floats)
