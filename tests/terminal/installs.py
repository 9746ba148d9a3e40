"""Install as users do, into a clean environment outside the checkout, and use the result.

`wheel` and `git-install`: a wheel built here, or `git+file://`, plays a game against master.
`floor`: the tests run on the oldest dependencies that pyproject.toml allows.
`newest PYTHON`: they run on that interpreter, with the newest dependencies.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.requirements import DEPENDENCIES, EXTRAS, ROOT, TEST_TOOLS
from tests.support.terminal import SHORT_GAME, Terminal, by_keys, play_on


def environment(folder, *requirements, python=sys.executable):
    inside = folder / "bin" / "python"
    # Our own pip saves seconds, but may not run on another Python.
    if python == sys.executable:
        subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
        pip = [python, "-m", "pip", "--python", inside]
    else:
        subprocess.run([python, "-m", "venv", folder], check=True)
        pip = [inside, "-m", "pip"]
    subprocess.run(
        [*pip, "install", "--quiet", "--disable-pip-version-check", *requirements],
        check=True,
        cwd=folder,
    )
    return folder / "bin"


def plays_master(scratch, source):
    program = environment(scratch / "installed", "--no-compile", source) / "spite"
    os.environ["SPITE_HOME"] = str(scratch / "home")
    with Terminal(*SHORT_GAME, program=str(program), PYTHONDONTWRITEBYTECODE="") as terminal:
        terminal.look("YOUR TURN")
        terminal.send("?")
        terminal.until("Rules and keys")
        terminal.send("?")
        play_on(terminal, by_keys)
    print("Installed, showed its help and played master to the end.")


def wheel(scratch):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    plays_master(scratch, next(scratch.glob("*.whl")))


def git_install(scratch):
    plays_master(scratch, f"git+{ROOT.as_uri()}")


def run_tests(programs):
    # The snapshots hold one release's drawing.
    chosen = "-k", "not test_looks.py or not test_the_table"
    subprocess.run(
        [programs / "pytest", "-q", "-n", "3", "--dist", "loadgroup", *chosen], check=True, cwd=ROOT
    )


def floor(scratch):
    bounds = [*DEPENDENCIES, *EXTRAS["notify"], *EXTRAS["train"]]
    oldest = [bound.replace(">=", "==") for bound in bounds]
    run_tests(environment(scratch / "floor", ROOT, *oldest, *TEST_TOOLS))


def newest(scratch, python):
    whole = f"{ROOT}[notify,train]"
    run_tests(environment(scratch / "newest", whole, *TEST_TOOLS, python=python))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check = {"wheel": wheel, "git-install": git_install, "floor": floor, "newest": newest}[
            sys.argv[1]
        ]
        check(Path(scratch), *sys.argv[2:])
