"""Usage: damage.py TRIALS FILE COMMAND...

Damages FILE at random, each time anew, and runs COMMAND, which must name the file `damaged`. Fails
if the command crashes, if its output changes with no message, or if it never notices anything. Of
a binary, only the sections that pgoco writes are damaged, and their headers.
"""
import collections
import random
import struct
import subprocess
import sys
from pathlib import Path

SECTION_HEADER_BYTES = 64
OWN_SECTIONS = (b".pgoco", b".gnu.build.attributes_pgoco", b".comment")


def own_ranges(elf):
    table, = struct.unpack_from("<Q", elf, 40)
    count, names = struct.unpack_from("<HH", elf, 60)
    places = [table + SECTION_HEADER_BYTES * index for index in range(count)]
    headers = [struct.unpack_from("<I20xQQ", elf, place) for place in places]
    for place, (name, offset, size) in zip(places, headers):
        if elf.startswith(OWN_SECTIONS, headers[names][1] + name):
            yield range(offset, offset + size)
            yield range(place, place + SECTION_HEADER_BYTES)


def damage_binary(data, generator):
    ranges = list(own_ranges(data))
    chosen = generator.choices(ranges, map(len, ranges))[0]
    at = generator.choice(chosen)
    length = min(generator.choice([1, 1, 4, 16]), chosen.stop - at)
    data[at:at + length] = generator.choice([bytes(length), generator.randbytes(length)])


def damage_text(data, generator):
    at = generator.randrange(len(data))
    line = slice(data.rfind(b"\n", 0, at) + 1, data.find(b"\n", at) + 1)
    digit = generator.choice([index for index, byte in enumerate(data) if chr(byte).isdigit()])
    where, replacement = generator.choice([
        (slice(at, at + 1), bytes([data[at] ^ 1 << generator.randrange(8)])),
        (slice(digit, digit + 1), b"%d" % generator.randrange(100)),
        (slice(at, at + generator.randrange(1, 20)), b""),
        (slice(at, None), b""),
        (line, b""),
        (line, data[line] * 2)])
    data[where] = replacement


def run_on(data, command):
    Path("damaged").write_bytes(data)
    return subprocess.run(command, capture_output=True)


def main(trials, path, *command):
    original = Path(path).read_bytes()
    clean = run_on(original, command)
    assert clean.returncode == 0, clean
    damage = damage_binary if original.startswith(b"\x7fELF") else damage_text
    tally = collections.Counter()
    for seed in range(int(trials)):
        data = bytearray(original)
        damage(data, random.Random(seed))
        result = run_on(data, command)
        is_noticed = b"damaged: " in result.stderr or b".comment was removed" in result.stdout
        verdict = ("crashed" if result.returncode not in (0, 1) else
                   "noticed" if is_noticed else
                   "harmless" if (result.stdout, result.stderr) == (clean.stdout, clean.stderr) else
                   "silent")
        tally[verdict] += 1
        if verdict in ("crashed", "silent"):
            print(f"seed {seed}: {verdict}", file=sys.stderr)
    print(path, dict(tally))
    return tally["crashed"] + tally["silent"] > 0 or tally["noticed"] == 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
