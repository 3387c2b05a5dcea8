"""Offline training and evaluation of the models that the plugin ships."""
import sys
from pathlib import Path

# The commands of bench/ find the harness beside them. This gives it the same name here.
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
