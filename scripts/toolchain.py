"""Runs cargo for a cross-compilation target."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from executables import ROOT, UserError, find_executable, read_output, require_executable, run_command

WASM = "wasm32-unknown-unknown"
# Unlike x86_64-pc-windows-gnu, this loads under Wine 8. Its standard library is distributed only as source.
WINDOWS = "x86_64-win7-windows-gnu"

MINGW = "x86_64-w64-mingw32"


@dataclass(frozen=True)
class Cargo:
    # The complete environment, including CARGO_BUILD_TARGET.
    environment: dict[str, str]
    # The parent of the profile directories, such as release/.
    output_directory: Path

    def run(self, *arguments: str) -> None:
        run_command(require_executable("cargo"), *arguments, environment=self.environment)


def configure_cargo(target: str) -> Cargo:
    """Returns a cargo for `target`, after installing the target's standard library if it is missing."""
    target_directory = ROOT / "target"
    environment = dict(os.environ)
    if target == WINDOWS:
        # RUSTC_BOOTSTRAP would invalidate the proc macros that are shared with other targets.
        target_directory /= "windows"
        environment |= get_windows_environment()
    install_standard_library(target)
    environment |= {"CARGO_BUILD_TARGET": target, "CARGO_TARGET_DIR": str(target_directory)}
    return Cargo(environment, target_directory / target)


def get_windows_environment() -> dict[str, str]:
    if not find_executable(f"{MINGW}-gcc"):
        raise UserError("cannot find MinGW; run 'apt install gcc-mingw-w64-x86-64-win32' or 'brew install mingw-w64'")
    suffix = WINDOWS.replace("-", "_")
    return {
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_STD": "std",
        f"CARGO_TARGET_{suffix.upper()}_LINKER": f"{MINGW}-gcc",
        f"CC_{suffix}": f"{MINGW}-gcc",
        f"AR_{suffix}": f"{MINGW}-ar",
    }


def query_rustc(key: str) -> str:
    return read_output(require_executable("rustc"), "--print", key, cwd=ROOT).strip()


def install_standard_library(target: str) -> None:
    library = Path(query_rustc("sysroot"), "lib/rustlib", "src/rust/library" if target == WINDOWS else target)
    if not library.is_dir():
        arguments = ["component", "add", "rust-src"] if target == WINDOWS else ["target", "add", target]
        run_command(require_executable("rustup"), *arguments)
