#map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>
#map1 = affine_map<(d0) -> (d0, 4)>
#map2 = affine_map<()[s0] -> (s0, 0)>
module {
  func.func @maps(%arg0: index) {
    %0 = affine.apply #map(%arg0)[%arg0] {tag}
    %1 = affine.min #map1(%arg0)
    %2 = affine.max #map2()[%arg0]
    return
  }
}
