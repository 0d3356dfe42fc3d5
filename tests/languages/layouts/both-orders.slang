// expect: run
// Route: slang slang-opt
// Bind: words floats uniform
// Rows, elements and products of matrices in both orders, in a structured and a constant buffer.
struct Item { row_major float2x3 rows; column_major float3x2 columns; float2x2 pair[2]; float4 result; };
struct Given { float first; row_major float3x2 rows; column_major float2x3 columns; float2x2 pair; };
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> data;
[[vk::binding(1, 0)]] RWStructuredBuffer<Item> items;
[[vk::binding(2, 0)]] ConstantBuffer<Given> given;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  uint one = data[1];
  items[0].result = float4(mul(given.rows, float2(1, 2)), given.columns[one][2] + given.first);
  items[one].rows[one] = given.columns[0];
  items[one].columns[2][one] = given.pair[0][1];
  items[2].pair[one] = mul(items[0].rows, items[0].columns);
  Item item = items[3];
  item.columns = transpose(item.rows);
  item.pair[0] = given.pair;
  items[4].columns = item.columns;
  items[4].pair = item.pair;
}
