# The data of a module: attributes, operations, and the context that owns them.

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint8_t
from dslc_engine.native cimport Trap, Wide


ctypedef long long Int  # also the word that holds any value of the rule language
ctypedef unsigned long long Bits

cdef extern from "<limits.h>":
    const Int DYNAMIC "LLONG_MIN"  # the size written `?`

cdef enum:
    MAX_NESTING = 500  # of regions, and of types and attributes
    MAX_INTEGER_WIDTH = 16777215
    MAX_LITERAL_WIDTH = 4096  # the widest integer type that may have constants
    MAX_RESULTS = 1000000
    MAX_SUCCESSORS = 65535
    SPARE_SIZES = 64

ctypedef struct Chunk:
    Chunk* previous
    Int size

ctypedef struct Arena:
    Chunk* chunk
    Chunk* spare
    char* at
    char* end
    Int total

ctypedef struct Mark:
    Chunk* chunk
    char* at

# A list, tuple or record of words.
ctypedef struct List:
    Int count
    Int capacity  # zero for a view, which is copied before it changes
    Int* items
    Int attempt  # when it was made

# Types, attributes, locations and affine expressions are all `Attr`. The comments say what each
# kind keeps in the general fields.
cdef enum AttrKind:
    T_INTEGER  # value: width; flags: signedness
    T_INDEX
    T_FLOAT  # value: format
    T_NONE
    T_COMPLEX  # type: part
    T_TUPLE  # items
    T_FUNCTION  # items: inputs, then results; value: number of inputs
    T_TENSOR  # type: element; data: sizes; items: encoding, NULL
    T_MEMREF  # the same; items: layout, memory space
    T_VECTOR  # the same; value: a bit per scalable size
    T_OPAQUE  # items: dialect; data: the rest of the text, without spacing that means nothing
    T_DECLARED  # value: Decl*; items: parameters
    A_UNIT
    A_INTEGER  # type; value; data: all the bytes, if wider than 64 bits
    A_FLOAT  # type; value: bits; data: as for integers
    A_STRING  # data; type, if one was written
    A_ARRAY  # items
    A_DICT  # items: name, value, name, value, ... sorted by name
    A_SYMBOL  # items: the path
    A_NUMBERS  # `array<i64: ...>`. type: element; data: a word each
    A_DENSE  # type; data: elements, little-endian, whole bytes each; flags: SPLAT
    A_DENSE_STRINGS  # type; items; flags: SPLAT
    A_SPARSE  # type; items: indices, values
    A_RESOURCE  # type; items: name
    A_MAP  # value: dimensions + (symbols << 32); items: results
    A_SET  # the same; data: for each constraint, whether it is an equality
    A_STRIDED  # value: offset; data: strides
    A_DISTINCT  # value: identity; items: the referenced attribute
    A_OPAQUE  # as T_OPAQUE; type, if one was written
    A_DECLARED  # as T_DECLARED
    L_UNKNOWN
    L_FILE  # items: file; data: line, column, end line, end column
    L_NAME  # items: name, child
    L_CALL  # items: callee, caller
    L_FUSED  # items; type: metadata
    L_PENDING  # an alias that is used ahead of its definition. items: name; value: where
    E_DIM  # value
    E_SYMBOL  # value
    E_CONSTANT  # value
    E_ADD  # items, as for the rest
    E_MUL
    E_MOD
    E_FLOORDIV
    E_CEILDIV

cdef enum:
    SIGNLESS = 0
    SIGNED = 1
    UNSIGNED = 2
    UNRANKED = 1
    SPLAT = 1

# Facts about an attribute that are no part of its identity. The first three hold for an attribute
# if they hold for anything in it.
cdef enum:
    HOLDS_ALIAS = 1
    HOLDS_SYMBOL = 2
    HOLDS_DIM = 4
    READ_AS_BYTES = 8  # the hex encoding that a boolean constant came in
    READ_AS_BITS = 16
    READS_BACK = 32  # its text is known to give it again
    ASKED_FOR = 64  # the name of a discardable attribute, whose packs have been loaded

ctypedef struct Attr:
    uint8_t kind
    uint8_t flags
    uint8_t facts
    uint16_t depth
    uint32_t hash
    uint32_t weight  # nodes when written out in full, saturating
    Int value
    Attr* type
    Int count
    Attr** items
    Int size
    const char* data  # followed by a zero byte
    Attr* text  # a type's printed form, once known
    Attr* spelling  # of an opaque one: its `data` as first written; of L_PENDING: the definition
    Decl* decl  # for a string: the op that it names, once known
    Op* symbol  # for a string: the last op seen to define it

cdef enum ValueKind:
    RESULT_VALUE
    ARGUMENT_VALUE
    FORWARD_VALUE  # used in the text before its definition

ctypedef struct Value:
    Attr* type
    Use* uses
    void* owner  # Op* or Block*
    int32_t index
    int32_t kind
    Int tag  # free for one algorithm at a time

ctypedef struct Use:
    Value* value
    Use* next
    Use** link  # the pointer that points here
    Op* owner

