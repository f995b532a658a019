"""Compiled packs as a Python package, and as a wheel that offers them through an entry point."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import re
import sys
import sysconfig
import zipfile
from pathlib import Path

from dslc.build.cache import cache_folder
from dslc.build.files import write_file
from dslc.build.toolchain import SUFFIX
from dslc.build.user import build_rules
from dslc.errors import UsageError
from dslc.packs import pack_named
from dslc.packs.pack import INDEX
from dslc.packs.shipped import ENTRY_POINTS
from dslc.version import VERSION

_NAME = re.compile(r"[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?", re.ASCII)
_VERSION = re.compile(r"\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?(\+[a-z0-9.]+)?", re.ASCII)
_OWN_FILE = re.compile(r"(dslc_pack|notes)_[0-9a-f]{24}\..*")


def package_files(paths: list[str]) -> dict[str, bytes]:
    """All that the packs need at run time, which is neither their sources nor a compiler."""
    folder = Path(cache_folder())
    manifests = [each["manifest"] for each in build_rules(paths, folder, "-O2", True)]
    names = [each["module"] + SUFFIX for each in manifests]
    names += [each["notes"] + suffix for each in manifests for suffix in (".interface", ".guide")]
    files = {name: (folder / name).read_bytes() for name in names}
    return files | {INDEX: json.dumps({"packs": manifests}).encode()}


def write_package(paths: list[str], folder: Path) -> None:
    """Packs from an earlier build there are replaced, and other files are left alone."""
    files = package_files(paths)
    for name, content in files.items():
        write_file(folder / name, content)
    for each in folder.iterdir():
        if _OWN_FILE.fullmatch(each.name) and each.name not in files:
            each.unlink()


def _tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"


def _requirements(index: bytes) -> list[str]:
    """dslc, and the distributions whose packs are imported."""
    manifests = json.loads(index)["packs"]
    names = {name for each in manifests for name in each["needs"]}
    packs = map(pack_named, names - {each["name"] for each in manifests})
    return [f"dslc=={VERSION}", *sorted({p.origin for p in packs if p and p.origin})]


def _archive(files: dict[str, bytes], record: str) -> bytes:
    """With fixed dates, so that the same files give the same bytes."""
    lines = []
    for name, content in files.items():
        checksum = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        lines.append(f"{name},sha256={checksum.decode()},{len(content)}\n")
    files = files | {record: "".join([*lines, f"{record},,\n"]).encode()}
    with io.BytesIO() as buffer:
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def write_wheel(paths: list[str], folder: Path, name: str, version: str) -> Path:
    if not _NAME.fullmatch(name):
        raise UsageError(f"'{name}' cannot be the name of a distribution; give one with --name")
    if not _VERSION.fullmatch(version):
        raise UsageError(f"'{version}' is not a version such as 1.2.0")
    stem = re.sub(r"[-_.]+", "_", name).lower()
    if stem == "dslc":
        raise UsageError("a wheel named 'dslc' would replace dslc itself")
    package, info = f"_{stem}_dslc_packs", f"{stem}-{version}.dist-info"
    packs = package_files(paths)
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += ["Summary: Compiled rewrite rules for dslc"]
    metadata += [f"Requires-Dist: {each}" for each in _requirements(packs[INDEX])]
    wheel = ["Wheel-Version: 1.0", "Generator: dslc", "Root-Is-Purelib: false", f"Tag: {_tag()}"]
    texts = {
        f"{package}/__init__.py": ['"""Compiled packs, which dslc finds by an entry point."""'],
        f"{info}/METADATA": metadata,
        f"{info}/WHEEL": wheel,
        f"{info}/entry_points.txt": [f"[{ENTRY_POINTS}]", f"{stem} = {package}"],
    }
    files = {f"{package}/{file}": content for file, content in packs.items()}
    files |= {file: "\n".join([*lines, ""]).encode() for file, lines in texts.items()}
    target = folder / f"{stem}-{version}-{_tag()}.whl"
    write_file(target, _archive(files, f"{info}/RECORD"))
    return target
