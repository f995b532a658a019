"""What helps the author of rules: examples, and ways to watch rules at work."""
