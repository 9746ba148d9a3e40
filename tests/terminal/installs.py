"""Install as users do, each time into a clean environment outside the checkout, and use what was installed.

`installs`: a wheel built here and `git+file://` each play a game against master.
`floor`: the tests run on the oldest dependencies that pyproject.toml allows.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.terminal import Terminal, by_keys, play_on

ROOT = Path(__file__).parents[2]


def environment(folder, *requirements):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", *requirements], check=True, cwd=folder)
    return folder / "bin"


def installs(scratch):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, ROOT], check=True, capture_output=True
    )
    sources = {"wheel": next(scratch.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
    with ThreadPoolExecutor() as pool:
        programs = list(pool.map(lambda name: environment(scratch / name, sources[name]) / "spite", sources))
    for name, program in zip(sources, programs, strict=True):
        os.environ["SPITE_HOME"] = str(scratch / name / "home")
        game = "play", "--bot", "master", "--deal", name, "--rule", "payoff-size=5", "--speed", "instant"
        with Terminal(*game, program=str(program)) as terminal:
            terminal.until("YOUR TURN")
            terminal.send("?")
            terminal.until("Rules and keys")
            terminal.send("?")
            play_on(terminal, by_keys)
        print(f"{name}: installed, showed its help and played master to the end")


def floor(scratch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    oldest = [bound.replace(">=", "==") for bound in project["dependencies"] + extras["train"]]
    tools = [tool for tool in extras["dev"] if tool.startswith(("pytest", "hypothesis", "pexpect", "pyte"))]
    programs = environment(scratch / "floor", ROOT, *oldest, *tools)
    # The snapshots hold one release's drawing.
    tests = [programs / "pytest", "-q", "-n", "auto", "--dist", "loadgroup", "-k", "not test_the_table["]
    subprocess.run(tests, check=True, cwd=ROOT)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"installs": installs, "floor": floor}[sys.argv[1]](Path(scratch))
