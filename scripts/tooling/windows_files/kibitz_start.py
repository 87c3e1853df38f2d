"""Starts the command that the first argument names, with the Python in this folder."""

import os
import sys
from importlib.metadata import distribution

# -I shields this process from the settings of another Python. This shields its workers.
for variable in [name for name in os.environ if name.startswith("PYTHON")]:
    del os.environ[variable]
os.environ.update(PYTHONNOUSERSITE="1", PYTHONSAFEPATH="1")

del sys.argv[0]
if sys.argv[0] == "double-click":
    from kibitz.terminal.cli.double_click import main
else:
    main = distribution("kibitz").entry_points[sys.argv[0]].load()
sys.exit(main())
