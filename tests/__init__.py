"""This runs before anything else is imported."""

import gc
import os
import sys

# Without cached bytecode, every process that a test starts compiles all of Canmou again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# At the default of 700, collecting garbage takes a tenth of the run.
gc.set_threshold(50_000)
