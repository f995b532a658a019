func.func @f(%a0: i32, %a1: index) {
  %r = "affine.apply"(%a0, %a1) <{map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>}> {tag} : (i32, index) -> index  // error: needs its 'inputs' to be index, not i32
  return
}
// -----
func.func @f(%a0: index, %a1: index) {
  %r = "affine.apply"(%a0, %a1) <{map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>}> {tag} : (index, index) -> ui8  // error: needs its 'result' to be index, not ui8
  return
}
// -----
func.func @f(%a0: ui8) {
  %r = "affine.min"(%a0) <{map = affine_map<(d0) -> (d0, 4)>}> : (ui8) -> index  // error: needs its 'inputs' to be index, not ui8
  return
}
// -----
func.func @f(%a0: i1) {
  %r = "affine.max"(%a0) <{map = affine_map<()[s0] -> (s0, 0)>}> : (i1) -> index  // error: needs its 'inputs' to be index, not i1
  return
}
// -----
func.func @f(%a0: index, %a1: index) {
  %r:3 = "affine.delinearize_index"(%a0, %a1) <{static_basis = array<i64: 1, 4>}> : (index, index) -> (index, index, index)  // error: needs 0 values for its basis, not 1
  return
}
// -----
func.func @f(%a0: ui8, %a1: ui8) {
  %r:3 = "affine.delinearize_index"(%a0, %a1) <{static_basis = array<i64: -9223372036854775808, 4>}> : (ui8, ui8) -> (ui8, ui8, ui8)  // error: needs its 'linear_index' to be index, not ui8
  return
}
// -----
func.func @f(%a0: index, %a1: index) {
  %r:3 = "affine.delinearize_index"(%a0, %a1) <{static_basis = array<i64: -9223372036854775808, 4>}> : (index, index) -> (index, f64, index)  // error: needs its 'multi_index' to be index, not f64
  return
}
// -----
func.func @f(%a0: index, %a1: index) {
  %r:3 = "affine.delinearize_index"(%a0, %a1) <{static_basis = array<i64: -9223372036854775808>}> : (index, index) -> (index, index, index)  // error: has 3 indices for the basis [?]
  return
}
// -----
func.func @f(%a0: index, %a1: index, %a2: index) {
  %r = "affine.linearize_index"(%a0, %a1, %a2) <{disjoint, operandSegmentSizes = array<i32: 2, 1>, static_basis = array<i64: 2, 0>}> : (index, index, index) -> index  // error: needs 0 values for its basis, not 1
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>  // error: needs a locality from 0 to 3
  return
}
