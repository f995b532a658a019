"""Control flow, calls and the tensor dialect; above all, that writing in place is never seen."""

import numpy as np
import pytest
from programs import function, load, run

CONSTANTS = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(6))
GRID = np.arange(12).reshape(3, 4)


@pytest.mark.parametrize(
    ("body", "want"),
    [
        ("tensor.extract_slice %a[0, 1] [2, 2] [2, 2] : T to tensor<2x2xi64>", GRID[::2, 1::2]),
        ("tensor.extract_slice %a[0, %c2] [3, 1] [1, 1] : T to tensor<3xi64>", GRID[:, 2]),
        ("tensor.collapse_shape %a [[0, 1]] : T into tensor<12xi64>", GRID.ravel()),
        (
            "tensor.expand_shape %a [[0], [1, 2]] output_shape [3, 2, 2]"
            " : T into tensor<3x2x2xi64>",
            GRID.reshape(3, 2, 2),
        ),
        ("tensor.concat dim(1) %a, %a : (T, T) -> tensor<3x8xi64>", np.hstack([GRID, GRID])),
        (
            """tensor.pad %a low[1, 0] high[0, 2] {
              ^bb0(%i: index, %j: index):
                %v = arith.index_cast %j : index to i64
                tensor.yield %v : i64
            } : T to tensor<4x6xi64>""",
            np.vstack([np.arange(6), np.hstack([GRID, [[4, 5]] * 3])]),
        ),
    ],
)
@pytest.mark.parametrize("order", "CF")
def test_tensor_ops(body, want, order):
    text = CONSTANTS + "%r = " + body.replace("T", "tensor<3x4xi64>")
    assert (run(text, [np.array(GRID, order=order)], want) == want).all()


def test_gather_and_scatter():
    types = "tensor<3x4xi64>", "tensor<2x1xi64>"
    body = f"""%rows = tensor.gather %a[%b] gather_dims([0])
          : ({", ".join(types)}) -> tensor<2x4xi64>
      %zeros = arith.constant dense<0> : tensor<3x4xi64>
      %r = tensor.scatter %rows into %zeros[%b] scatter_dims([0]) unique
          : (tensor<2x4xi64>, {", ".join(types)}) -> tensor<3x4xi64>"""
    assert (run(body, [GRID, np.array([[2], [0]])], GRID) == GRID * [[1], [0], [1]]).all()


def test_writes_are_not_seen_through_older_values_or_views():
    body = f"""{CONSTANTS}
      %r = arith.addi %a, %a : tensor<4xi64>
      %s = tensor.extract_slice %r[0] [4] [1] : tensor<4xi64> to tensor<4xi64>
      %t = tensor.insert %b into %r[%c0] : tensor<4xi64>
      %head = tensor.extract_slice %t[0] [3] [1] : tensor<4xi64> to tensor<3xi64>
      %u = tensor.insert_slice %head into %t[1] [3] [1] : tensor<3xi64> into tensor<4xi64>"""
    results = load(function(["tensor<4xi64>", "i64"], ["tensor<4xi64>"] * 4, body))(np.arange(4), 9)
    assert [list(each) for each in results] == [[0, 2, 4, 6]] * 2 + [[9, 2, 4, 6], [9, 9, 2, 4]]
    assert not np.shares_memory(results[0], results[1])


def test_a_loop_swaps_and_updates_what_it_carries():
    body = f"""{CONSTANTS}
      %r, %s = scf.for %i = %c0 to %c5 step %c2 iter_args(%p = %a, %q = %a)
          -> (tensor<5xindex>, tensor<5xindex>) {{
        %early = arith.cmpi slt, %i, %c3 : index
        %next = scf.if %early -> tensor<5xindex> {{
          %set = tensor.insert %c5 into %p[%i] : tensor<5xindex>
          scf.yield %set : tensor<5xindex>
        }} else {{
          scf.yield %p : tensor<5xindex>
        }}
        scf.yield %q, %next : tensor<5xindex>, tensor<5xindex>
      }}"""
    given = np.zeros(5, np.int64)
    first, second = load(function(["tensor<5xindex>"], ["tensor<5xindex>"] * 2, body))(given)
    assert (list(first), list(second), given.any()) == ([0, 0, 5, 0, 0], [5, 0, 0, 0, 0], False)


def test_while_and_switch():
    body = f"""{CONSTANTS}
      %r, %zero = scf.while (%x = %a, %y = %b) : (index, index) -> (index, index) {{
        %more = arith.cmpi ne, %y, %c0 : index
        scf.condition(%more) %x, %y : index, index
      }} do {{
      ^bb0(%x: index, %y: index):
        %rest = arith.remui %x, %y : index
        scf.yield %y, %rest : index, index
      }}
      %s = scf.index_switch %r -> index
      case 6 {{ scf.yield %c1 : index }}
      case 1 {{ scf.yield %c2 : index }}
      default {{ scf.yield %c3 : index }}"""
    program = load(function(["index"] * 2, ["index"] * 2, body))
    assert [program(*each) for each in ((12, 18), (5, 7), (8, 0))] == [[6, 1], [1, 2], [8, 3]]


def test_parallel_loops():
    body = f"""{CONSTANTS}
      %r = scf.parallel (%i, %j) = (%c1, %c0) to (%c4, %c5) step (%c1, %c2) init (%c1) -> index {{
        %v = arith.muli %i, %j : index
        scf.reduce(%v : index) {{
        ^bb0(%x: index, %y: index):
          %sum = arith.addi %x, %y : index
          scf.reduce.return %sum : index
        }}
      }}
      %s = scf.forall (%i) in (2) shared_outs(%out = %a) -> tensor<4xindex> {{
        %part = tensor.splat %i : tensor<2xindex>
        scf.forall.in_parallel {{
          tensor.parallel_insert_slice %part into %out[%i] [2] [2]
              : tensor<2xindex> into tensor<4xindex>
        }}
      }}"""
    total, filled = load(function(["tensor<4xindex>"], ["index", "tensor<4xindex>"], body))([7] * 4)
    assert (total, list(filled)) == (37, [0, 1, 0, 1])


def test_recursion_and_a_private_entry():
    text = """func.func private @factorial(%n: i64) -> i64 {
      %one = arith.constant 1 : i64
      %done = arith.cmpi sle, %n, %one : i64
      %r = scf.if %done -> i64 {
        scf.yield %one : i64
      } else {
        %less = arith.subi %n, %one : i64
        %rest = func.call @factorial(%less) : (i64) -> i64
        %product = arith.muli %n, %rest : i64
        scf.yield %product : i64
      }
      return %r : i64
    }"""
    assert load(text, entry="factorial")(10) == [3628800]
