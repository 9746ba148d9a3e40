"""What pyproject.toml asks for, for the checks that install the project somewhere else."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DEPENDENCIES = _PROJECT["dependencies"]
EXTRAS = _PROJECT["optional-dependencies"]
# Each check picks its own versions of what the product imports.
_NOT_TEST_TOOLS = ("apprise", "textual", "build", "import-linter", "mypy", "ruff")
TEST_TOOLS = [tool for tool in EXTRAS["dev"] if not tool.startswith(_NOT_TEST_TOOLS)]
