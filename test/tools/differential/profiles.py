"""Profiles that do not fit their program."""
import re


def distorted(text, generator, kind):
    """A text profile with every count drawn anew, or with some functions out of date."""
    def count(match):
        usual = [generator.randrange(10**i) for i in range(9)]
        return str(generator.choice([0, 0, 1, 2**62, *usual]))

    def function(match):
        if kind == "random":
            return match[1] + re.sub(r"\d+", count, match[2])
        counts = match[2].split()
        if generator.random() < 0.3:
            generator.shuffle(counts)
        return match[1] + "".join(f"{each}\n" for each in counts)

    if kind == "stale":
        text = re.sub(r"(?<=# Func Hash:\n)\d+",
                      lambda hash: generator.choice([hash[0]] * 5 + ["1"]), text)
    return re.sub(r"(# Counter Values:\n)((?:\d+\n)+)", function, text)


def with_lost_targets(text):
    """As if an earlier run, at other addresses, had made most of the indirect calls."""
    def site(match):
        runs = sum(int(line.rsplit(":", 1)[1]) for line in match[2].splitlines())
        return f"{int(match[1]) + 1}\n** External Symbol **:{2 * runs}\n{match[2]}"

    return re.sub(r"^(\d+)\n((?:[^\d#\n].*:\d+\n)+)", site, text, flags=re.MULTILINE)
