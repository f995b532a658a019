"""The primitives that compiled rules call, as `rules/core` declares them."""
