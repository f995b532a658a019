"""The arguments of `dslc opt`, in `mlir-opt`'s spellings. argparse is too slow to import here."""

from __future__ import annotations

from dslc.errors import UsageError

_USAGE = """\
usage: dslc opt [FILE|-] [-o OUT] [--rules X.rules]... [--PASS[=OPTIONS]]... [flags]

Each pass is a flag, and `dslc list` shows them. --pass-pipeline=PIPELINE takes MLIR's nested form.
With --rules and no pass, the file's rules run greedily. A flag has one dash or two.
"""

# A flag's value, if it takes one, and what it does. A value in brackets may be left out.
_GENERAL = {
    "o": ("OUT", "where the result goes; by default standard output"),
    "rules": ("X", "compile and load a .rules file or folder, or import a .td or .pdll file"),
    "I": ("DIR", "a folder to look in for what a .td or .pdll file includes"),
    "via": ("TOOL", "read and write through a tool like mlir-opt, for all the syntax it knows"),
    "emit-bytecode": ("", "have that tool write bytecode"),
    "verify-diagnostics": (
        "[=only-expected]",
        "compare the messages with `expected-error` comments",
    ),
    "split-input-file": ("", "treat each part between `// -----` lines as a file of its own"),
    "mlir-print-op-generic": ("", "print every op in the generic form"),
    "mlir-print-debuginfo": ("", "print locations"),
    "mlir-print-local-scope": ("", "print no aliases"),
    "mlir-elide-elementsattrs-if-larger": ("N", "leave out constants of more elements"),
    "mlir-print-ir-before": ("PASSES", "show the IR on standard error before these passes"),
    "mlir-print-ir-after": ("PASSES", "the same, after them"),
    "mlir-print-ir-before-all": ("", "the same, before each pass"),
    "mlir-print-ir-after-all": ("", "the same, after each pass"),
    "mlir-timing": ("", "show the time of each stage on standard error"),
    "mlir-disable-threading": ("", "read, verify and print on one thread, as passes always run"),
    "allow-unregistered-dialect": ("", "accepted; unknown ops in the generic form always pass"),
    "version": ("", "show the version"),
    "help": ("", "show this"),
}
_AUTHORING = {
    "explain": ("RULE", "show where the rule came nearest to matching, and what failed"),
    "stats": ("", "show each rule's attempts and hits"),
    "trace": ("", "show each rewrite as a diff"),
    "disable-rule": ("RULE", "do not apply the rule"),
    "dot": ("[=FUNCTION]", "give a graph for Graphviz in place of the IR, with rewrites marked"),
    "verify-numerics": ("", "run the program before and after, and name a rule that changes it"),
    "inputs": ("IN.npz", "the arrays to verify on, in place of seeded ones"),
    "entry": ("NAME", "the function to verify; by default every public one"),
    "samples": ("KINDS", "the kinds of seeded arrays, such as ordinary,positive; by default all"),
    "seed": ("N", "of the arrays to verify on"),
    "rtol": ("X", "the relative tolerance for floats"),
    "atol": ("X", "the absolute tolerance for floats"),
}
FLAGS = _GENERAL | _AUTHORING
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def help_text() -> str:
    lines = [_USAGE]
    for name, (value, summary) in FLAGS.items():
        flag = "-" * min(len(name), 2) + name + " " * value[:1].isalpha() + value
        lines.append(f"  {flag:29} {summary}")
    return "\n".join(lines)


class Options:
    """`given` has each value of each flag that was given. All other flags are `passes`."""

    def __init__(self, arguments: list[str]) -> None:
        self.given: dict[str, list[str]] = {}
        self.passes: list[str] = []
        files = []
        waiting = arguments[::-1]
        while waiting:
            argument = waiting.pop()
            if argument == "--":
                files += waiting[::-1]
                break
            if argument == "-" or not argument.startswith("-"):
                files.append(argument)
            elif argument.startswith("-I") and argument[2:3] not in "=":
                self._take(f"-I={argument[2:]}", waiting)
            else:
                self._take("--help" if argument == "-h" else argument, waiting)
        if len(files) > 1:
            raise UsageError(f"unrecognized arguments: {' '.join(files[1:])}; give one input")
        self.file = files[0] if files else "-"

    def _take(self, argument: str, waiting: list[str]) -> None:
        name, equals, value = argument.lstrip("-").partition("=")
        takes = FLAGS[name][0] if name in FLAGS else "PIPELINE" * (name == "pass-pipeline")
        if takes[:1].isalpha() and not equals:
            if not waiting or waiting[-1].startswith("--"):
                raise UsageError(f"{argument} needs a value: {argument} {takes}")
            value = waiting.pop()
        if name not in FLAGS:
            self.passes.append(f"{name}={value}" if takes else argument)
        elif not takes and equals and value not in _TRUTHS:
            raise UsageError(f"--{name} takes no value but true or false")
        elif takes or _TRUTHS.get(value, True):
            self.given.setdefault(name, []).append(value)
        else:
            self.given.pop(name, None)

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def all(self, name: str) -> list[str]:
        return self.given.get(name, [])

    def last(self, name: str, default: str = "") -> str:
        return self.given.get(name, [default])[-1]

    @property
    def are_for_authors(self) -> bool:
        return not self.given.keys().isdisjoint(_AUTHORING)
