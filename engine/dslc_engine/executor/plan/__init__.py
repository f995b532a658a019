"""From the ops of a module to the code of the machine. `planner.plan` is the way in."""
