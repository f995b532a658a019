"""One text in the engine: the packs attached to it, and the engine's errors with their places."""

from __future__ import annotations

import os

from dslc_engine.module import EngineError, NativeModule

from dslc.errors import Diagnostic, Error
from dslc.lazy import cached_property
from dslc.packs import Pack, every_pack, installed
from dslc.session.fitting import fitted
from dslc.text import BYTECODE, Text

TYPE_CHECKING = False  # importing `typing` would add a tenth to the start-up time
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Protocol, TypeVar

    from dslc_engine.runtime.evaluation import Expression

    from dslc.ir import Reader
    from dslc.session.origins import PythonLines
    from dslc.session.passes import PassRequest
    from dslc.session.via import Via

    _Result = TypeVar("_Result")
    Origin = Callable[[], "Document"]

    class Observer(Protocol):
        """What the engine tells of each step; see `rewrite/observers.pyx`."""

        disabled: frozenset[str]
        failure: BaseException | None


_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
FROM_JAX = "<jax>"  # the file name of a text that JAX has just printed


class Attached:
    """The packs of a module. The engine asks here for each dialect that it meets."""

    def __init__(self) -> None:
        self.packs: dict[str, Pack] = {}
        self.named: dict[str, Pack] = {}  # of two with one name, the one that was last wanted
        self.asked: set[str] = set()

    def add(self, packs: Sequence[Pack]) -> list[object]:
        """The capsules that are new."""
        needs = dict.fromkeys(each for pack in packs for each in [*pack.needs, pack])
        # What a shipped pack imports may have come to import more.
        wanted = list(dict.fromkeys(each for pack in needs for each in [*pack.needs, pack]))
        new = {each.stem: each for each in wanted if each.stem not in self.packs}
        capsules = [each.load() for each in new.values()]
        self.packs.update(new)
        self.named.update({each.name: each for each in wanted})
        return capsules

    def missing_canonicals(self, pack: Pack) -> list[Pack]:
        """The built-in packs with canonical rules that a pass of `pack` would apply here."""
        if not any(each.manifest["runs_canonicals"] for each in (pack, *pack.needs)):
            return []
        dialects = {name for each in self.packs.values() for name in each.dialects}
        absent = [each for name, each in installed().items() if name not in self.named]
        return [each for each in absent if dialects.intersection(each.manifest["canonical_for"])]

    def look_up(self, label: str) -> tuple[Pack, int]:
        """The pack whose code has a label, and the label's number in a table of its guide."""
        name, _, number = label.partition("#")
        return self.named[name], int(number)

    def __call__(self, name: str) -> list[object]:
        """`name` is a dialect's; or, with a dot, that of a discardable attribute."""

        def declaring(packs: Iterable[Pack]) -> list[Pack]:
            return [each for each in packs if name in (*each.dialects, *each.discardables)]

        self.asked.add(name)
        found = declaring(installed().values())
        if not found and not declaring(self.packs.values()):
            found = list(map(fitted, declaring(every_pack())))
        return self.add(found)

    def evaluate(self, expression: Expression) -> Sequence[object] | None:
        from dslc.session.evaluation import evaluate  # the executor is slow to import

        return evaluate(expression, list(self.packs.values()))

    def copy(self) -> Attached:
        twin = Attached()
        twin.packs, twin.named, twin.asked = dict(self.packs), dict(self.named), set(self.asked)
        return twin


class _Tracer:
    """Adds to a message the line of Python that its op comes from, if the text tells."""

    def __init__(self, source: bytes, file: str, packs: Sequence[Pack], is_hidden: bool) -> None:
        self.source, self.file, self.packs, self.is_hidden = source, file, packs, is_hidden

    def _read(self) -> NativeModule:
        attached = Attached()
        native = NativeModule(self.source, os.fsencode(self.file), 1, attached)
        for capsule in attached.add(self.packs):
            native.attach(capsule)
        native.parse()
        return native

    @cached_property
    def _lines(self) -> PythonLines | None:
        from dslc.session.origins import PythonLines

        has_python = b'.py":' in self.source or (self.is_hidden and b'>":' in self.source)
        return PythonLines(self._read, self.file) if has_python else None

    def __call__(self, diagnostic: Diagnostic, position: int) -> Diagnostic:
        return (
            self._lines.add_to(diagnostic, position, self.is_hidden) if self._lines else diagnostic
        )


class Run:
    """A pass as it was run, so that it can be run again. Without a request, it is the folds."""

    def __init__(
        self, request: PassRequest | None, packs: list[Pack], disabled: frozenset[str]
    ) -> None:
        self.request = request
        self.packs = packs
        self.disabled = disabled
        self.title = f"the pass '{request.name}'" if request else "folding"


def _text_of(source: bytes, file: str, packs: Sequence[Pack], first_line: int) -> Text:
    # A flatbuffer of `jax.export` starts with a small offset.
    is_binary = source.startswith(BYTECODE) or (source[1:4] == bytes(3) and BYTECODE in source)
    if is_binary:
        from dslc.session.artifacts import as_text

        source = as_text(source, file)
    text = Text(source.removeprefix(_BYTE_ORDER_MARK), file, first_line)
    text.trace = _Tracer(text.source, file, packs, is_binary or file == FROM_JAX)
    return text


