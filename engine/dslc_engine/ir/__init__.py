"""The IR: its memory, attributes, operations, declarations and verifier."""
