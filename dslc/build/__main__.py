"""`python -m dslc.build` builds a checkout in place."""

import sys
from pathlib import Path

from dslc.build.project import build_project
from dslc.errors import Error

try:
    build_project(Path(__file__).parents[2])
except Error as error:
    sys.exit(str(error))
