"""MLIR text: the parser and the printer."""
