"""The ear's network: Moonshine's encoder, and our own layers that read phonemes from it."""

import gzip
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.tools.ort_format_model.ort_flatbuffers_py.fbs.InferenceSession import (
    InferenceSession,
)
from torch import Tensor, nn
from torch.nn import functional

from voice99.audio.recognisers.moonshine.phonemes import PHONEMES
from voice99.audio.samples import RATE
from voice99.player.voiceprint import FRAME_WIDTH as WIDTH

_LAYERS = 6
# The inputs of these layers keep more of the sound than the last output, so they are read too.
# Learned voices are stored as the input of the later one, in Moonshine's own encoder.
_EARLY, _IMPRINTED = 2, 4
_NARROW = 192  # the width of our own layers
_DILATIONS = (1, 2, 4, 1, 2)  # of our own convolutions, which are each three frames wide
_HEADS, _TURNED = 8, 32  # of each head's 36 numbers, this many are turned to show the position
_MASKED = 0.03  # the share of frames at which a gap of two frames begins in training
_FLOAT, _BYTE = 1, 2  # ONNX's numbers for these types


class Layer(nn.Module):  # type: ignore[misc, unused-ignore]
    """A transformer layer with rotary positions. Its parts have Moonshine's names."""

    def __init__(self) -> None:
        super().__init__()
        self.input_layernorm = nn.LayerNorm(WIDTH, bias=False)
        self.post_attention_layernorm = nn.LayerNorm(WIDTH, bias=False)
        self.self_attn = nn.ModuleDict(
            {f"{n}_proj": nn.Linear(WIDTH, WIDTH, False) for n in "qkvo"}
        )
        self.mlp = nn.ModuleDict(
            {"fc1": nn.Linear(WIDTH, 4 * WIDTH), "fc2": nn.Linear(4 * WIDTH, WIDTH)}
        )
        # Multiplying by this swaps each two numbers of a head, which turns them a quarter circle.
        quarter = torch.kron(torch.eye(WIDTH // _HEADS // 2), torch.tensor([[0.0, 1], [-1, 0]]))
        self.quarter = nn.Buffer(quarter, persistent=False)

    def forward(self, hidden: Tensor, rows: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        """`rows` is `hidden` after `input_layernorm`."""
        asks, keys, values = (
            self.self_attn[f"{n}_proj"](rows).unflatten(2, (_HEADS, -1)).transpose(1, 2)
            for n in "qkv"
        )
        asks, keys = (each * cos + each @ self.quarter * sin for each in (asks, keys))
        mixed = functional.scaled_dot_product_attention(asks, keys, values)
        hidden = hidden + self.self_attn["o_proj"](mixed.transpose(1, 2).flatten(2))
        wide = functional.gelu(self.mlp["fc1"](self.post_attention_layernorm(hidden)))
        return hidden + self.mlp["fc2"](wide)


class Encoder(nn.Module):  # type: ignore[misc, unused-ignore]
    """Moonshine's encoder, or its first `layers`. It gives each layer's input, and its output."""

    def __init__(self, moonshine: Path, layers: int = _LAYERS) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(1, WIDTH, 127, 64, bias=False)
        self.gain, self.shift = nn.Parameter(torch.ones(WIDTH)), nn.Parameter(torch.zeros(WIDTH))
        # Only products are saved in bytes, so this convolution is written as one. The next is not,
        # because its input has a few huge numbers, beside which the rest would round to nothing.
        self.conv2 = nn.Linear(7 * WIDTH, 2 * WIDTH)
        self.requires_grad_(False)  # training these first parts would take a third more time
        self.conv3 = nn.Conv1d(2 * WIDTH, WIDTH, 3, 2)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.layer_norm = nn.LayerNorm(WIDTH, bias=False)
        speeds = 10_000 ** (-torch.arange(0, _TURNED, 2) / _TURNED)
        speeds = functional.pad(speeds.repeat_interleave(2), (0, WIDTH // _HEADS - _TURNED))
        self.speeds = nn.Buffer(speeds, persistent=False)
        weights = _moonshine_weights(moonshine)
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, sound: Tensor) -> list[Tensor]:
        rows = self.conv1(sound[:, None]).tanh().transpose(1, 2)
        spread, mean = torch.var_mean(rows, dim=(1, 2), correction=0, keepdim=True)
        rows = ((rows - mean) * (spread + 1e-5).rsqrt() * self.gain + self.shift).to(rows.dtype)
        rows = functional.gelu(self.conv2(_windows(rows, range(7), 3)))
        hidden = functional.gelu(self.conv3(rows.transpose(1, 2))).transpose(1, 2).float()
        if self.training:
            gaps = torch.rand_like(hidden[..., :1]) < _MASKED
            hidden = hidden * ~(gaps | gaps.roll(1, 1))
        angles = torch.arange(hidden.shape[1], device=sound.device)[:, None] * self.speeds
        cos, sin = angles.cos().to(rows.dtype), angles.sin().to(rows.dtype)
        inputs = []
        for layer in self.layers:
            inputs.append(layer.input_layernorm(hidden))
            hidden = layer(hidden, inputs[-1], cos, sin)
        return [*inputs, self.layer_norm(hidden)]


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    """For each frame of each row of sound, gives the scores of `PHONEMES`, and an imprint."""

    def __init__(self, moonshine: Path) -> None:
        super().__init__()
        self.encoder = Encoder(moonshine)
        self.first, self.last = nn.Linear(3 * WIDTH, _NARROW), nn.Linear(_NARROW, len(PHONEMES))
        self.convolutions = nn.ModuleList(nn.Linear(3 * _NARROW, _NARROW) for _ in _DILATIONS)
        self.imprint = nn.Linear(WIDTH, WIDTH, bias=False)
        nn.init.eye_(self.imprint.weight)

    def forward(self, sound: Tensor) -> tuple[Tensor, Tensor]:
        layers = self.encoder(sound)
        read = torch.cat([layers[_EARLY], layers[_IMPRINTED], layers[-1]], dim=2)
        hidden = self.first(_normalised(read))
        for convolution, step in zip(self.convolutions, _DILATIONS, strict=True):
            padded = functional.pad(_normalised(hidden), (0, 0, step, step))
            hidden = hidden + convolution(_windows(padded, (0, step, 2 * step))).relu()
        return self.last(_normalised(hidden)).log_softmax(2), self.imprint(layers[_IMPRINTED])

    def save(self, file: Path) -> None:
        """Write the model that the game runs, with most weights rounded to bytes."""
        names = {"input_names": ["sound"], "output_names": ["phonemes", "imprint"]}
        with tempfile.TemporaryDirectory() as folder:
            exact, rounded = Path(folder, "exact.onnx"), Path(folder, "rounded.onnx")
            sound, free = torch.zeros(1, RATE), {"sound": {1: "samples"}}
            torch.onnx.export(
                self.cpu().eval(), (sound,), exact, dynamic_axes=free, dynamo=False, **names
            )
            # Signed bytes can overflow on some processors, and unsigned ones can't.
            quantize_dynamic(exact, rounded, ["MatMul"], True, weight_type=QuantType.QUInt8)
            file.write_bytes(gzip.compress(rounded.read_bytes(), mtime=0))


def untouched(moonshine: Path, device: torch.device) -> Callable[[Tensor], Tensor]:
    """Gives the imprints of Moonshine's own encoder."""
    encoder = Encoder(moonshine, _IMPRINTED + 1).eval().requires_grad_(False).to(device)
    return lambda sound: encoder(sound)[_IMPRINTED]


def _normalised(rows: Tensor) -> Tensor:
    return functional.layer_norm(rows, [int(rows.shape[-1])])


def _windows(rows: Tensor, places: Sequence[int], step: int = 1) -> Tensor:
    """Put side by side the frames that lie at these places in each window."""
    return torch.cat([rows[:, at : (at - places[-1]) or None : step] for at in places], dim=2)


def _moonshine_weights(folder: Path) -> dict[str, Tensor]:
    """Read the weights of Moonshine's encoder out of its graph, under `Encoder`'s names."""
    data = (folder / "encoder_model.ort").read_bytes()
    graph, stored = InferenceSession.GetRootAs(data).Model().Graph(), {}
    for each in map(graph.Initializers, range(graph.InitializersLength())):
        if kind := {_FLOAT: np.float32, _BYTE: np.uint8}.get(each.DataType()):
            shape = [each.Dims(axis) for axis in range(each.DimsLength())]
            numbers = each.RawDataAsNumpy().view(kind).reshape(shape)
            stored[each.Name().decode()] = torch.tensor(numbers, dtype=torch.float32)
    weights = {name.removesuffix("_add_tensor"): each for name, each in stored.items()}
    weights["conv2.weight"] = weights["conv2.weight"].transpose(1, 2).flatten(1)
    for node in map(graph.Nodes, range(graph.NodesLength())):
        name, given = (
            node.Name().decode(),
            node.Inputs(1).decode() if node.InputsLength() > 1 else "",
        )
        if name.endswith("/MatMul_quant"):
            scale, zero = (stored[given.replace("quantized", n)] for n in ("scale", "zero_point"))
            part = ".".join(name.split("/")[1:-1])
            weights[f"{part}.weight"] = ((stored[given] - zero) * scale).T
        elif name in ("/groupnorm/Mul", "/groupnorm/Add"):
            weights["gain" if name.endswith("Mul") else "shift"] = stored[given].flatten()
    return weights