class Document:
    """A parsed and verified module. With a `tool`, that reads the source first."""

    via: Via | None = None

    def __init__(
        self,
        source: bytes,
        file: str,
        packs: Sequence[Pack] = (),
        first_line: int = 1,
        tool: str = "",
    ) -> None:
        if tool:
            from dslc.session import via

            self.via = via.Via(tool, Text(source.removeprefix(_BYTE_ORDER_MARK), file, first_line))
            text = Text(self.via.generic, file, 1)
            text.trace = self.via.trace
        self._read(text if tool else _text_of(source, file, packs, first_line), packs)

    def _read(self, text: Text, packs: Sequence[Pack]) -> Document:
        self._open(text, packs)
        self._call(self.native.parse, reading=True)
        self._call(self.native.verify, reading=True)
        return self

    @classmethod
    def survey(
        cls, source: bytes, file: str, packs: Sequence[Pack], first_line: int
    ) -> list[tuple[str, int, str, int, bool]]:
        """The values of bare ops, as `NativeModule.survey` gives them."""
        document = cls.__new__(cls)
        document._open(_text_of(source, file, packs, first_line), packs)
        return document._call(document.native.survey)

    def _open(self, text: Text, packs: Sequence[Pack]) -> None:
        self._start(text, Attached(), lambda: Document.__new__(Document)._read(text, packs))
        self.attach(packs)

    def _start(self, text: Text, attached: Attached, origin: Origin | None) -> None:
        self.file = text.file
        self.text = text
        self.observer: Observer | None = None
        self.is_lowering = False  # then an op is one that the user has never seen
        self.attached = attached
        self.native = NativeModule(text.source, os.fsencode(text.file), text.first_line, attached)
        self.native.evaluator = attached.evaluate
        self.restart_history(origin)

    def restart_history(self, origin: Origin | None) -> None:
        """`origin` makes the module anew as it is now; without one, nothing can be replayed."""
        self._origin = origin
        self.history: list[Run] = []

    def before_history(self) -> Document:
        """Another module, as this one was before the passes in its history."""
        assert self._origin is not None
        return self._origin()

    def copy(self, borrows: bool = True) -> Document:
        """The module as it is now. A copy that `borrows` is quicker, but keeps this one alive."""
        twin = Document.__new__(Document)
        twin._start(self.text, self.attached.copy(), self.copy if borrows else None)
        try:
            twin.native.copy_from(self.native, borrows)
        except EngineError as error:
            raise Error(Diagnostic(error.args[0], self.file)) from None
        return twin

    def has_handles(self) -> bool:
        """Whether a handle to some part of it is still alive."""
        from weakref import ref

        reader = ref(vars(self).pop("reader"))() if "reader" in vars(self) else None
        if reader is not None:
            self.reader = reader
        return reader is not None

    @cached_property
    def reader(self) -> Reader:
        from dslc.ir import Reader

        self.observe(self.observer)  # from now on, a handle may hold an erased op
        return Reader(self.native, self.text)

    def observe(self, observer: Observer | None) -> None:
        self.native.observe(observer)
        self.observer = observer

    def attach(self, packs: Sequence[Pack]) -> None:
        for capsule in self.attached.add(packs):
            self.native.attach(capsule)

    def misses(self, packs: Sequence[Pack]) -> bool:
        """Whether the packs declare more of a dialect whose ops were read without them."""
        new = [each for each in packs if each.stem not in self.attached.packs]
        return any(self.attached.asked.intersection(each.dialects) for each in new)

    def apply(self, request: PassRequest | None) -> list[Diagnostic]:
        """Run a pass, or else the folds, and return the remarks. Nothing is verified."""
        return [self.text.point_at(*each, "remark") for each in self.run(request)]

    def run(self, request: PassRequest | None) -> list[tuple[int, str]]:
        """The same, but each remark is only an offset and a message."""
        self.attach([request.pack] if request else [])
        while request and (missing := self.attached.missing_canonicals(request.pack)):
            self.attach(missing)
        disabled = self.observer.disabled if self.observer else frozenset()
        self.history.append(Run(request, list(self.attached.packs.values()), disabled))
        if request is None:
            self._call(self.native.fold)
        else:
            path = "".join(name + "\0" for name in request.path)
            texts = request.function, path, request.anchor, request.options
            self._call(lambda: self.native.run(request.pack.load(), *map(str.encode, texts)))
        return self.native.take_remarks()

    def verify(self) -> None:
        """Verify what the last pass has left."""
        self._call(self.native.verify, f"after {self.history[-1].title}, ")

    def write(
        self,
        consume: Callable[[memoryview], _Result],
        generic: bool,
        locations: bool,
        no_aliases: bool = False,
        elided_from: int = 0,
    ) -> _Result:
        """Constants of `elided_from` elements or more are left out, unless that is 0."""
        return self._call(
            lambda: self.native.write(consume, generic, locations, no_aliases, elided_from)
        )

    def printed(self) -> str:
        return self.write(lambda view: str(view, "utf-8", "surrogateescape"), False, False)

    def _call(
        self, action: Callable[[], _Result], prefix: str = "", reading: bool = False
    ) -> _Result:
        """If a built-in dialect trips over what it is reading, the text is at fault."""
        try:
            if not any(each.manifest["calls_python"] for each in self.attached.packs.values()):
                return action()
            from dslc.session.python_calls import serving

            with serving(self.reader):
                return action()
        except EngineError as error:
            message, position, site = error.args
        if self.observer and self.observer.failure:
            raise self.observer.failure
        if site is None:
            place = self.text.about_op if self.is_lowering else self.text.point_at
            raise Error(place(position, prefix + message))
        pack, number = self.attached.look_up(site)
        if reading and position >= 0 and installed().get(pack.name) is pack:
            raise Error(self.text.point_at(position, message))
        notes = [self.text.point_at(position, "while working on this", "note")] * (position >= 0)
        raise Error(pack.point_at(pack.guide["sites"][number], prefix + message), *notes)
