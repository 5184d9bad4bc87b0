"""The torch network as int8 ONNX files, and back.

The graphs are written by hand from onnxruntime's fused operations: torch's exporter gives
attention and GELU in pieces, which its optimiser does not always find again.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from onnx import TensorProto

from kg.extract.heads import PAIR_HEADS, PIECE_HEADS
from kg.extract.layout import MEASURES
from kg.extract.model_folder import ENCODER, PAIRS
from kg.extract.pieces import FEATURES
from kg.train.network import HIDDEN, NORM_EPSILON, LayerSize, Network
from kg.train.onnx_graph import GraphBuilder, Ports, stored_weights
from kg.train.pair_head import CONTEXT_DEPTH, CONTEXT_HEADS, PAIR_RANK

FLOAT, INT = TensorProto.FLOAT, TensorProto.INT64


def export(network: Network, folder: Path) -> None:
    weights = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    _write_encoder(GraphBuilder(weights), network.sizes, folder / ENCODER)
    _write_pairs(GraphBuilder(weights), folder / PAIRS)


def rebuild(folder: Path) -> Network:
    weights = stored_weights(folder / ENCODER) | stored_weights(folder / PAIRS)
    return Network.of({name: torch.from_numpy(array) for name, array in weights.items()})


def _write_encoder(graph: GraphBuilder, sizes: Sequence[LayerSize], path: Path) -> None:
    """One window at a time: with no padding and no neighbours, its scales are its own."""
    word, *hints = (
        graph.op("Gather", "features", graph.ints(n), axis=1) for n in range(len(FEATURES))
    )
    length = graph.op("Shape", word)
    summed = graph.op(
        "Sum",
        graph.int8_rows("embed.word.weight", word),
        graph.op("Slice", graph.weight("position.weight"), graph.ints([0]), length),
        *(
            graph.op("Gather", graph.weight(f"embed.{name}.weight"), column)
            for name, column in zip(list(FEATURES)[1:], hints, strict=True)
        ),
    )
    x = graph.op("Unsqueeze", _normalised(graph, "norm", summed), graph.ints([0]))
    for layer, size in enumerate(sizes):
        x = _layer(graph, f"layers.{layer}", size.heads, x)
    hidden = graph.op("Squeeze", x, graph.ints([0]), name="hidden")
    logits = graph.linear("labels", hidden)
    start, outputs = 0, {"hidden": (FLOAT, ("pieces", HIDDEN))}
    for head, width in PIECE_HEADS.items():
        bounds = graph.ints([start]), graph.ints([start + width]), graph.ints([1])
        graph.op("Softmax", graph.op("Slice", logits, *bounds), name=head)
        start, outputs[head] = start + width, (FLOAT, ("pieces", width))
    graph.save(path, {"features": (INT, ("pieces", len(FEATURES)))}, outputs)


def _layer(graph: GraphBuilder, layer: str, heads: int, x: str) -> str:
    def add_and_norm(product: str, norm: str, source: str, skip: str) -> str:
        # With "Add", onnxruntime would fuse these into SkipLayerNormalization, six times slower.
        summed = graph.op("Sum", graph.int8_linear(f"{layer}.{product}", source), skip)
        return _normalised(graph, f"{layer}.{norm}", summed)

    parts = graph.split(graph.int8_linear(f"{layer}.qkv", x), 3)
    attended = graph.op("MultiHeadAttention", *parts, num_heads=heads)
    x = add_and_norm("out", "norm1", attended, x)
    wide = graph.op("Gelu", graph.int8_linear(f"{layer}.up", x))
    return add_and_norm("down", "norm2", wide, x)


def _normalised(graph: GraphBuilder, norm: str, x: str) -> str:
    weights = graph.weight(f"{norm}.weight"), graph.weight(f"{norm}.bias")
    return graph.op("LayerNormalization", x, *weights, epsilon=NORM_EPSILON)


def _write_pairs(graph: GraphBuilder, path: Path) -> None:
    def side_by_side(states: str) -> str:
        return graph.op("Reshape", states, graph.ints([-1, 2 * HIDDEN]))

    edges = side_by_side(graph.op("Gather", "hidden", "edges"))
    around = side_by_side(graph.op("MatMul", "surroundings", "hidden"))
    table = graph.weight("pairs.layout.weight")
    measures = (graph.op("Gather", "buckets", graph.ints(n), axis=2) for n in range(len(MEASURES)))
    layout = graph.op("Sum", *(graph.op("Gather", table, buckets) for buckets in measures))
    x = graph.int8_linear("pairs.enter", graph.op("Concat", edges, around, axis=1))
    x = graph.op("Unsqueeze", x, graph.ints([0]))
    for layer in range(CONTEXT_DEPTH):
        x = _context_layer(graph, f"pairs.context.{layer}", layout, x)
    x = _normalised(graph, "pairs.norm", graph.op("Squeeze", x, graph.ints([0])))
    anchors = graph.op("Relu", graph.int8_linear("pairs.anchor", edges))
    anchors = graph.op("Add", anchors, graph.int8_linear("pairs.leave", x))
    source, target = graph.split(graph.linear("pairs.sides", anchors), 2)
    met = graph.op(
        "Add", graph.op("Add", layout, target), graph.op("Unsqueeze", source, graph.ints([1]))
    )
    met = graph.op("Transpose", graph.linear("pairs.score", graph.op("Relu", met)), perm=[2, 0, 1])
    shape = graph.ints([0, len(PAIR_HEADS), PAIR_RANK])
    left, right = (
        graph.op("Transpose", graph.op("Reshape", half, shape), perm=order)
        for half, order in zip(
            graph.split(graph.linear("pairs.factors", anchors), 2),
            ([1, 0, 2], [1, 2, 0]),
            strict=True,
        )
    )
    graph.op("Add", met, graph.op("MatMul", left, right), name="logits")
    inputs: Ports = {
        "hidden": (FLOAT, ("pieces", HIDDEN)),
        "edges": (INT, ("anchors", 2)),
        "buckets": (INT, ("anchors", "anchors", len(MEASURES))),
        "surroundings": (FLOAT, ("sides", "pieces")),
    }
    graph.save(path, inputs, {"logits": (FLOAT, (len(PAIR_HEADS), "anchors", "anchors"))})


def _context_layer(graph: GraphBuilder, layer: str, layout: str, x: str) -> str:
    steer = graph.op("Transpose", graph.linear(f"{layer}.steer", layout), perm=[2, 0, 1])
    steer = graph.op("Unsqueeze", steer, graph.ints([0]))
    projected = graph.int8_linear(f"{layer}.qkv", _normalised(graph, f"{layer}.norm1", x))
    no_bias = no_mask = ""
    inputs = (*graph.split(projected, 3), no_bias, no_mask, steer)
    attended = graph.op("MultiHeadAttention", *inputs, num_heads=CONTEXT_HEADS)
    x = graph.op("Sum", x, graph.int8_linear(f"{layer}.out", attended))
    wide = graph.int8_linear(f"{layer}.up", _normalised(graph, f"{layer}.norm2", x))
    return graph.op("Sum", x, graph.int8_linear(f"{layer}.down", graph.op("Relu", wide)))
