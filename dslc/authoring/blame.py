"""Running passes so that invalid IR is blamed on the rule that made it."""

from __future__ import annotations

from dslc.errors import Diagnostic, Error
from dslc.session.document import Document
from dslc.session.passes import PassRequest


def verify(document: Document) -> None:
    """Verify what the last pass has left."""
    try:
        document.verify()
    except Error as error:
        from dslc.authoring.replay import culprit  # slow to import, and rarely needed

        raise Error(*error.diagnostics, *culprit(document)) from None


def run_pass(document: Document, request: PassRequest | None) -> list[Diagnostic]:
    """Apply a pass, or else the folds; verify what is left; and return the remarks."""
    remarks = document.apply(request)
    verify(document)
    return remarks
