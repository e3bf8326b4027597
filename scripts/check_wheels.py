"""Checks that every dependency has a wheel for each platform, so that pip compiles only the kernel.

pip reads environment markers as the machine that runs it, so a package that only another system
asks for, such as tzdata on Windows, is not looked up.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
# pip counts a wheel for an older macOS, but must be told each older version of glibc.
MANYLINUX = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29))]
PLATFORMS = {
    "Linux x86-64": [f"{tag}_x86_64" for tag in MANYLINUX],
    "Linux arm64": [f"{tag}_aarch64" for tag in MANYLINUX],
    "macOS 13 x86-64": ["macosx_13_0_x86_64"],
    "macOS 13 arm64": ["macosx_13_0_arm64"],
    "Windows x86-64": ["win_amd64"],
}


def has_wheels(requirements: list[str], tags: list[str]) -> bool:
    """If one is missing, pip names it on standard error."""
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        options = ["--only-binary", ":all:", *(f"--platform={tag}" for tag in tags)]
        return subprocess.run([*download, *options, *requirements]).returncode == 0


def main() -> int:
    requirements = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]["dependencies"]
    status = 0
    for platform, tags in PLATFORMS.items():
        if has_wheels(requirements, tags):
            print(f"{platform}: every dependency has a wheel", flush=True)
        else:
            print(f"{platform}: a wheel is missing", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
