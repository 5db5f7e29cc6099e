"""scripts/release. The archives take minutes to build, so .ci/run builds them and passes their paths."""

import html
import os
import re
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import executables
import notices
import pytest
import toolchain
from support import CENTRE_FEN, run_captured

WINDOWS_SYSTEM_DLLS = {
    "advapi32.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "oleaut32.dll",
    "user32.dll",
    "userenv.dll",
}


def unpack_archive(variable: str, directory: Path) -> Path:
    archive = os.environ.get(variable) or pytest.skip(f"not run: {variable} names no archive")
    shutil.unpack_archive(archive, directory)
    (root,) = directory.iterdir()
    for document in ["LICENSE", "README.md", "docs/uci.md", "docs/guis.md", "scripts/match", "scripts/lichess/krk.yml"]:
        assert (root / document).read_bytes() == (executables.ROOT / document).read_bytes()
    assert b"<title>El Ajedrecista</title>" in (root / "ajedrecista.html").read_bytes()
    return root


def assert_lists_every_crate(text: str, target: str, *features: str) -> None:
    command = [
        "cargo",
        "tree",
        "--locked",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        f"--target={target}",
        *features,
    ]
    tree = run_captured(command, check=True, cwd=executables.ROOT).stdout
    crates = {f"{name} {version}" for name, version in re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)[1:]}
    listed_crates = {name for heading in re.findall(r"=== (.*)", text) for name in heading.split(", ")}
    assert crates and crates <= listed_crates
    assert "Copyright (c) 2015 Andrew Gallant" in text and "<copyright holders>" not in text
    assert notices.COPYRIGHT in text and notices.COPYRIGHT in executables.read_text(executables.ROOT / "README.md")
    standard_library_notice = text.partition("=== The Rust standard library")[2].partition("===")[0]
    assert all(
        name in standard_library_notice for name in ["hashbrown", "gimli", "addr2line", "miniz_oxide", "dlmalloc"]
    )


def test_page_contains_every_notice(page_file: Path) -> None:
    footer = page_file.read_text(encoding="utf-8").rpartition("<footer")[2]
    expected_tags = {"details", "summary", "span", "p", "a", "pre", "footer", "body", "html"}
    assert set(re.findall(r"</?(\w+)", footer)) <= expected_tags
    text = html.unescape(footer)
    assert executables.read_text(executables.ROOT / "LICENSE") in text
    assert executables.read_text(executables.ROOT / "src/web/frontend/node_modules/preact/LICENSE").strip() in text
    assert "=== @lichess-org/chessground" in text
    assert (notices.get_source_url() or notices.NO_SOURCE) in text
    assert_lists_every_crate(text, toolchain.WASM, "--no-default-features", "--features=web")


def test_page_validates_source_url(monkeypatch: pytest.MonkeyPatch) -> None:
    format_source_notices = runpy.run_path(str(executables.ROOT / "scripts/page"))["format_source_notices"]
    monkeypatch.setenv(notices.SOURCE_VARIABLE, 'https://example.org/?a&b"<')
    assert all('<a href="https://example.org/?a&amp;b&quot;&lt;">' in markup for markup in format_source_notices())
    monkeypatch.setenv(notices.SOURCE_VARIABLE, "")
    assert format_source_notices()[0] == notices.NO_SOURCE
    monkeypatch.setenv(notices.SOURCE_VARIABLE, "my/repository")
    with pytest.raises(executables.UserError, match="http or https"):
        format_source_notices()


def test_applies_pathext_on_windows(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "tool.EXE").touch()
    monkeypatch.setenv("PATHEXT", ".COM;.EXE")
    monkeypatch.setattr(executables, "sys", SimpleNamespace(platform="win32"))
    assert executables.find_executable(str(tmp_path / "tool")) == str(tmp_path / "tool.EXE")
    assert executables.find_executable(str(tmp_path / "other")) is None


def test_linux_executable_runs_statically_linked(tmp_path: Path) -> None:
    executable = unpack_archive("LINUX_ARCHIVE", tmp_path) / "ajedrecista"
    assert_lists_every_crate(
        executables.read_text(executable.with_name("NOTICES.txt")), toolchain.query_rustc("host-tuple")
    )
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in executables.read_text(executable.with_name("NOTICES.txt"))
    assert "NEEDED" not in run_captured(["objdump", "-p", executable], check=True).stdout
    output = run_captured([executable], check=True, input=f"position fen {CENTRE_FEN}\ngo\n", env={}).stdout
    assert output.endswith("bestmove a1a2\n")


def test_windows_executable_imports_system_dlls(tmp_path: Path) -> None:
    executable = unpack_archive("WINDOWS_ARCHIVE", tmp_path) / "ajedrecista.exe"
    assert_lists_every_crate(executables.read_text(executable.with_name("NOTICES.txt")), toolchain.WINDOWS)
    headers = run_captured([f"{toolchain.MINGW}-objdump", "-p", executable], check=True).stdout
    libraries = set(re.findall(r"dll name: (\S+)", headers.lower()))
    assert libraries and libraries <= WINDOWS_SYSTEM_DLLS


@pytest.mark.parametrize(
    ("system", "expected_error"),
    [("windows", "apt install gcc-mingw"), ("linux" if sys.platform == "darwin" else "macos", "can be built only on")],
)
def test_release_names_missing_prerequisite(tmp_path: Path, system: str, expected_error: str) -> None:
    command = [sys.executable, executables.ROOT / "scripts/release", system]
    run = run_captured(command, env=os.environ | {"PATH": str(tmp_path)})
    assert run.returncode and expected_error in run.stderr and run.stderr.count("\n") == 1 and not run.stdout


def test_missing_target_names_rustup(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(toolchain, "query_rustc", lambda _: str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(executables.UserError, match="cannot find 'rustup'; get rustup from"):
        toolchain.configure_cargo(toolchain.WASM)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("Apache-2.0 OR MIT", ["MIT"]),
        ("Unlicense/MIT", ["MIT"]),
        ("(Apache-2.0 OR MIT) AND BSD-3-Clause", ["MIT", "BSD-3-Clause"]),
        ("Apache-2.0 WITH LLVM-exception OR Apache-2.0", ["Apache-2.0"]),
        ("(MIT AND SSPL-1.0) OR Zlib", ["Zlib"]),
        ("MIT AND (GPL-2.0-only OR SSPL-1.0)", None),
        ("GPL-2.0-only", None),
        ("", None),
    ],
)
def test_selects_only_accepted_licences(expression: str, expected: list[str] | None) -> None:
    assert notices.select_licences(expression) == expected


def test_rejected_licence_stops_build(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(notices, "list_crates", lambda _: [{"name": "a", "version": "1.0.0", "license": None}])
    with pytest.raises(executables.UserError, match="crate a 1.0.0 is not in ACCEPTED_LICENCES"):
        list(notices.collect_crate_notices(toolchain.WASM))


def test_child_process_times_out() -> None:
    with pytest.raises(executables.UserError, match="timed out after 0.1 s"):
        executables.run_process(sys.executable, "-c", "import time; time.sleep(60)", timeout=0.1)
