"""The rule compiler. `pipeline` shows its stages in order."""
