func.func @f() {
  %r = "memref.get_global"() <{name = @table}> : () -> memref<2xui8>  // error: refers to @table, which is not a global memref<2xui8>
  return
}
// -----
func.func @f(%a0: memref<?xf32>, %a1: index, %a2: index) {
  %r = "memref.load"(%a0, %a1, %a2) <{nontemporal = true}> : (memref<?xf32>, index, index) -> f32  // error: needs 1 indices, not 2
  return
}
// -----
func.func @f(%a0: memref<?x4xf32>, %a1: i1, %a2: i1) {
  %r = "memref.load"(%a0, %a1, %a2) <{nontemporal = true}> : (memref<?x4xf32>, i1, i1) -> f32  // error: needs its 'indices' to be index, not i1
  return
}
// -----
func.func @f(%a0: memref<?x4xi1>, %a1: index, %a2: index) {
  %r = "memref.load"(%a0, %a1, %a2) <{nontemporal = true}> : (memref<?x4xi1>, index, index) -> f32  // error: needs its 'result' to be i1, not f32
  return
}
// -----
func.func @f(%a0: f32, %a1: memref<?x4xf32>, %a2: complex<f32>, %a3: index) {
  "memref.store"(%a0, %a1, %a2, %a3) : (f32, memref<?x4xf32>, complex<f32>, index) -> ()  // error: needs its 'indices' to be index, not complex<f32>
  return
}
// -----
func.func @f(%a0: f32, %a1: memref<2xi1>, %a2: index) {
  %r = "memref.atomic_rmw"(%a0, %a1, %a2) <{kind = 5 : i64}> : (f32, memref<2xi1>, index) -> f32  // error: needs its 'value' to be i1, not f32
  return
}
// -----
func.func @f(%a0: memref<2xf32>, %a1: memref<?xcomplex<f32>>) {
  "memref.copy"(%a0, %a1) : (memref<2xf32>, memref<?xcomplex<f32>>) -> ()  // error: needs memref<2xf32> and memref<?xcomplex<f32>> to have the same shape and elements
  return
}
// -----
func.func @f(%a0: memref<?x?xf32>) {
  %r = "memref.assume_alignment"(%a0) <{alignment = 16 : i32}> : (memref<?x?xf32>) -> memref<?x4xf32>  // error: needs its 'result' to be memref<?x?xf32>, not memref<?x4xf32>
  return
}
// -----
func.func @f(%a0: memref<6x4xi1>) {
  %r = "memref.cast"(%a0) : (memref<6x4xi1>) -> memref<*xf32>  // error: needs memref<6x4xi1> and memref<*xf32> to have the same shape and elements
  return
}
// -----
func.func @f(%a0: memref<6x4xi32>) {
  %r = "memref.memory_space_cast"(%a0) : (memref<6x4xi32>) -> memref<6x4xf32, 1>  // error: needs memref<6x4xi32> and memref<6x4xf32, 1> to have the same shape and elements
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>) {
  %r = "memref.memory_space_cast"(%a0) : (memref<6x4xf32>) -> memref<6x4xindex, 1>  // error: needs memref<6x4xf32> and memref<6x4xindex, 1> to have the same shape and elements
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: index) {
  %r = "memref.subview"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<6x4xf32>, index) -> memref<3xf32, strided<[2], offset: ?>>  // error: has the sizes [1, 2], which do not make a memref<3xf32, strided<[2], offset: ?>>
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: index) {
  %r = "memref.subview"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0, 0>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<6x4xf32>, index) -> memref<2xf32, strided<[2], offset: ?>>  // error: needs 2 offsets, sizes and strides
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: index) {
  %r = "memref.subview"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 7, 0>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<6x4xf32>, index) -> memref<2xf32, strided<[2], offset: ?>>  // error: needs 0 values for its offsets, not 1
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: index) {
  %r = "memref.subview"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<6x4xf32>, index) -> memref<2xindex, strided<[2], offset: ?>>  // error: cannot change the element type between memref<6x4xf32> and memref<2xindex, strided<[2], offset: ?>>
  return
}
// -----
func.func @f(%a0: memref<6x1xf32>, %a1: index) {
  %r = "memref.subview"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 2>, static_strides = array<i64: 1, 2>}> : (memref<6x1xf32>, index) -> memref<2xf32, strided<[2], offset: ?>>  // error: runs out of bounds in dimension 1 of memref<6x1xf32>
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: index) {
  %r = "memref.reinterpret_cast"(%a0, %a1) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<6x4xf32>, index) -> memref<?xf32>  // error: needs 0 values for its sizes, not 1
  return
}
// -----
func.func @f(%a0: memref<96xi8>, %a1: i32, %a2: index) {
  %r = "memref.view"(%a0, %a1, %a2) : (memref<96xi8>, i32, index) -> memref<?xf32>  // error: needs its 'byte_shift' to be index, not i32
  return
}
// -----
func.func @f(%a0: memref<3x4xf32>) {
  %r = "memref.collapse_shape"(%a0) <{reassociation = [[0, 1]]}> : (memref<3x4xf32>) -> memref<24xf32>  // error: needs dimension 0 of memref<24xf32> to be [12]
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>) {
  %r = "memref.collapse_shape"(%a0) <{reassociation = [[0, 1]]}> : (memref<6x4xf32>) -> memref<24xcomplex<f32>>  // error: cannot change the element type between memref<6x4xf32> and memref<24xcomplex<f32>>
  return
}
// -----
func.func @f(%a0: memref<4xf32>) {
  %r = "memref.collapse_shape"(%a0) <{reassociation = [[0, 1]]}> : (memref<4xf32>) -> memref<24xf32>  // error: needs groups that list the 1 expanded dimensions in order
  return
}
// -----
func.func @f(%a0: memref<?xf32>, %a1: index) {
  %r = "memref.expand_shape"(%a0, %a1) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, -1>}> : (memref<?xf32>, index) -> memref<?x2xf32>  // error: has the output shape [?, -1], but gives memref<?x2xf32>
  return
}
// -----
func.func @f(%a0: memref<?xf32>, %a1: index) {
  %r = "memref.expand_shape"(%a0, %a1) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1, 2>}> : (memref<?xf32>, index) -> memref<?x2xf32>  // error: needs 0 values for its output shape, not 1
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>, %a1: memref<1xui8>) {
  %r = "memref.reshape"(%a0, %a1) : (memref<6x4xf32>, memref<1xui8>) -> memref<24xf32>  // error: needs a list of integers as its shape
  return
}
// -----
func.func @f(%a0: memref<6x4xf32>) {
  %r = "memref.transpose"(%a0) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<6x4xf32>) -> memref<4x3xf32, strided<[1, 4]>>  // error: cannot turn memref<6x4xf32> into memref<4x3xf32, strided<[1, 4]>> by its map
  return
}
// -----
func.func @f(%m: memref<f32>) {
  "memref.prefetch"(%m) <{isDataCache = true, isWrite = true, localityHint = -3 : i32}> : (memref<f32>) -> ()  // error: needs a locality from 0 to 3
  return
}
