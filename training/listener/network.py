"""Moonshine base in PyTorch, from its published files, with a low-rank adapter on every matrix."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from voice_ref.audio.recognition.adapter import matrices, weights

LAYERS, HEADS, WIDTH, ROTATED = 8, 8, 416, 32
RANK, STRENGTH = 16, 2.0


class Half(nn.Module):
    """The encoder or the decoder."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        model = onnx.load(path)
        tensors = {tensor.name: tensor for tensor in model.graph.initializer}
        self.fixed = {
            name.removeprefix("model.decoder.").replace("_merged_0", ""): torch.tensor(
                numpy_helper.to_array(one)
            )
            for name, one in tensors.items()
            if "MatMul" not in name and "transposed" not in name
        }
        self.downs, self.ups = nn.ParameterDict(), nn.ParameterDict()
        for layer, stem in matrices(model).items():
            self.fixed[layer] = matrix = torch.tensor(weights(tensors, stem))
            key = layer.replace(".", "_")
            self.downs[key] = torch.randn(len(matrix), RANK) / (3 * len(matrix)) ** 0.5
            self.ups[key] = torch.zeros(RANK, matrix.shape[1])

    def move_to(self, device: str, precision: torch.dtype) -> None:
        """The precision is that of the large matrices."""
        self.to(device)
        self.fixed = {
            name: tensor.to(device, precision if "/" in name or name == "embedding" else None)
            for name, tensor in self.fixed.items()
        }

    def go_on_from(self, adapter: Mapping[str, np.ndarray], half: str) -> None:
        for key in self.downs:
            layer = f"{half}/{key.replace('layers_', 'layers.')}"
            self.downs[key] = torch.tensor(adapter[f"{layer}/down"]).float()
            self.ups[key] = torch.tensor(adapter[f"{layer}/up"]).float() / STRENGTH

    def adapter(self) -> dict[str, np.ndarray]:
        parts = {"down": (self.downs, 1.0), "up": (self.ups, STRENGTH)}
        return {
            f"{key.replace('layers_', 'layers.')}/{part}": (scale * one)
            .detach()
            .half()
            .cpu()
            .numpy()
            for part, (parameters, scale) in parts.items()
            for key, one in parameters.items()
        }

    def dense(self, rows: Tensor, layer: str) -> Tensor:
        key, bias = layer.replace(".", "_"), self.fixed.get(f"{layer.replace('/', '.')}.bias")
        flat = rows.flatten(0, 1).to((matrix := self.fixed[layer]).dtype)
        published = functional.linear(flat, matrix.T, bias)
        adapted = torch.addmm(published, flat @ self.downs[key], self.ups[key], alpha=STRENGTH)
        return adapted.unflatten(0, rows.shape[:2])

    def normed(self, rows: Tensor, name: str) -> Tensor:
        return functional.layer_norm(rows, (WIDTH,), self.fixed[f"{name}.weight"])

    def attend(
        self,
        rows: Tensor,
        to: Tensor,
        layer: str,
        places: Tensor | None,
        mask: Tensor | None = None,
    ) -> Tensor:
        query, key, value = (
            self.dense(source, f"{layer}/{part}_proj").unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part, source in zip("qkv", (rows, to, to), strict=True)
        )
        if places is not None:
            query, key = _rotated(query, places), _rotated(key, places)
        # On a processor, this is several times faster to fit than PyTorch's own attention.
        scores = (query @ key.transpose(2, 3)) * query.shape[-1] ** -0.5
        mixed = (scores if mask is None else scores.masked_fill(~mask, -1e4)).softmax(-1) @ value
        return self.dense(mixed.transpose(1, 2).flatten(2), f"{layer}/dense")


def _rotated(heads: Tensor, places: Tensor) -> Tensor:
    rates = 10000 ** (-torch.arange(0, ROTATED, 2, device=heads.device) / ROTATED)
    angles = places[:, None, :, None] * rates
    even, odd = heads[..., 0:ROTATED:2], heads[..., 1:ROTATED:2]
    turned = (even * angles.cos() - odd * angles.sin(), odd * angles.cos() + even * angles.sin())
    return torch.cat((*turned, heads[..., ROTATED:]), dim=-1)


class Encoder(Half):
    def forward(self, sounds: Tensor) -> Tensor:
        state = self._frames(sounds).float()
        places = torch.arange(state.shape[1], device=state.device)[None]
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            rows = self.normed(state, f"{layer}.input_layernorm")
            state = state + self.attend(rows, rows, f"{layer}/self_attn", places)
            rows = self.dense(
                self.normed(state, f"{layer}.post_attention_layernorm"), f"{layer}/mlp/fc1"
            )
            state = state + self.dense(functional.gelu(rows), f"{layer}/mlp/fc2")
        return self.normed(state, "layer_norm")

    @torch.no_grad()
    def _frames(self, sounds: Tensor) -> Tensor:
        fixed = self.fixed

        def convolved(rows: Tensor, name: str, stride: int) -> Tensor:
            kernel = fixed[f"{name}.weight_quantized"] * fixed[f"{name}.weight_scale"]
            kernel += fixed[f"{name}.weight_zero_point"]
            return functional.conv1d(rows, kernel, fixed.get(f"{name}.bias"), stride)

        rows = functional.group_norm(convolved(sounds[:, None], "conv1", 64).tanh(), 1)
        rows = functional.gelu(
            convolved(rows * fixed["onnx::Mul_1942"] + fixed["onnx::Add_1943"], "conv2", 3)
        )
        return functional.gelu(convolved(rows, "conv3", 2)).transpose(1, 2)


class Decoder(Half):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        codes, zero, scale = (
            self.fixed[f"embed_tokens.weight_{e}"] for e in ("quantized", "zero_point", "scale")
        )
        self.fixed["embedding"] = (codes.float() - zero) * scale

    def forward(self, tokens: Tensor, encoded: Tensor, wanted: Tensor) -> Tensor:
        """The logits where `wanted`."""
        state = self.fixed["embedding"][tokens].float()
        places = torch.arange(tokens.shape[1], device=tokens.device)[None]
        mask = places <= places.T
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            rows = self.normed(state, f"{layer}.input_layernorm")
            state = state + self.attend(rows, rows, f"{layer}/self_attn", places, mask)
            rows = self.normed(state, f"{layer}.post_attention_layernorm")
            state = state + self.attend(rows, encoded, f"{layer}/encoder_attn", None)
            rows = self.dense(
                self.normed(state, f"{layer}.final_layernorm"), f"{layer}/mlp/up_proj"
            )
            rows, gate = rows.chunk(2, dim=-1)
            state = state + self.dense(rows * functional.silu(gate), f"{layer}/mlp/down_proj")
        return self.normed(state[wanted], "norm") @ self.fixed["embedding"].T