# A location costs nothing until asked for: without `attr`, it is `position` in the source.
ctypedef struct Place:
    Int position
    Attr* attr

ctypedef struct Argument:
    Value value
    Place place

# What a walk reads comes first. The operands, results, slots, regions and successors follow it.
ctypedef struct Op:
    Decl* decl
    Op* next
    int32_t operand_count
    int32_t result_count
    int32_t region_count
    uint16_t successor_count
    uint8_t queued
    uint8_t erased
    Block* block
    Op* previous
    Use* operands
    Value* results
    Attr** slots  # declared attributes; an undeclared op has one, for its properties
    Attr* extra  # the dictionary of discardable attributes, or NULL
    Region** regions
    Block** successors
    Place place
    Int order  # increases along the block while `Block.ordered`
    int32_t generation  # length of the chain of rewrites that led here
    uint32_t birth  # the rewrite that made it

ctypedef struct Block:
    Region* region
    Block* previous
    Block* next
    Op* first
    Op* last
    Value** arguments
    Int argument_count
    Int tag  # free for one algorithm at a time
    Int entered  # interval in the dominator tree; 0 if unreachable
    Int left
    bint ordered

ctypedef struct Region:
    Op* owner
    Block* first
    Block* last
    bint has_dominators

# How a declared attribute is stored, and so which value of the rule language it reads as.
cdef enum Storage:
    STORE_ANY
    STORE_INTEGER
    STORE_FLOAT
    STORE_BOOL
    STORE_UNIT
    STORE_STRING
    STORE_SYMBOL
    STORE_TYPE
    STORE_MAP
    STORE_ELEMENTS
    STORE_DICT
    STORE_NUMBERS
    STORE_LIST
    STORE_ENUM
    STORE_FLAGS
    STORE_DECLARED
    STORE_WRAPPED  # a declared attribute that reads as its one parameter

ctypedef struct Case:
    const char* name
    Int value
    Int constant  # where a context keeps the name

ctypedef struct Codec:
    Storage storage
    Int width  # of a number; 0 for index
    Int signedness
    Codec* element
    Decl* decl
    Case* cases
    Int case_count
    const char* separator

cdef enum Role:
    OPERAND
    RESULT
    ATTRIBUTE
    REGION
    SUCCESSOR
    ROLE_COUNT

cdef enum Arity:
    ONE
    OPTIONAL
    MANY

# Compiled code of a declaration. The subject is an op, a draft, an attribute or nothing.
ctypedef Int (*Hook)(Ctx* c, void* subject) noexcept nogil

# The short ways from a stored attribute to its value.
cdef enum Decoding:
    DECODE_FULLY
    DECODE_ITSELF
    DECODE_NUMBER
    DECODE_WORDS
    DECODE_ITEMS

ctypedef struct Field:
    const char* name
    Role role
    Arity arity
    Int position  # among the fields of its role
    Decoding decoding
    Codec* codec
    Int constant  # where a context keeps the name, and after it the default
    Hook default
    Hook infer  # the types of an operand or result group
    Bits infer_needs  # a bit per field whose types `infer` reads
    bint in_syntax

cdef enum Trait:
    PURE = 1
    COMMUTATIVE = 2
    TERMINATOR = 4
    CONSTANT = 8
    ISOLATED = 16
    SYMBOL_TABLE = 32
    NO_TERMINATOR = 64
    GRAPH = 128
    SINGLE_BLOCK = 256
    RECURSIVE = 512
    SAME_SIZE = 1024
    ELEMENTWISE = 2048
    NO_PROPERTIES = 4096
    BOOLS_AS_BYTES = 8192
    KEEPS_CONSTANTS = 16384
    UNDECLARED = 32768

cdef enum Action:
    DO_LITERAL
    DO_SPACE
    DO_NEWLINE
    DO_FIELD
    DO_QUALIFIED
    DO_TYPES
    DO_FUNCTIONAL_TYPE
    DO_ATTR_DICT
    DO_OPTIONAL  # then `length` directives, then `other` more for its else part
    DO_ANY_ORDER  # then `length` directives: optional groups that may come in any order
    DO_STRUCT  # then `length` fields, written `name = value`
    DO_CUSTOM  # `other` is 1 if the hook that prints is given operands or the op

# In place of a field in DO_TYPES and DO_FUNCTIONAL_TYPE.
cdef enum:
    ALL_OPERANDS = -1
    ALL_RESULTS = -2

ctypedef struct Directive:
    Action action
    bint spaced
    const char* text
    Int field
    Int other
    Int length
    Hook parse
    Hook write

cdef enum DeclKind:
    OP_DECL
    TYPE_DECL
    ATTR_DECL

