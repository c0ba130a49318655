"""Compile every module whose first line is a Cython directive."""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

if sys.maxsize < 2**32 or sys.byteorder != "little":
    sys.exit(
        "termex needs a 64-bit Python on a little-endian machine, such as x86-64 or Arm64. "
        f"This one is {sys.maxsize.bit_length() + 1}-bit and {sys.byteorder}-endian."
    )

# Every module would otherwise carry code for introspection and for pickling, which few need.
# A class that is pickled says so with `@cython.auto_pickle(True)`.
DIRECTIVES = {"language_level": 3, "binding": False, "auto_pickle": False}
# Cython's own helper functions are compiled once, into this module, for all the others.
HELPERS = "termex.native.cython_helpers"


def c_flags(level: str) -> list[str]:
    if sys.platform == "win32":
        # Microsoft's compiler has no prefetch of that name, and does without.
        flags = ["/O2", "/D__builtin_prefetch=(void)"]
    else:
        # Wrapping arithmetic, which Python asks for, keeps GCC from vectorising some loops.
        # Fused multiply-adds would make the last digits of scores differ between processors.
        flags = [level, "-g0", "-w", "-fno-wrapv", "-ffp-contract=off"]
    return flags + os.environ.get("TERMEX_CFLAGS", "").split()


extensions = []
# The largest go first, so that no core is left to finish one alone.
for module in sorted(Path("termex").rglob("*.py"), key=lambda path: (-path.stat().st_size, path)):
    first_line = module.read_bytes().partition(b"\n")[0]
    if first_line.startswith(b"# cython:"):
        # A module that keeps its bounds checks mostly calls Python, and gains little from -O3.
        flags = c_flags("-O3" if b"boundscheck=False" in first_line else "-O1")
        name = ".".join(module.with_suffix("").parts)
        extensions.append(Extension(name, [str(module)], extra_compile_args=flags))
extensions.append(Extension(HELPERS, [], extra_compile_args=c_flags("-O3")))

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/c",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=HELPERS,
        shared_utility_features_disabled=["MemoryView"],  # no module has a typed memoryview
        # A process that is not forked would run this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
