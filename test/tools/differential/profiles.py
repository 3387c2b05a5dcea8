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
