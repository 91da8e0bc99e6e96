"""Run `python start.py` to begin. `python start.py check` is `gradebox check`, and so on.

The first run installs what is needed into .venv, beside this file. Later runs need no network.
"""

import contextlib
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
STATE = HERE / ".gradebox"
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    kit = json.loads((STATE / "kit.json").read_bytes())
    installed = VENV / "kit-version"
    if PYTHON.exists() and installed.exists() and installed.read_text() == kit["version"]:
        return
    print("Setting up. This needs the network, once, and takes a minute.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check", "install"]
    wheel = str(STATE / kit["wheel"])
    try:
        if not (PYTHON.exists() and installed.exists()):
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        subprocess.run([*pip, "--force-reinstall", "--no-deps", wheel], check=True)
        subprocess.run([*pip, wheel, *kit["packages"]], check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Setting up failed: see above. Check your network, then run this again.")
    except KeyboardInterrupt:
        sys.exit("Setting up was stopped. Run this again to finish it.")
    # So that a failing call, pasted into a file anywhere in here, can import from `exercises`.
    for packages in [*VENV.glob("lib/*/site-packages"), *VENV.glob("Lib/site-packages")]:
        (packages / "workspace.pth").write_text(os.path.relpath(HERE, packages))
    installed.write_text(kit["version"])


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python the student has)
        sys.exit("This course needs Python 3.11 or later. Install it, then run this again.")
    if not STATE.is_dir():
        sys.exit("Unzip the whole kit first, then run this from the unzipped folder.")
    install()
    python = "python3" if "python3" in Path(sys.executable).name else "python"
    typed = f'{python} "{sys.argv[0]}"' if " " in sys.argv[0] else f"{python} {sys.argv[0]}"
    os.environ.update(GRADEBOX_COMMAND=typed, PYTHONUTF8="1")
    program = f"from grader.cli import main; main(prog_name={typed!r})"
    arguments = ["--help"] if sys.argv[1:] == ["help"] else sys.argv[1:] or ["list"]
    command = [str(PYTHON), "-P", "-c", program, "--course", str(HERE), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
