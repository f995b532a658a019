shard.grid @grid(shape = 4)

func.func @main(%logits: tensor<32x10xf32>) -> tensor<10xf32> {
  %rows = shard.sharding @grid split_axes = [[0]] : !shard.sharding
  %0 = shard.shard %logits to %rows : tensor<32x10xf32>
  %1 = nn.softmax %0 : tensor<32x10xf32>
  %2 = nn.column_energy %1 : tensor<32x10xf32> -> tensor<10xf32>
  return %2 : tensor<10xf32>
}
