"""The cases in the folders here, which are named for their outcome.

roundtrip/  each .mlir prints as itself, also after a trip through the generic form
rejected/   each part of a .mlir, between `// -----` lines, has the error that it marks
rewrites/   each .mlir, after the passes on its first line, is its .expected file
mistakes/   each .rules has just the errors that it marks

A mark is `// error: TEXT` at the end of the faulty line; the message must hold TEXT.
"""

import re
import shlex
from pathlib import Path

import pytest

import dslc
from dslc.compiler.pipeline import Compilation
from dslc.packs import installed
from dslc.packs.sources import read_source

HERE = Path(__file__).parent


def cases(folder, pattern):
    paths = sorted((HERE / folder).rglob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(HERE)) for p in paths])


def marks(text):
    lines = enumerate(text.split("\n"), 1)
    return [(n, mark) for n, line in lines for mark in re.split(r" *// error: ", line)[1:]]


def assert_marked(error, text):
    found = [(each.line, each.message) for each in error.diagnostics if each.severity == "error"]
    assert [line for line, _ in found] == [line for line, _ in marks(text)], str(error)
    for (_, message), (_, mark) in zip(found, marks(text), strict=True):
        assert mark in message


@cases("roundtrip", "*.mlir")
def test_roundtrip(path):
    text = path.read_text(encoding="utf-8").rstrip("\n") + "\n"
    locations = "} loc(#loc" in text
    module = dslc.parse(text, filename=path.name)
    assert module.text(locations=locations) == text
    generic = module.text(generic=True, locations=locations)
    assert dslc.parse(generic).text(locations=locations) == text


@cases("rejected", "*.mlir")
def test_rejected(path):
    for part in path.read_text(encoding="utf-8").split("// -----\n"):
        with pytest.raises(dslc.Error) as raised:
            dslc.parse(part)
            pytest.fail(f"this was accepted:\n{part}")
        assert_marked(raised.value, part)


@cases("rewrites", "*.mlir")
def test_rewrite(path, cli, request):
    flags = shlex.split(path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("//"))
    done = cli("opt", path.name, *flags, cwd=path.parent)
    assert done.returncode == 0, done.stderr
    expected = path.with_suffix(".expected")
    if request.config.getoption("--update"):
        expected.write_text(done.stdout, encoding="utf-8")
    assert done.stdout == expected.read_text(encoding="utf-8")


@cases("mistakes", "*.rules")
def test_mistakes(path):
    with pytest.raises(dslc.Error) as raised:
        Compilation(installed()).check([read_source(str(path))])
    assert_marked(raised.value, path.read_text(encoding="utf-8"))
