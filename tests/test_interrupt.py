"""Ctrl-C ends any command with the shell's usual status, and no traceback."""

import subprocess
import sys

import pytest

# As if the key were pressed while one module was being imported.
INTERRUPTING = """
import sys
from rummy_tools.__main__ import main

class Finder:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            raise KeyboardInterrupt

sys.meta_path.insert(0, Finder())
main()
"""


@pytest.mark.parametrize("module", ["click", "rummy_tools.cli.check"])
def test_ctrl_c_while_starting(module):
    code = INTERRUPTING.format(module=module)
    done = subprocess.run([sys.executable, "-c", code, "check", "gin"], capture_output=True, text=True)
    assert done.returncode == 130
    assert "Traceback" not in done.stderr
