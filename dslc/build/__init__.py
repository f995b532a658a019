"""Turning Cython into libraries: the engine and the built-in packs, and the packs of users."""
