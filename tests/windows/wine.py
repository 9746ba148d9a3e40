"""Run the tests on Windows' own Python and packages, under wine. Arguments go to pytest.

It needs wine, micromamba and GNU ld on the PATH. What it installs is kept for the next run, in
the folder that SPITE_WINE names, or else in the user's cache.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from platformdirs import user_cache_path

from tests.support.requirements import DEPENDENCIES, EXTRAS, ROOT, TEST_TOOLS

SCRATCH = Path(os.environ.get("SPITE_WINE") or user_cache_path("spite-tui-wine")).absolute()
PYTHON_FOLDER = SCRATCH / "python"
CHECKOUT = SCRATCH / "checkout"
# Python 3.12 aborts under wine 8.
PYTHON_VERSION = "3.11"
# pip picks dependencies for the system that it runs on, so these must be named.
WINDOWS_ONLY = ("colorama", "tzdata")
# cryptography needs this function, from a library that wine 8 lacks.
MISSING_LIBRARY = (
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
)


def in_wine(path):
    return str(PureWindowsPath("Z:", path))


ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(SCRATCH / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
    "WINEPATH": f"{in_wine(PYTHON_FOLDER)};{in_wine(PYTHON_FOLDER / 'Library/bin')}",
    "LANG": "C.UTF-8",
    "CONDA_OVERRIDE_WIN": "10",
    # Compiling anew at each start would take most of the time.
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": in_wine(SCRATCH / "bytecode"),
}


def run(*command, environment=ENVIRONMENT):
    subprocess.run(command, check=True, cwd=SCRATCH, env=environment, stdin=subprocess.DEVNULL)


def windows_python(*arguments):
    """Returns its status. Wine cannot give it a file for a standard stream, so it gets pipes."""
    with subprocess.Popen(
        ["wine", PYTHON_FOLDER / "python.exe", *arguments],
        cwd=CHECKOUT,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        python.stdin.close()
        while output := python.stdout.read1():
            os.write(sys.stdout.fileno(), output)
    return python.returncode


def pip(*arguments):
    quietly = ("--quiet", "--disable-pip-version-check")
    run(sys.executable, "-m", "pip", *arguments, *quietly, environment=os.environ)


def requirements():
    snapshots_textual = [pin for pin in EXTRAS["dev"] if pin.startswith("textual")]
    return [*DEPENDENCIES, *EXTRAS["notify"], *snapshots_textual, *TEST_TOOLS, *WINDOWS_ONLY, "pip"]


def install_python():
    shutil.rmtree(PYTHON_FOLDER, ignore_errors=True)
    source = ("--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON_VERSION}")
    run("micromamba", "create", "--quiet", "--yes", "--prefix", PYTHON_FOLDER, *source)
    wheels = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:")
    packages = PYTHON_FOLDER / "Lib/site-packages"
    pip("install", "--upgrade", "--no-compile", "--target", packages, *wheels, *requirements())
    definition = SCRATCH / "bcryptprimitives.def"
    definition.write_text(MISSING_LIBRARY)
    library = PYTHON_FOLDER / "bcryptprimitives.dll"
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, definition)
    run("wineboot", "--init")
    run("wine", "winecfg", "-v", "win10")


def install_spite():
    """From a wheel, by Windows' pip, as a player would."""
    wheels = SCRATCH / "wheels"
    shutil.rmtree(wheels, ignore_errors=True)
    pip("wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    (wheel,) = wheels.iterdir()
    options = ("--quiet", "--no-index", "--no-deps", "--no-compile", "--force-reinstall")
    options += ("--no-warn-script-location", "--disable-pip-version-check")
    if windows_python("-m", "pip", "install", *options, in_wine(wheel)):
        sys.exit("The wheel could not be installed under wine.")
    # The tests look for it beside Python, where a virtual environment has it.
    shutil.copy(PYTHON_FOLDER / "Scripts/spite.exe", PYTHON_FOLDER)


def copy_checkout():
    shutil.rmtree(CHECKOUT, ignore_errors=True)
    leave_out = shutil.ignore_patterns(".git", ".venv", ".hypothesis", ".*_cache", "__pycache__")
    shutil.copytree(ROOT, CHECKOUT, ignore=leave_out)


def main(arguments):
    if missing := [name for name in ("wine", "micromamba", "ld") if not shutil.which(name)]:
        sys.exit(f"Not on the PATH: {', '.join(missing)}")
    os.nice(10)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    installed = SCRATCH / "installed.txt"
    wanted = "\n".join([PYTHON_VERSION, *requirements()])
    if not installed.exists() or installed.read_text() != wanted:
        install_python()
        installed.write_text(wanted)
    copy_checkout()
    install_spite()
    return windows_python("-m", "pytest", "-p", "tests.windows.skips", "-q", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
