"""Makes or removes the Makefile's virtual environment, and never deletes anything else.

It must start on Pythons that are too old for the library, so that it can say so.
"""

import argparse
import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)  # requires-python, in pyproject.toml
USUAL_FOLDER = Path(__file__).resolve().parents[1] / ".venv"
STAMP = ".installed"  # the Makefile writes it once the library is installed

# What venv, virtualenv and pip put at the top of an environment, in lower case.
PARTS = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "man", "pyvenv.cfg"}
PARTS |= {".ds_store", ".gitignore", ".lock", "cachedir.tag", STAMP}

WHO_ARE_YOU = "import sys; print(ascii((sys.version_info[:3], sys.base_prefix)))"


def identify(python):
    """A Python's version and where it is installed, or None if it does not run."""
    try:
        return ast.literal_eval(subprocess.check_output([python, "-I", "-c", WHO_ARE_YOU]).decode())
    except (OSError, subprocess.CalledProcessError):
        return None


def python_in(folder):
    return str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def is_this_python(version, prefix):
    return version == sys.version_info[:3] and os.path.samefile(prefix, sys.base_prefix)


def is_free(folder):
    return not os.path.lexists(folder) or (folder.is_dir() and not os.listdir(folder))


def require_a_venv(folder):
    if not (folder / "pyvenv.cfg").is_file():
        refuse(folder, "is not a virtual environment")


def refuse(folder, problem):
    sys.exit(f"{folder} {problem}, so it is left alone. Move it, or name another with VENV=folder.")


def remove(folder):
    if is_free(folder):
        return
    require_a_venv(folder)
    if folder.is_symlink():
        refuse(folder, "is a link")
    for name in sorted(os.listdir(folder)):
        if name.lower() not in PARTS and not name.startswith(".with-"):
            refuse(folder, f"holds {name}, which is no part of a virtual environment")
    shutil.rmtree(folder)


def make(folder, any_python):
    found = None
    if not is_free(folder):
        require_a_venv(folder)
        found = identify(python_in(folder))
    suitable = found and found[0] >= OLDEST and (any_python or is_this_python(*found))
    if suitable and (folder / STAMP).exists():
        return
    if suitable:  # an earlier attempt may have stopped before it had pip
        run(python_in(folder), "-m", "ensurepip")
        return
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            f"cardrules needs Python {dotted(OLDEST)} or later, and {sys.executable} is "
            f"{dotted(sys.version_info[:3])}.\nName a newer one, as in: make demo PYTHON=python3.12"
        )
    if not is_free(folder):
        problem = f"was made by Python {dotted(found[0])} in {found[1]}" if found else "is broken"
        if folder.resolve() != USUAL_FOLDER and not (folder / STAMP).exists():
            refuse(folder, f"{problem}. It is not the Makefile's own")
        remove(folder)
        print(f"{folder} {problem}. Making it again with {sys.executable}.", flush=True)
    run(sys.executable, "-m", "venv", str(folder))


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(done.stdout.decode(errors="replace"))


def dotted(version):
    return ".".join(map(str, version))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--any-python", action="store_true", help="keep any that is new enough")
    parser.add_argument("--remove", action="store_true")
    args = parser.parse_args()
    if args.remove:
        remove(args.folder)
    else:
        make(args.folder, args.any_python)
