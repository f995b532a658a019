"""The Python interface."""

from __future__ import annotations

import os
import re
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from dslc.authoring.blame import run_pass
from dslc.authoring.observer import Observer, rules_named
from dslc.authoring.statistics import Counter, Statistics
from dslc.errors import Diagnostic, UsageError
from dslc.ir import Op
from dslc.packs import Pack
from dslc.session.document import FROM_JAX, Document
from dslc.session.options import Option, spelled
from dslc.session.passes import PassRequest, default_passes, parse_pass

if TYPE_CHECKING:
    from dslc.execution.program import Program

Rules = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_SLACK = 1 << 20  # bytes of erased IR that are not worth a copy


def _paths(rules: Rules) -> list[str]:
    return [os.fspath(x) for x in ([rules] if isinstance(rules, str | os.PathLike) else rules)]


def _load(rules: Rules) -> list[list[Pack]]:
    """For each path: the packs that it imports, and then its own."""
    paths = _paths(rules)
    if not paths:
        return []
    from dslc.importers.on_the_fly import load_all

    return load_all(paths)


def _requests(
    passes: Sequence[str], options: Mapping[str, Option], packs: list[Pack]
) -> list[PassRequest]:
    if options:
        if len(passes) != 1 or not re.fullmatch(r"[\w-]+", passes[0]):
            raise UsageError("options are for one pass, given by its name alone")
        passes = [f"{passes[0]}={spelled(options)}"]
    return [request for each in passes for request in parse_pass(each, packs)]


def check_passes(passes: Sequence[str], rules: Rules, options: Mapping[str, Option]) -> list[str]:
    """Raise now what `apply` would raise of its arguments. Gives the paths of the rules."""
    paths = [os.path.abspath(each) for each in _paths(rules)]
    if not passes and not paths:
        raise UsageError("name a pass, or give rules")
    _requests(passes, options, [pack for each in _load(paths) for pack in each])
    return paths


class Module:
    """An MLIR module, made by `parse`. `str(module)` is its text. Threads take turns with it."""

    def __init__(self, document: Document, own: list[list[Pack]]) -> None:
        self._own = own
        self._via = document.via
        self._turn = threading.RLock()
        self._adopt(document)

    def _adopt(self, document: Document) -> None:
        self._document = document
        self._roomy_size = 2 * document.native.size + _SLACK

    @property
    def op(self) -> Op:
        """The outermost op."""
        with self._turn:
            return self._document.reader.root

    def walk(self, name: str | None = None) -> Iterator[Op]:
        """All the ops, or those with that name, in the order of the text."""
        return self.op.walk(name)

    def apply(
        self,
        *passes: str,
        rules: Rules = (),
        options: Mapping[str, Option] | None = None,
        disable: Iterable[str] = (),
        statistics: Statistics | None = None,
    ) -> list[Diagnostic]:
        """Run passes in place and return their remarks. After an error the module is as before.

        A pass is written as on the command line: `"name"`, `"name=options"`, or a pipeline.
        `rules` adds `.rules` files; if no pass is named, their rules run greedily. `options` are
        those of a single pass, `disable` names rules to leave out, and `statistics` gets counts.
        """
        added = _load(rules)
        with self._turn:
            packs = [pack for each in self._own + added for pack in each]
            if not passes and not added + self._own:
                raise UsageError("name a pass, or give rules")
            requests = _requests(passes, options or {}, packs)
            if not passes:
                requests = default_passes([each[-1] for each in added or self._own])
            packs += [each.pack for each in requests if each.pack.origin]
            names = [disable] if isinstance(disable, str) else disable
            disabled = [str(rule) for name in names for rule in rules_named(name, packs)]
            remarks = self._run(requests, packs, disabled, statistics)
            stems = [each[-1].stem for each in added]
            self._own = [each for each in self._own if each[-1].stem not in stems] + added
            return remarks

    def _run(
        self,
        requests: list[PassRequest],
        packs: list[Pack],
        disabled: list[str],
        statistics: Statistics | None,
    ) -> list[Diagnostic]:
        """The passes work in place, so that handles stay valid. A copy is kept to fall back on."""
        held = document = self._document
        saved = held.copy()
        if held.misses(packs):
            document = Document(held.write(bytes, True, True), held.file, packs[::-1])
        else:
            document.restart_history(saved.copy)
        try:
            document.attach(packs)
            if disabled or statistics:
                Observer(document, [Counter(statistics)] if statistics else [], disabled)
            remarks = [remark for each in requests for remark in run_pass(document, each)]
        except BaseException:
            self._adopt(saved.copy(borrows=False))
            held.native.abandon()
            raise
        finally:
            document.restart_history(None)
            if document.observer:
                document.observe(None)
        if document is not held:
            held.native.abandon()
            self._adopt(document)
        elif document.native.size > self._roomy_size and not document.has_handles():
            self._adopt(document.copy(borrows=False))  # which leaves the erased ops behind
        return remarks

    def _copy(self) -> Document:
        with self._turn:
            return self._document.copy()

    def text(self, *, generic: bool = False, locations: bool = False) -> str:
        """As `--mlir-print-op-generic` and `--mlir-print-debuginfo` print it."""
        with self._turn:
            if self._via:
                flags = ["--mlir-print-op-generic"] * generic + [
                    "--mlir-print-debuginfo"
                ] * locations
                printed = self._via.run(self._document.write(bytes, True, True), flags)
                return printed.decode("utf-8", "surrogateescape").removesuffix("\n")
            return self._document.write(
                lambda view: str(view, "utf-8", "surrogateescape"), generic, locations
            )

    def __str__(self) -> str:
        return self.text()


