# The machine's code. An instruction is its opcode, its length in words, the number of the op that
# it belongs to (or -1 for its caller's), and the words listed here. Capitals are tensor registers,
# `s` scalar ones.


cpdef enum Opcode:
    APPLY  # primitive, s result, s, s, s
    SET  # s result, s source, width
    JUMP  # distance
    JUMP_UNLESS  # distance, s condition
    NEXT  # distance, s counter, s step, s end; jumps if another step stays short of the end
    FAIL  # s values for the op's message...
    CALL  # function, number of arguments, ARGUMENTS..., RESULTS...
    CALL_FORM  # function, numbers of tensors and scalars, LENT..., s..., RESULTS...
    CALL_BLOCKS  # function, rows, rows of a block, SHARED...
    RETURN
    DEVICE  # s result
    MOVE  # RESULT, SOURCE, which is emptied
    SHARE  # RESULT, SOURCE
    DROP  # TENSOR
    PACK  # TENSOR, which becomes dense; whether it must be writable too
    ALLOCATE  # RESULT, width, s sizes...
    CONSTANT  # RESULT, address, width, s sizes...
    RESHAPE  # RESULT, SOURCE, s sizes...
    VIEW  # RESULT, SOURCE, rank, s sizes...; by source axis: s offset, terms, (axis, s factor)...
    COPY  # TARGET, SOURCE
    SIZE  # s result, TENSOR, s axis
    READ  # s result, TENSOR, s indices...
    WRITE  # s value, TENSOR, s indices...
    KERNEL  # see launches.pxd
    ORDER  # POSITIONS, KEYS
    SCAN  # primitive, ROWS, in place
    SCATTER_ROWS  # the primitives for a row and for single elements, TARGET, STARTS, ROWS
    CONTRACT  # see contractions.pxd: its `Routines`, OUT, INITIAL, LEFT, RIGHT, numbers of axes
    ROUTINE  # a Python function, number of operands, OPERANDS..., RESULTS...
    EXCHANGE  # see exchanges.pxd

# The steps of a kernel. `a`, `b` and `c` are earlier steps.
cpdef enum StepKind:
    SCALAR  # the scalar register `source`
    LOAD  # from the operand `source`
    INDEX  # along the loop `axis`, counted by the primitive
    COMPUTE  # primitive(a, b, c)
    LOCATE  # b + a * the stride of `axis` in the tensor register `source`; checked where c holds
    FETCH  # from that tensor, at the offset a
    GATHER_ROW  # from the operand `source`, but a bytes further on
    STATE  # an accumulator that starts as a; `primitive` joins two, and s `source` is neutral
    UPDATE  # the accumulator a becomes primitive(a, b)
    ASSIGN  # the accumulator a becomes b
    STORE  # a, to the operand `source`

cpdef enum Pattern:
    ALL_GATHER
    ALL_TO_ALL
    BROADCAST
    GATHER
    SCATTER
    SEND
    RECEIVE
