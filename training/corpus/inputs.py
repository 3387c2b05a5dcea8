"""Seeded input files for the corpus's workloads."""
import io
import json
import math
import struct
import wave
from collections.abc import Callable
from pathlib import Path
from random import Random

from harness.cache import cached

LICENCES = ("Apache-2.0", "Artistic", "GFDL-1.3", "GPL-2", "GPL-3", "LGPL-2.1", "MPL-2.0")
PROSE = "".join((Path("/usr/share/common-licenses") / name).read_text() for name in LICENCES)
WORDS = [word for word in PROSE.split() if word.isalpha()]
IMAGE_SIDE = 384


def phrase(random: Random, most: int = 8) -> str:
    start = random.randrange(len(WORDS) - most)
    return " ".join(WORDS[start:start + random.randint(1, most)])


def record(random: Random, depth: int = 0) -> object:
    if depth < 3 and random.random() < 1 - depth / 3:
        parts = [record(random, depth + 1) for _ in range(random.randint(1, 6))]
        return parts if random.random() < 0.3 else {phrase(random, 1): part for part in parts}
    return random.choice([phrase(random), phrase(random), random.randrange(10**5),
                          round(random.random(), 4), True, None])


def xml(value: object, tag: str = "item") -> str:
    if isinstance(value, dict):
        inner = "".join(xml(part, key) for key, part in value.items())
        return f'<{tag} size="{len(value)}" kind="map">\n{inner}</{tag}>\n'
    inner = "".join(map(xml, value)) if isinstance(value, list) else str(value)
    return f"  <{tag}>{inner.replace(' and ', ' &amp; ')}</{tag}>\n"


def yaml(value: object, indent: str = "") -> str:
    if isinstance(value, dict):
        return "".join(f"\n{indent}{key}:{yaml(part, indent + '  ')}"
                       for key, part in value.items())
    if isinstance(value, list):
        return "".join(f"\n{indent}-{yaml(part, indent + '  ')}" for part in value)
    return f" {value}"


def records(random: Random) -> list[object]:
    return [record(random) for _ in range(2500)]


def markdown(random: Random) -> str:
    marks = ["{}"] * 8 + ["*{}*", "**{}**", "`{}`", "[{}](a/b.html)", "{} &amp;", "{}\n"]
    starts = [""] * 5 + ["## ", "- ", "- ", "1. ", "> ", "    "]
    return "\n\n".join(random.choice(starts) + " ".join(
        random.choice(marks).format(phrase(random)) for _ in range(random.randint(1, 12)))
        for _ in range(5000))


def formula(random: Random, variables: int = 190) -> str:
    clauses = [" ".join(str(variable * random.choice((1, -1)))
                        for variable in random.sample(range(1, variables + 1), 3)) + " 0\n"
               for _ in range(round(4.4 * variables))]
    return f"p cnf {variables} {len(clauses)}\n{''.join(clauses)}"


def graph(random: Random, nodes: int = 200) -> str:
    edges = [f"e {a + 1} {b + 1}\n" for a in range(nodes) for b in range(a)
             if random.random() < 0.6]
    return f"p edge {nodes} {len(edges)}\n{''.join(edges)}"


def reads(random: Random) -> str:
    return "".join(f"@read{index}\n{''.join(random.choices('ACGTN', (9, 6, 6, 9, 0.1), k=120))}\n"
                   f"+\n{''.join(random.choices('#5?DFIII', k=120))}\n" for index in range(8000))


def examples(random: Random) -> str:
    lines = []
    for _ in range(3000):
        values = {index: random.gauss(0, 1) for index in sorted(random.sample(range(1, 200), 20))}
        score = sum(math.sin(index) * value for index, value in values.items()) + random.gauss(0, 1)
        cells = " ".join(f"{index}:{value:.3f}" for index, value in values.items())
        lines.append(f"{1 if score > 0 else -1} {cells}\n")
    return "".join(lines)


def points(random: Random, count: int = 6000) -> str:
    return f"3\n{count}\n" + "".join(
        f"{random.random():.6f} {random.random():.6f} {random.random():.6f}\n"
        for _ in range(count))


def sound(random: Random) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        for _ in range(30):
            pitch = random.uniform(0.02, 0.2)
            file.writeframes(b"".join(struct.pack("<h", round(
                (9000 * math.sin(pitch * t) + 3000 * math.sin(3 * pitch * t)) * 0.9995**t
                + random.gauss(0, 150))) for t in range(5000)))
    return buffer.getvalue()


def pixels(random: Random) -> bytes:
    return bytes(round(125 + 60 * math.sin(x / (9 + colour) + y * y / 4000)
                       + 60 * math.cos(y / 13 + colour * x / 90) + random.uniform(-3, 3))
                 for y in range(IMAGE_SIDE) for x in range(IMAGE_SIDE) for colour in range(3))


def bitmap(random: Random) -> bytes:
    data = pixels(random)
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(data), 54, 40, IMAGE_SIDE, IMAGE_SIDE,
                       1, 24) + data


GENERATORS: dict[str, Callable[[Random], str | bytes]] = {
    "prose.txt": lambda random: PROSE,
    "text.md": markdown,
    "records.json": lambda random: json.dumps(records(random), indent=1),
    "records.xml": lambda random: xml(records(random)),
    "records.yaml": lambda random: yaml(records(random)) + "\n",
    "formula.cnf": formula,
    "graph.dimacs": graph,
    "reads.fastq": reads,
    "examples.svm": examples,
    "points.txt": points,
    "sound.wav": sound,
    "image.rgb": pixels,
    "image.bmp": bitmap,
}


def input_directory() -> Path:
    def generate(directory: Path) -> None:
        for name, generator in GENERATORS.items():
            content = generator(Random(name))
            (directory / name).write_bytes(content.encode() if isinstance(content, str)
                                           else content)

    return cached("corpus/inputs", Path(__file__).read_bytes(), generate)
