"""Merging our adapter into Moonshine's published files. training/listener/ fits it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import compose, helper, numpy_helper

from voice_ref.audio.recognition.moonshine import HEAD_SIZE, HEADS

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


def merge(encoder: Path, decoder: Path, adapter: Mapping[str, Any], folder: Path) -> None:
    """Writes encoder.onnx and decoder.onnx, each with its weights in a file beside it."""
    halves = {"encoder": onnx.load(encoder), "decoder": onnx.load(decoder)}
    for half, model in halves.items():
        _adapt(model, half, adapter)
    for half, model in zip(halves, _with_one_branch(*halves.values()), strict=True):
        onnx.save(
            model, folder / f"{half}.onnx", save_as_external_data=True, location=f"{half}.weights"
        )


def _adapt(model: onnx.ModelProto, half: str, adapter: Mapping[str, Any]) -> None:
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for layer, stem in matrices(model).items():
        down, up = (adapter[f"{half}/{layer}/{part}"].astype(np.float32) for part in ("down", "up"))
        matrix = weights(tensors, stem) + down @ up
        scale = np.abs(matrix).max(axis=0) / MOST
        parts = {"quantized": np.round(matrix / scale).astype(np.int8), "scale": scale}
        for end, values in (parts | {"zero_point": np.zeros(len(scale), np.int8)}).items():
            tensors[f"{stem}_{end}"].CopyFrom(numpy_helper.from_array(values, f"{stem}_{end}"))


def _with_one_branch(
    encoder: onnx.ModelProto, decoder: onnx.ModelProto
) -> tuple[onnx.ModelProto, onnx.ModelProto]:
    """Each branch would hold its own copy of the weights.

    All that the first token's branch adds is the keys and values of the sound, so the encoder
    takes that part over.
    """
    branches = {branch.name: branch.g for branch in decoder.graph.node[0].attribute}
    first, rest = branches["else_branch"], branches["then_branch"]
    _project_in_bytes(rest)
    _shape_without_tokens(first)
    of_sound = [output.name for output in first.output if ".encoder." in output.name]
    of_words = [output.name for output in rest.output if ".encoder." not in output.name]
    keys = compose.add_prefix(
        _part(decoder, first, of_sound), "keys/", rename_inputs=False, rename_outputs=False
    )
    joint = [(encoder.graph.output[0].name, keys.graph.input[0].name)]
    steps = _part(decoder, rest, of_words)
    steps.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return compose.merge_models(encoder, keys, joint), steps


def _part(model: onnx.ModelProto, branch: onnx.GraphProto, outputs: list[str]) -> onnx.ModelProto:
    """As much of a branch as these outputs need."""
    needed, nodes = set(outputs), []
    for node in reversed(branch.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    graph = helper.make_graph(
        nodes[::-1],
        branch.name,
        [one for one in model.graph.input if one.name in needed],
        [one for one in branch.output if one.name in outputs],
        [one for one in model.graph.initializer if one.name in needed],
    )
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)


def _shape_without_tokens(graph: onnx.GraphProto) -> None:
    """As published, the sound's keys and values take their number of rows from the tokens."""
    shape = helper.make_node("Constant", [], ["heads"], value_ints=[1, -1, HEADS, HEAD_SIZE])
    graph.node.insert(0, shape)
    for node in graph.node:
        if node.op_type == "Reshape" and re.search("encoder_attn/[kv]_proj", node.input[0]):
            node.input[1] = "heads"


def _project_in_bytes(graph: onnx.GraphProto) -> None:
    """As published, each token turns the whole embedding into 54 MB of floats for its logits."""
    for node in [node for node in graph.node if node.name == "/proj_out/MatMul"]:
        floats = next(other for other in graph.node if other.output[0] == node.input[1])
        inputs = [node.input[0], *floats.input]
        node.CopyFrom(
            helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft")
        )
        graph.node.remove(floats)
