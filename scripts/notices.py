"""Checks the licences of the dependencies, and collects the notices that they require."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from executables import ROOT, UserError, read_output, read_text, require_executable, run_command

# The release workflow sets this to the URL of the commit that it builds.
SOURCE_VARIABLE = "AJEDRECISTA_SOURCE"
NO_SOURCE = (
    "This copy was built without the address of its source. "
    "Ask whoever gave it to you or hosts it: the GPL obliges them to provide the source."
)

COPYRIGHT = "Copyright (C) 2027 The Ajedrecista developers"
# The standard library and its vendored crates, with the copyright holders from their MIT licences.
# The toolchain's COPYRIGHT-library.html omits addr2line and miniz_oxide.
STANDARD_LIBRARY = {
    "std, libc, gimli": "The Rust Project Developers",
    "addr2line, object": "2015-2018 The gimli Developers",
    "adler2": "Jonas Schievink",
    "cfg-if, dlmalloc, rustc-demangle": "2014 Alex Crichton",
    "hashbrown": "2016 Amanieu d'Antras",
    "memchr": "2015 Andrew Gallant",
    "miniz_oxide": "2013-2014 RAD Game Tools and Valve Software, 2010-2014 Rich Geldreich and Tenacious Software LLC, "
    "2017 Frommi, 2017-2024 oyvindln",
}
PROJECT_LICENCE = "GPL-3.0-or-later"
PROJECT_LICENCE_NOTICE = "Under the GNU General Public License, version 3 or later, as Ajedrecista is."
# SPDX identifiers in order of preference, each with the first words of its terms, which identify its licence file.
ACCEPTED_LICENCES = {
    "MIT": "Permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "Apache-2.0": "Apache License Version 2.0, January 2004",
    "Unicode-3.0": "UNICODE LICENSE V3",
    "BSL-1.0": "Boost Software License",
    "Zlib": "This software is provided 'as-is'",
    PROJECT_LICENCE: "GNU GENERAL PUBLIC LICENSE",
}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright", re.IGNORECASE)
NOTICE_FILE = re.compile(r"notice", re.IGNORECASE)

# An entry of `packages` in the output of `cargo metadata`.
Crate = dict[str, Any]


@dataclass(frozen=True)
class Notice:
    """A text that must accompany every copy of `package`."""

    package: str
    text: str


def get_source_url() -> str | None:
    url = os.environ.get(SOURCE_VARIABLE)
    if url and not re.fullmatch(r"https?://\S+", url):
        raise UserError(f"{SOURCE_VARIABLE} must be an http or https URL, not {url!r}")
    return url or None


def list_crates(target: str, *feature_arguments: str) -> list[Crate]:
    """Returns the dependencies of a build for `target`, without build and dev dependencies."""
    cargo = require_executable("cargo")
    run_command(cargo, "fetch", "--locked")
    # `cargo metadata` has the details, but unifies features with those of the dev dependencies.
    tree_arguments = ["--frozen", "--edges=normal", "--prefix=none", f"--target={target}", *feature_arguments]
    tree = read_output(cargo, "tree", *tree_arguments, cwd=ROOT)
    metadata = json.loads(read_output(cargo, "metadata", "--frozen", "--all-features", "--format-version=1", cwd=ROOT))
    crates = {(crate["name"], crate["version"]): crate for crate in metadata["packages"]}
    _root, *dependencies = re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)
    return [crates[key] for key in sorted(set(dependencies))]


def select_licences(expression: str) -> list[str] | None:
    """Returns the preferred licences that satisfy an SPDX expression, or None if the accepted ones cannot."""
    # Older crates write OR as a slash.
    expression = expression.replace("/", " OR ")
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], " AND ".join(select_licences(group[1]) or ["rejected"]))
    preference = list(ACCEPTED_LICENCES)
    alternatives = [[term.strip() for term in option.split(" AND ")] for option in expression.split(" OR ")]
    accepted = [licences for licences in alternatives if set(licences) <= set(preference)]
    return min(accepted, key=lambda licences: max(map(preference.index, licences)), default=None)


def collect_crate_notices(target: str, *feature_arguments: str) -> Iterator[Notice]:
    """Yields the notices of every crate in a build for `target`, and of the standard library."""
    crates = list_crates(target, *feature_arguments)
    for crate in crates:
        name = f"{crate['name']} {crate['version']}"
        licences = select_licences(crate["license"] or "")
        if not licences:
            raise UserError(f"the licence {crate['license']!r} of crate {name} is not in ACCEPTED_LICENCES")
        for licence in licences:
            texts = [PROJECT_LICENCE_NOTICE] if licence == PROJECT_LICENCE else read_licence_files(crate, licence)
            if not texts:
                holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
                texts = [f"Copyright (c) {holders}\n\n{find_terms(crates, licence)}"]
            yield from (Notice(name, text) for text in texts)
        yield from (Notice(name, text) for text in read_matching_files(get_directory(crate), NOTICE_FILE))
    copyrights = "".join(f"{names}: Copyright (c) {holder}\n" for names, holder in STANDARD_LIBRARY.items())
    yield Notice("The Rust standard library", f"{copyrights}\n{find_terms(crates, 'MIT')}")


def collect_npm_notices(project: Path) -> Iterator[Notice]:
    """Yields the notices of every installed package of `project`, except dev dependencies."""
    for path, package in json.loads(read_text(project / "package-lock.json"))["packages"].items():
        if not path or package.get("dev"):
            continue
        name = f"{path.rpartition('node_modules/')[2]} {package['version']}"
        if package.get("license") == PROJECT_LICENCE:
            texts = [PROJECT_LICENCE_NOTICE]
        elif not (texts := read_matching_files(project / path, LICENCE_FILE)):
            raise UserError(f"npm package {name} has no licence file")
        yield from (Notice(name, text) for text in texts + read_matching_files(project / path, NOTICE_FILE))


def get_directory(crate: Crate) -> Path:
    return Path(crate["manifest_path"]).parent


def extract_terms(text: str, licence: str) -> str | None:
    """Returns `text` from the start of the terms of `licence`, or None if it is another licence."""
    match = re.search(r"\s+".join(map(re.escape, ACCEPTED_LICENCES[licence].split())), text)
    return text[match.start() :] if match else None


def read_licence_files(crate: Crate, licence: str) -> list[str]:
    return [text for text in read_matching_files(get_directory(crate), LICENCE_FILE) if extract_terms(text, licence)]


def find_terms(crates: list[Crate], licence: str) -> str:
    """Returns the terms of `licence` without a copyright line, for a package that has no licence file."""
    for crate in crates:
        for text in read_matching_files(get_directory(crate), LICENCE_FILE):
            if terms := extract_terms(text, licence):
                return terms
    raise UserError(f"no crate has a file with the text of the licence {licence}")


def read_matching_files(directory: Path, pattern: re.Pattern[str]) -> list[str]:
    return [read_text(path) for path in sorted(directory.iterdir()) if pattern.match(path.name) and path.is_file()]


def format_notices(notices: list[Notice]) -> str:
    """Formats each distinct text once, under the packages that share it."""
    packages_by_text: dict[str, set[str]] = {}
    for notice in notices:
        packages_by_text.setdefault(notice.text.strip(), set()).add(notice.package)
    sections = [f"=== {', '.join(sorted(packages))}\n\n{text}\n" for text, packages in packages_by_text.items()]
    return "\n".join(sections)