# The declaration of an op, a type or an attribute. It lives as long as the process.
ctypedef struct Decl:
    const char* name
    Int name_size
    Int dialect_size
    DeclKind kind
    Int traits
    Int identity
    Field* fields  # ordered by role
    Int field_count
    Int first[5]  # per role: its first field, its number of fields, and how many are not ONE
    Int count[5]
    Int flexible[5]
    Int segments  # the slot of `operandSegmentSizes`, or -1
    Int symbol_slot  # the slot of `sym_name`, or -1
    Directive* syntax
    Int syntax_length
    bint has_syntax
    const char* default_dialect
    const char* old_name
    bint is_built_in
    bint has_fixed_parts  # one operand or result for each group, and no region or successor
    Hook verify
    Hook result_names
    Hook argument_names
    Hook is_pure
    Hook fits_syntax

# An op or a declared attribute while its parts are gathered.
ctypedef struct Draft:
    Decl* decl
    void** parts  # per field: Attr* for an attribute, otherwise List*
    List** types  # per field
    List* operand_types  # of all operands, where the syntax gives them together
    Attr* extra
    void* parser  # that reads it, or NULL
    bint* hook_saw_values  # the parser's flag, or NULL

ctypedef bint (*Matcher)(Ctx* c, Op* root, Int* arguments) noexcept nogil

ctypedef void (*PassBody)(Ctx* c, Op* scope, List* options) noexcept nogil

ctypedef struct Candidate:
    Decl* root  # NULL for any op
    Matcher matcher
    Int* arguments
    Candidate* next

cdef enum:
    RULE_BUCKETS = 64
    KNOWN_IMPLEMENTATIONS = 256
    RECENT_RULES = 64

ctypedef struct RuleSet:
    Candidate* buckets[64]

ctypedef struct Export:
    const char* name
    Decl* op  # for the implementation of an interface
    void* address

# What a discardable attribute says something about.
cdef enum Subject:
    OF_RESULTS = 1
    OF_OP = 2

ctypedef struct Discardable:
    const char* name
    Subject subject
    Hook carry  # takes an op, values and the attribute as a tuple, and gives values; or NULL

ctypedef struct Pack:
    const char* name
    List decls
    List discardables
    List exports
    List implementations
    Hook add_folds
    Hook add_canonicals
    const char* labels  # its code names an entry of its guide by an address in here
    Int label_count

ctypedef struct Buffer:
    char* data
    Int size
    Int capacity

ctypedef struct Cursor:
    Block* block
    Op* before  # NULL for the block's end

ctypedef struct Table:
    Int count
    Int capacity
    Int* keys  # in order of insertion
    Int* values
    int32_t* index  # open addressing into `keys`; twice `capacity` long
    const char* shape  # how to compare keys
    Int attempt  # when it was made

ctypedef struct Implementation:
    const char* name
    Decl* op
    Int packs  # how many the module had when this was looked up
    void* address

ctypedef struct Ctx:
    Trap trap
    Arena heap  # the IR
    Arena work  # tables that last for one parse, pass or print
    Arena scratch  # temporaries of one rule attempt or one op
    Int attempt  # the one that is running
    Int attempts
    Int pins  # counts the times that scratch memory was given to something older
    Attr** interned
    Int interned_count
    Int interned_capacity
    Attr** constants  # the packs' constants, by their process-wide number
    Int constant_capacity
    Attr* index_type
    Attr* bool_type
    Attr* i32_type
    Attr* i64_type
    Attr* none_type
    Attr* float_types[32]  # by format, once they are made
    Int distinct_count
    List packs
    void* owner
    bint (*load_dialect)(Ctx* c, Attr* name) noexcept nogil
    const char* (*show)(Ctx* c, Attr* attr) noexcept nogil
    const char* source
    Int source_size
    Int first_line
    Attr* file
    List line_starts
    List resources  # of Resource*
    Op* root
    Buffer out
    void* printer  # for custom syntax
    List remarks  # position and text, in turn
    Cursor cursor
    Place place  # of the ops being built
    void* driver  # the state of a running greedy schedule, or NULL
    Op* spare_ops[64]  # erased ones that nothing holds, by their words beyond an `Op`
    Implementation implementations[256]
    Op* verifying
    void* conversion  # the state of a running conversion schedule, or NULL
    void* observer  # what watches the rules for their author, or NULL
    void* helper  # see `ir/helper.pyx`; NULL while there is none
    void* recalled  # see `runtime/recall.pyx`
    bint works_alone
    int32_t marks
    Int changes
    uint32_t rewrites
    const char* recent[64]  # the rules of the latest rewrites
    Int last_rewritten  # the position of the latest one's root

# One entry of the `{-# ... #-}` trailer.
ctypedef struct Resource:
    Attr* section
    Attr* group
    Attr* key
    const char* text
    Int size
    Attr* decoded  # a blob as a dense constant, once a rule has read it

# What a float format does with its highest exponent and its negative zero.
cdef enum Special:
    IEEE
    NAN_IS_ALL_ONES
    NAN_IS_NEGATIVE_ZERO
    ALL_FINITE
    POWERS_OF_TWO

ctypedef struct FloatFormat:
    const char* name
    Int width
    Int exponent
    Int fraction
    Int bias
    Special special

ctypedef struct FloatParts:
    bint negative
    bint is_nan
    bint is_infinite
    Wide significand
    Int exponent
