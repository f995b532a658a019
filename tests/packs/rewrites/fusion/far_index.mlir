// --test-linalg-elementwise-fusion-patterns=fuse-generic-ops
#same = affine_map<(i) -> (i)>
#far = affine_map<(i) -> (9223372036854775807 - i)>

// Where the second op would read is beyond 64 bits, so it cannot be said to read everything.
func.func @stays(%x: tensor<0xi8>) -> (tensor<0xi8>, tensor<0xi8>) {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<0xi8>) outs(%x : tensor<0xi8>) {
  ^bb0(%a: i8, %b: i8):
    %r = "my.effect"(%a) : (i8) -> i8
    linalg.yield %r : i8
  } -> tensor<0xi8>
  %1 = linalg.generic {indexing_maps = [#far, #same], iterator_types = ["parallel"]}
      ins(%0 : tensor<0xi8>) outs(%x : tensor<0xi8>) {
  ^bb0(%a: i8, %b: i8):
    %r = arith.addi %a, %b : i8
    linalg.yield %r : i8
  } -> tensor<0xi8>
  return %0, %1 : tensor<0xi8>, tensor<0xi8>
}

// The second op reads a row of a tensor that has none.
func.func @reads_nothing(%x: tensor<4xi8>, %none: tensor<0x3xi8>, %y: tensor<3xi8>) -> tensor<3xi8> {
  %0 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : tensor<4xi8>) outs(%none : tensor<0x3xi8>) {
  ^bb0(%a: i8, %b: i8):
    %r = arith.muli %a, %a : i8
    linalg.yield %r : i8
  } -> tensor<0x3xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (5, i)>, #same], iterator_types = ["parallel"]}
      ins(%0 : tensor<0x3xi8>) outs(%y : tensor<3xi8>) {
  ^bb0(%a: i8, %b: i8):
    %r = arith.addi %a, %b : i8
    linalg.yield %r : i8
  } -> tensor<3xi8>
  return %1 : tensor<3xi8>
}
