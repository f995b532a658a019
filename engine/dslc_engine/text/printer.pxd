# The state of the printer.

from dslc_engine.ir.model cimport Attr, Ctx, Int, Table


ctypedef struct Style:
    bint generic
    bint locations
    bint no_aliases
    Int elided_from  # the number of elements from which a constant is left out; 0 for none

ctypedef struct Printer:
    Ctx* c
    Int elided_from
    bint generic
    bint locations
    bint collecting  # a dry run that finds what needs an alias
    bint bools_as_bytes
    bint may_share  # its work with the helper: nothing is numbered as it is printed
    Int indent
    const char* default_dialect
    Table* aliases  # Attr* to Alias*
    Table* distinct
    Table* resources  # the names of the blobs that were mentioned
    void* lines  # as in a parser
    bint hook_saw_values

ctypedef struct Alias:
    Attr* attr
    const char* prefix  # NULL for an attribute that only holds aliases
    Int number
    Int depth
    Int order
    bint deferred
