"""Turn off each of the kernel's checks in turn, and see that a test of the kernel then fails.

python tests/soundness/mutants.py
"""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from symlt.kernel import theorem

KERNEL = Path(theorem.__file__).parent
TESTS = Path(__file__).parents[1] / "kernel"


def checks():
    for path in sorted(KERNEL.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "require":
                yield str(path), node.lineno


def run_without(file, line):
    require = theorem.require

    def lenient(condition, reason):
        if not condition:
            caller = sys._getframe(1)
            require((caller.f_code.co_filename, caller.f_lineno) == (file, line), reason)

    theorem.require = lenient
    return pytest.main(["-qx", "-p", "no:cacheprovider", str(TESTS)])


def noticed(file, line):
    return subprocess.run([sys.executable, __file__, file, str(line)], capture_output=True, check=False).returncode == 1


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(run_without(sys.argv[1], int(sys.argv[2])))
    everything = list(checks())
    missed = [f"{Path(file).name}:{line}" for file, line in everything if not noticed(file, line)]
    print(f"{len(everything) - len(missed)} of {len(everything)} checks fail a test when turned off", *missed, sep="\n")
    sys.exit(bool(missed))