def _text_of_jax(program: Any) -> str:
    """Of an `Exported`, a `Lowered` or a module of jaxlib, with its lines of Python."""
    program = program.compiler_ir() if hasattr(program, "compiler_ir") else program
    if hasattr(program, "operation"):
        return str(program.operation.get_asm(enable_debug_info=True))
    for method in ("mlir_module", "as_text"):
        if hasattr(program, method):
            return str(getattr(program, method)())
    raise TypeError(f"expected MLIR text or a program from JAX, not {type(program).__name__}")


def parse(
    text: str | bytes | object,
    *,
    filename: str = "<text>",
    rules: Rules = (),
    via: str | os.PathLike[str] = "",
) -> Module:
    """Read and verify MLIR text, or a program of JAX: a `Lowered`, its `compiler_ir()`, an
    `Exported`, what its `serialize()` gives, or a portable artifact.

    `rules` are `.rules` files whose dialects and passes it may use. `via` is a tool like
    `mlir-opt`, through which the module is read and printed.
    """
    own = _load(rules)
    if isinstance(text, bytes | bytearray | memoryview):
        source = bytes(text)
    elif isinstance(text, str):
        source = text.encode("utf-8", "surrogateescape")
    else:
        source, filename = (
            _text_of_jax(text).encode(),
            FROM_JAX if filename == "<text>" else filename,
        )
    packs = [pack for each in own for pack in each]
    return Module(Document(source, filename, packs, tool=os.fspath(via)), own)


def load(
    module: Module,
    *,
    entry: str = "main",
    fuse: bool = True,
    sharding: Literal["whole", "per-device", "ignore"] = "whole",
    backend: Literal["threads", "mpi"] = "threads",
    threads: int | None = None,
) -> Program:
    """Prepare a function of a module as `dslc run` does. The module is left as it is.

    The program is called with NumPy arrays, and gives a list of them. `threads` is the number for
    each device; by default the devices share the cores.
    """
    from dslc.execution.program import Program

    if not isinstance(module, Module):
        raise TypeError(f"expected a module from dslc.parse, not {type(module).__name__}")
    program = Program(module._copy(), entry, fuse, sharding, backend, threads)
    for each in program.warnings:
        warnings.warn_explicit(each.message, UserWarning, each.file, each.line)
    return program
