"""One module in the engine: its packs, its passes and its calls into Python."""
