"""Benchmarks: dslc beside each peer that is installed. `python -m bench` runs them."""
