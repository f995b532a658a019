sdy.mesh @mesh = <["x"=2, "x"=4]>  // error: different names and positive sizes
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.sharding_constraint %a <@other, [{}, {}]> : tensor<8x6xf32>  // error: refers to @other, which is not a mesh
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.reshard %a <@mesh, [{"x"}]> : tensor<8x6xf32>  // error: one entry for each dimension
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.data_flow_edge %a sharding=<@mesh, [{"z"}, {}]> : tensor<8x6xf32>  // error: different axes of its mesh
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.all_slice [{"x"}, {"x"}] %a out_sharding=<@mesh, [{"x"}, {"x"}]> : tensor<8x6xf32>  // error: different axes of its mesh
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.all_gather [{}] %a out_sharding=<@mesh, [{}]> : tensor<8x6xf32>  // error: one entry for each dimension
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.all_reduce {"x"} %a out_sharding=<@mesh, []> : tensor<8x6xf32>  // error: one entry for each dimension
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x", "y"} (%p: tensor<8x6xf32>) {  // error: the arguments (tensor<4x6xf32>)
    sdy.return %p : tensor<8x6xf32>
  } : (tensor<8x6xf32>) -> tensor<8x6xf32>
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{}, {"y"}]>] out_shardings=[<@mesh, [{}, {"y"}]>] manual_axes={"x", "y"} (%p: tensor<8x6xf32>) {  // error: cannot divide dimension 1
    sdy.return %p : tensor<8x6xf32>
  } : (tensor<8x6xf32>) -> tensor<8x6xf32>
  return
}
// -----
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @f(%a: tensor<8x6xf32>) {
  sdy.named_computation<"inner">(%a) () {  // error: the arguments (tensor<8x6xf32>)
    sdy.return
  } : (tensor<8x6xf32>) -> ()
  return
}
// -----
sdy.mesh @mesh = <["x"=2], device_ids=[-1, 0]>  // error: cannot be negative
