"""The tests that CPython's --enable-optimizations trains on. They have no scale."""
import sys
from test.libregrtest.main import main

# Some start a Python that ignores the environment. Only the tree's own then finds the library.
sys.executable = f"{sys.prefix}/python"
sys.argv[1:] = ["--pgo"]
main()
