"""Builds the library, the commands and the built-in data with CMake, into thaw/native.

CMake reads CMAKE_BUILD_TYPE, CFLAGS and the like from the environment; CMAKE_ARGS adds arguments.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent

# Each is checked for by name, and mapped to the Debian package that has it.
PROGRAMS = {"cmake": "cmake", "pkg-config": "pkg-config"}
MODULES = {
    "cglm": "libcglm-dev",
    "expat": "libexpat1-dev",
    "jansson": "libjansson-dev",
    "libdeflate": "libdeflate-dev",
    "libenet": "libenet-dev",
    "libxxhash": "libxxhash-dev",
    "popt": "libpopt-dev",
    "stb": "libstb-dev",
}
OTHER_PACKAGES = ["gcc", "libc6-dev", "ninja-build", "libbz2-dev", "libstorm-dev"]
CLIENT_PACKAGES = ["libsdl2-dev", "libepoxy-dev", "fonts-dejavu-core"]


def succeeds(*command: str) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def refuse(cause: str) -> None:
    packages = sorted([*PROGRAMS.values(), *MODULES.values(), *OTHER_PACKAGES])
    sys.exit(
        f"thaw cannot be built: {cause}.\nOn Debian or Ubuntu, this installs all that it needs:\n"
        f"    sudo apt install {' '.join(packages)}"
    )


def require_dependencies() -> None:
    missing = [package for name, package in PROGRAMS.items() if not shutil.which(name)] or [
        package for name, package in MODULES.items() if not succeeds("pkg-config", "--exists", name)
    ]
    if missing:
        refuse(f"it needs {', '.join(missing)}")


def configure(folder: Path) -> None:
    """With the client if CMake finds what that needs, and otherwise without."""
    command = ["cmake", "-S", str(ROOT), "-B", str(folder), "--log-level=WARNING"]
    command += [f"-DCMAKE_BUILD_TYPE={os.environ.get('CMAKE_BUILD_TYPE') or 'Release'}"]
    # Warnings are errors in this project, and one from a newer compiler must not stop a user.
    command += [f"-DCMAKE_C_FLAGS={os.environ.get('CFLAGS', '')} -w"]
    if shutil.which("ninja") and "CMAKE_GENERATOR" not in os.environ:
        command += ["-G", "Ninja"]
    extra = shlex.split(os.environ.get("CMAKE_ARGS", ""))
    if succeeds("pkg-config", "--exists", "sdl2", "epoxy") and succeeds(
        *command, "-DTHAW_CLIENT=ON", *extra
    ):
        return
    if not succeeds(*command, "-DTHAW_CLIENT=OFF", *extra):
        refuse("CMake says above what is missing")
    print(f"thaw: building no window; it needs {', '.join(CLIENT_PACKAGES)}", file=sys.stderr)


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        require_dependencies()
        built = Path(self.build_temp).resolve()
        configure(built)
        cache = (built / "CMakeCache.txt").read_text(errors="replace")
        has_client = re.search(r"^THAW_CLIENT:\w+=(ON|TRUE|YES|Y|1)$", cache, re.I | re.M)
        programs = ["thaw", "thaw-client"] if has_client else ["thaw"]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        subprocess.run(
            ["cmake", "--build", built, "-j", jobs, "-t", "libthaw_shared", *programs], check=True
        )

        native = Path(self.get_ext_fullpath("thaw.native")).parent / "native"
        shutil.rmtree(native, ignore_errors=True)
        shutil.copytree(built / "share/thaw", native / "share/thaw")
        for name in ["libthaw.so", *programs]:
            shutil.copy(built / name, native)


def version() -> str:
    match = re.search(r"project\(thaw\s+VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())
    assert match
    return match[1]


setup(
    version=version(),
    ext_modules=[Extension("thaw.native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    # Nothing links to Python, so one wheel serves every later version.
    options={"build": {"build_base": "build/python"}, "bdist_wheel": {"py_limited_api": "cp311"}},
)
