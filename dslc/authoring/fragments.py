"""The IR of an example. Bare ops are put into a function, and taken out of it to be shown."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from dslc.errors import Diagnostic, Error
from dslc.packs import Pack
from dslc.session.document import Document

_WHOLE = re.compile(r"""^\s*"?(?:func\.func|(?:builtin\.)?module)\b""", re.MULTILINE)
_ALIAS = re.compile(r"^[ \t]*([#!][\w$-]+) *= *(.*)$", re.MULTILINE)
_RETURN = re.compile(r"\breturn\b((?:[ ,]*%[\w$.#-]+)*)(?: *:.*)?\s*\Z")
_VALUE = re.compile(r"%[\w$.-]+")
_PRINTED = re.compile(r"(.*?)module \{\n  func.func @main\(.*?\{\n(.*)\n  \}\n\}\n", re.DOTALL)


def _without_aliases(text: str) -> str:
    aliases = _ALIAS.findall(text)
    text = _ALIAS.sub("", text)
    for name, value in reversed(aliases):
        text = value.join(re.split(re.escape(name) + r"(?![\w$.<-])", text))
    return text


class Fragment:
    """MLIR text from `line` on in `file`. `parameters` are those of the fragment that it answers.

    Of bare ops, the values that are not defined are the function's parameters. Its results are
    those of a last line such as `return %a, %b`, or else the values that nothing uses.
    """

    def __init__(
        self,
        text: str,
        file: str,
        line: int,
        packs: Sequence[Pack],
        parameters: dict[str, str] | None = None,
    ) -> None:
        self.is_bare = not _WHOLE.search(text)
        self.parameters = dict(parameters or {})
        if self.is_bare:
            text = self._function(_without_aliases(text), file, line, packs)
        self.text = text.encode()
        self.document = Document(self.text, file, packs, line)

    def _function(self, text: str, file: str, line: int, packs: Sequence[Pack]) -> str:
        returned = _RETURN.search(text)
        if returned and text[: returned.start()].endswith("."):
            returned = None  # the terminator of a region
        ops = text[: returned.start()] if returned else text
        values = Document.survey(ops.encode(), file, packs, line)
        for name, _, type, first_use, _ in sorted(values, key=lambda each: each[3]):
            if first_use >= 0:
                self.parameters.setdefault(name, type)
        types = self.parameters | {f"{name}#{index}": type for name, index, type, _, _ in values}
        results = [f"{name}#{index}" for name, index, _, _, is_used in values if not is_used]
        if returned:
            results = returned[1].replace(",", " ").split()
        for each in results:
            if each not in types and f"{each}#0" not in types:
                place = line + ops.count("\n")
                raise Error(Diagnostic(f"the type of '{each}' is not known", file, place, 1))
        result_types = ", ".join(types.get(each) or types[f"{each}#0"] for each in results)
        signature = ", ".join(f"{name}: {type}" for name, type in self.parameters.items())
        last = f"return {', '.join(results)} : {result_types}" if results else "return"
        return f"func.func @main({signature}) -> ({result_types}) {{{ops}\n{last}\n}}"

    def shown(self, printed: str) -> str:
        """A module that was made from this fragment, in the form in which the fragment came."""
        parts = _PRINTED.fullmatch(printed)
        if not self.is_bare or not parts or "\n  func.func" in parts[2]:
            return printed
        names = {f"%arg{i}": name for i, name in enumerate(self.parameters)}
        for name in set(_VALUE.findall(parts[2])).intersection(self.parameters) - names.keys():
            names[name] = f"%_{name[1:]}"
        body = _VALUE.sub(lambda found: names.get(found[0], found[0]), textwrap.dedent(parts[2]))
        return parts[1] + re.sub(r"(\breturn .*?) : .*\Z", r"\1", body) + "\n"
