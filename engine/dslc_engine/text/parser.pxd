# The state of the parser.

from libc.stdint cimport int32_t, uint32_t
from dslc_engine.ir.model cimport Attr, Ctx, Decl, Int, List, Place, Table, Value


ctypedef struct Name:
    const char* text
    int32_t size
    uint32_t hash
    Value* values  # NULL while the name is out of scope
    Int count
    List* forward  # placeholders for uses ahead of the definition
    Name* earlier

# The text of a type or an attribute that has been read before.
ctypedef struct Seen:
    const char* text
    Int size
    Attr* attr
    Int aliases  # how many were defined then

# A region that is being read, or the file.
ctypedef struct Level:
    Level* outer
    const char* op  # where its latest op starts
    const char* dialect

ctypedef struct Parser:
    Ctx* c
    const char* at  # the next token
    const char* start
    const char* end
    Int depth  # in a type or an attribute
    Int region_depth
    Table* aliases
    Table* distinct
    Seen* seen
    void* lines  # those that `text/lines.pyx` remembers
    bint hook_saw_values  # or their names
    Name** names
    Name* latest_name
    const char* first_name
    Int name_count
    Int name_capacity
    List defined  # names in scope, innermost last
    List forward  # placeholders, in order of use
    Table* labels  # the blocks of the current region
    const char* default_dialect
    Decl* decl  # of the op being read
    Int op_position
    Level* level
    void* share  # what the helper is reading; see `text/parse_shares.pyx`
    const char* meeting  # where the helper is next looked after, or offered a share
    const char* shared_start
    Int offers
    Int shared_depth
    const char* shared_dialect
    List stand_ins  # for locations that are defined further down
    Table* pending  # the same by name, without the helper's; or NULL

# A block argument that is named ahead of its region.
ctypedef struct Parameter:
    Name* name
    Attr* type
    Place place
