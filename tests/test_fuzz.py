"""Seeded property tests of both parsers. DSLC_FUZZ_ROUNDS makes them longer."""

import os
import random
import re
from pathlib import Path

import pytest

import dslc
from dslc.compiler.pipeline import Compilation
from dslc.packs import installed
from dslc.sources import Source

ROOT = Path(__file__).parent.parent
ROUNDS = int(os.environ.get("DSLC_FUZZ_ROUNDS", 1))
PROGRAMS = sorted([*ROOT.glob("tests/r[eo][uw]*/**/*.mlir"), *ROOT.glob("examples/*.mlir")])
RULES = sorted([*ROOT.glob("examples/*.rules"), *ROOT.glob("tests/mistakes/*.rules")])
TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[%@#!^]?[A-Za-z_][\w.]*|%\d+|\d+|\s+|.', re.S)
NUMBERS = ["0", "1", "-1", "3", "64", "4294967296", "9223372036854775807", "?"]
# As in MLIR, reading an affine op's subscripts merges the terms of a value that is named twice.
REPEATED_INDEX = re.compile(r"affine\..*[\[(][^\]\n]*(%\w+)\b[^\]\n]*\1\b")


def mutate(text, generator):
    """Mostly one token for another of its kind, since such a program gets furthest."""
    tokens = TOKEN.findall(text)
    for _ in range(generator.choice([1, 1, 2, 3])):
        i, j = generator.randrange(len(tokens)), generator.randrange(len(tokens))
        while tokens[i].isspace():
            i = generator.randrange(len(tokens))
        change = generator.random()
        if change < 0.6 and tokens[i].isdigit():
            tokens[i] = generator.choice(NUMBERS)
        elif change < 0.6:
            tokens[i] = generator.choice([t for t in tokens if t[:1] == tokens[i][:1]])
        elif change < 0.75:
            tokens[i] = ""
        elif change < 0.85:
            tokens[i] += " " + tokens[j]
        elif change < 0.95:
            tokens[i] = chr(generator.randrange(256))
        else:
            return "".join(tokens[:i])
    return "".join(tokens)


def mutants(path, count, *texts):
    generator = random.Random(path.name)
    return (mutate(generator.choice(texts), generator) for _ in range(count * ROUNDS))


def passes_of(text):
    """Those on the first line of a rewrite case."""
    return re.findall(r"--([\w=,-]+)", text.partition("\n")[0]) if text.startswith("//") else []


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_gives_a_result_or_a_diagnostic(path):
    text = path.read_text(encoding="utf-8")
    try:
        forms = [text, dslc.parse(text).text(generic=True)]
    except dslc.Error:
        forms = [text]  # it needs its own rules, or is in several parts
    for mutant in mutants(path, 150, *forms):
        try:
            module = dslc.parse(mutant)
        except dslc.Error as error:
            assert error.diagnostics[0].file == "<text>", f"{error}\nis no error in:\n{mutant}"
            assert error.diagnostics[0].line > 0
            continue
        printed = str(module)
        for line, again in zip(
            printed.split("\n"), str(dslc.parse(printed)).split("\n"), strict=True
        ):
            assert again == line or REPEATED_INDEX.search(line), mutant
        assert str(dslc.parse(module.text(generic=True))) == printed, mutant
        try:
            module.apply(*passes_of(text), "inline", "stablehlo-simplify", "cse")
        except dslc.Error as error:
            assert error.diagnostics[0].file in ("<text>", ""), f"{error}\non:\n{mutant}"


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.stem)
def test_rules_give_code_or_diagnostics(path):
    for mutant in mutants(path, 12, path.read_text(encoding="utf-8")):
        source = Source("mutant", str(path), str(path.parent), {path.name: mutant})
        try:
            units = Compilation(installed()).check([source])
        except dslc.Error as error:
            assert all(each.line > 0 for each in error.diagnostics), mutant
        else:
            assert "def link(" in units[-1].cython()
