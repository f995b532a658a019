"""The Python side of the executor: the passes before a run, arrays, devices and errors."""
