"""Runs programs: `plan` turns a module into code for the machine in the Cython modules here."""
