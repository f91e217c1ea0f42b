"""A download's Python runs this as it starts, and so does each process that the game starts."""

import os
import sys

# Another Python on this computer must have no say in this one.
os.environ.pop("PYTHONHOME", None)
os.environ.update(PYTHONNOUSERSITE="1", PYTHONDONTWRITEBYTECODE="1")
sys.dont_write_bytecode = True

if sys.platform != "darwin":
    # The shipped machine code is for any processor that numpy runs on.
    os.environ.update(NUMBA_CPU_NAME="x86-64-v2", NUMBA_CPU_FEATURES="+sse4.2")
    launcher = "Hexfront.exe" if sys.platform == "win32" else "hexfront"
    os.environ["HEXFRONT_LAUNCHER"] = os.path.normpath(f"{sys.prefix}/../{launcher}")
