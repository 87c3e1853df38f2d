"""Where Kibitz runs."""

import sys

IN_BROWSER = sys.platform == "emscripten"
"""There is one thread and one process, NumPy has no BLAS library, and files are in memory."""
