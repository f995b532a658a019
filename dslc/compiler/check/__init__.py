"""Name, type and effect checking: from a syntax tree to typed code."""
