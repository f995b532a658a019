"""The rewriter and the schedules that drive rules."""
