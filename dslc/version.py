"""The version of dslc."""

VERSION = "0.2.0"
