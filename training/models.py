"""Writes model files. The plugin's model.h describes the format."""
import json
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from harness.cache import write_whole
from harness.process import ROOT

FORMAT_VERSION = 1
SHIPPED = ROOT / "models"  # the build puts every NAME.model here into the plugin

Matrix = Any  # a sequence of rows, such as a numpy array
Tensors = dict[str, Matrix]


def hash_bytes(data: bytes) -> int:
    """FNV-1a."""
    value = 0xcbf29ce484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001b3 & 0xffffffffffffffff
    return value


def padded(name: str) -> bytes:
    if len(name) > 32:
        raise ValueError(f"the name {name} is over 32 bytes")
    return name.encode("ascii").ljust(32, b"\0")


def write_model(path: Path, kind: str, inputs: Sequence[str],
                tensors: Mapping[str, Matrix]) -> None:
    body = struct.pack("<Q", hash_bytes(" ".join(inputs).encode())) + padded(kind)
    for name, rows in tensors.items():
        body += padded(name) + struct.pack("<II", len(rows), len(rows[0]))
        body += b"".join(struct.pack(f"<{len(rows[0])}f", *row) for row in rows)
    header = b"PGOCOMDL" + struct.pack("<IIQ", FORMAT_VERSION, len(tensors), hash_bytes(body))
    write_whole(path, header + body)


def dense_tensors(part: str, weights: Matrix, bias: Sequence[float]) -> Tensors:
    """`weights` has a row for each input, as scikit-learn's has. Torch's must be transposed."""
    return {f"{part}.weights": weights, f"{part}.bias": [bias]}


def forest_tensors(part: str, booster: Any, depth: int) -> Tensors:
    """The trees of an xgboost Booster with one output, whose base margin must be zero."""
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    features, thresholds, leaves = zip(*(complete_tree(tree, depth) for tree in trees))
    return {f"{part}.features": features, f"{part}.thresholds": thresholds,
            f"{part}.leaves": leaves}


def complete_tree(tree: Any, depth: int) -> tuple[list[int], list[float], list[float]]:
    """A leaf above the last level becomes both of its own children."""
    left, right, values = tree["left_children"], tree["right_children"], tree["split_conditions"]
    inner: list[int] = []
    level = [0]
    for _ in range(depth):
        inner += level
        level = [node if left[node] < 0 else side[node] for node in level for side in (left, right)]
    if any(left[node] >= 0 for node in level):
        raise ValueError(f"a tree is deeper than {depth}")
    return ([tree["split_indices"][node] if left[node] >= 0 else 0 for node in inner],
            [values[node] if left[node] >= 0 else 0 for node in inner],
            [values[node] for node in level])
