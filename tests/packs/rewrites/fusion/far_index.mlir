// --linalg-fuse-elementwise-ops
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
