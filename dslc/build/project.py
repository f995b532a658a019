"""The build of dslc itself: `generated/` from `rules/`, and every library, in place.

A library is kept under a digest of all that goes into it, so only what changed is compiled again.
"""

from __future__ import annotations

import compileall
import fcntl
import json
import marshal
import os
import pickle
import re
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import Cython
from dslc_engine import CORE, is_in_core

from dslc.build.files import write_file
from dslc.build.manifest import manifest_of, write_notes
from dslc.build.sealed import read_sealed, sealed
from dslc.build.stamps import Headers, engine_stamps
from dslc.build.toolchain import (
    EXECUTOR,
    PRIMITIVES,
    SUFFIX,
    c_flags,
    compile_module,
    link_objects,
    optimization,
)
from dslc.compiler.emit.engine_api import ENGINE
from dslc.compiler.pipeline import Compilation
from dslc.compiler.report import Report
from dslc.compiler.syntax import nodes as s
from dslc.compiler.syntax import parse_file
from dslc.packs.built_in import BUILT_IN_INDEX
from dslc.packs.manifest import Manifest
from dslc.packs.pack import ENGINE_STAMPS
from dslc.packs.sources import digest, read_sources


@dataclass
class _Library:
    source: Path
    module: str
    key: str


def _digest_of(*patterns: tuple[Path, str]) -> str:
    files = sorted(each for folder, pattern in patterns for each in folder.rglob(pattern))
    return digest(*(each.read_text(encoding="utf-8") for each in files))


def _library(source: Path, module: str, headers: Headers) -> _Library:
    """Comments do not count: those of a pack hold line numbers, which shift with any edit."""
    text = source.read_text(encoding="utf-8")
    code = re.sub(r"(?m)^ *#.*\n", "", text) if module.startswith("dslc_packs.") else text
    tools = [SUFFIX, Cython.__version__, os.environ.get("CC", ""), *c_flags(*optimization(module))]
    used = sorted(headers.used_by(code).values())
    return _Library(source, module, digest(module, code, *tools, *headers.rest, *used))


def _libraries(root: Path) -> list[_Library]:
    """The executor's headers bear on its own modules alone, and its C headers on just one."""
    every = sorted([*ENGINE.rglob("*.h"), *ENGINE.rglob("*.pxd")])
    loops = sorted(EXECUTOR.rglob("*.h"))
    common = Headers([each for each in every if EXECUTOR not in each.parents])
    executor = Headers([each for each in every if each not in loops])
    primitives = Headers(loops)
    libraries = []
    for top in (ENGINE.parent, root / "generated"):
        for source in top.rglob("*.pyx"):
            module = ".".join(source.relative_to(top).with_suffix("").parts)
            headers = executor if EXECUTOR in source.parents else common
            libraries.append(
                _library(source, module, primitives if module == PRIMITIVES else headers)
            )
    return libraries


def _parse_cached(store: Path, version: str, file: str, text: str, report: Report) -> s.File:
    kept = store / f"{digest(version, file, text)}.tree"
    if content := read_sealed(kept):
        known: s.File = pickle.loads(content)
        return known
    parsed = parse_file(file, text, report)
    if not any(isinstance(each, s.Broken) for each in parsed.items):
        write_file(kept, sealed(pickle.dumps(parsed)))
    return parsed


def _generate(root: Path, store: Path) -> list[Manifest]:
    """Write each pack's Cython, interface, typed tree and sources. Return the manifests."""
    folder = root / "generated" / "dslc_packs"
    compiler = root / "dslc" / "compiler"
    version = _digest_of((compiler, "*.tx"), (compiler / "syntax", "*.py"), (compiler, "spans.py"))
    compilation = Compilation({}, built_in=True, parse=partial(_parse_cached, store, version))
    units = compilation.check(read_sources(os.path.relpath(root / "rules")))
    written = {
        folder / "__init__.py": b'"""The built-in packs of dslc, generated from its rules."""\n',
        folder / ENGINE_STAMPS: json.dumps(engine_stamps()).encode(),
    }
    for unit in units:
        name = unit.source.name
        written[folder / f"{name}.pyx"] = unit.emitted.cython.encode()
        written |= {
            folder / "rules" / name / file: text.encode()
            for file, text in unit.source.files.items()
        }
        write_notes(unit, folder / name)
        tree = pickle.dumps(replace(unit.program, interfaces={}, comments=[]))
        written[folder / f"{name}.tree"] = zlib.compress(tree, 1)
    for path, content in written.items():
        write_file(path, content)
    for path in [*folder.glob("*.*"), *folder.rglob("*.rules")]:
        if path not in written and (
            path.suffix == ".rules" or path.name.split(".")[0] not in compilation.units
        ):
            path.unlink()
    return [
        manifest_of(unit, f"dslc_packs.{unit.source.name}", unit.source.name, SUFFIX)
        for unit in units
    ]


def _kept(path: Path, make: Callable[[], bytes]) -> bytes:
    if content := read_sealed(path):
        return content
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another checkout may be at the same file
        content = read_sealed(path) or make()
        write_file(path, sealed(content))
    return content


def _compile(store: Path, library: _Library) -> bytes:
    links = not is_in_core(library.module)

    def make() -> bytes:
        print(f"compiling {library.module}", flush=True)
        flags = c_flags(*optimization(library.module))
        return compile_module(library.source, library.module, flags, links)

    return _kept(store / f"{library.key}.{'so' if links else 'o'}", make)


def _install(store: Path, libraries: list[_Library], contents: list[bytes]) -> None:
    core = {}
    for library, content in zip(libraries, contents, strict=True):
        if is_in_core(library.module):
            core[library.module] = library.key, content
        else:
            write_file(library.source.with_suffix(SUFFIX), content)
    keys, objects = zip(*(core[each] for each in sorted(core)), strict=True)
    linked = _kept(store / f"{digest(*keys)}.so", lambda: link_objects(objects, c_flags()))
    write_file(Path(CORE), linked)


def build_project(root: Path) -> None:
    """DSLC_BUILD_CACHE names a folder of compiled libraries that several checkouts can share."""
    store = Path(os.environ.get("DSLC_BUILD_CACHE") or root / "build")
    manifests = _generate(root, store)
    libraries = _libraries(root)
    libraries.sort(key=lambda each: -each.source.stat().st_size)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        _install(store, libraries, list(pool.map(partial(_compile, store), libraries)))
    tools = _digest_of((root / "dslc", "*.py"), (root / "dslc", "*.j2"), (ENGINE, "*.pxd"))
    build = digest(tools, repr(manifests), *sorted(each.key for each in libraries))
    index = json.loads(json.dumps({"build": build, "packs": manifests}))  # as a shipped one reads
    write_file(root / "generated" / "dslc_packs" / BUILT_IN_INDEX, marshal.dumps(index))
    for package in (root / "dslc", ENGINE, root / "generated" / "dslc_packs"):
        compileall.compile_dir(package, quiet=1)  # start-up must not depend on a writable checkout
