"""Small programs from csmith. A few of them never end."""
import subprocess
import tempfile

COMMAND = """csmith --max-funcs 3 --max-block-depth 3 --max-block-size 3 --max-expr-complexity 3
    --max-array-dim 1 --max-array-len-per-dim 3 --max-pointer-depth 1 --max-struct-fields 3
    --no-argc --no-unions --concise --seed""".split()


def program(seed):
    with tempfile.TemporaryDirectory() as folder:  # csmith leaves a file where it runs
        return subprocess.check_output([*COMMAND, str(seed)], cwd=folder, text=True)
