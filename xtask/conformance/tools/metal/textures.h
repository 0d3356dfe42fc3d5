// The signatures of textures and samplers.
#pragma once

namespace metal {
enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };
struct sampler {};
struct bias { explicit bias(float); };
struct level { explicit level(float); };
struct gradient2d { gradient2d(float2, float2); };
struct gradient3d { gradient3d(float3, float3); };
struct gradientcube { gradientcube(float3, float3); };

#define METAL_TEXTURE(name) template <class T, access A = access::sample> struct name
#define METAL_NEEDS(condition) __attribute__((enable_if(condition, "the texture's access forbids this")))
#define METAL_LAYER , uint
#define METAL_OFFSET2 , int2 = 0
#define METAL_OFFSET3 , int3 = 0
#define METAL_SIZES uint get_width(uint = 0) const, get_height(uint = 0) const, get_num_mip_levels() const;
#define METAL_LAYERS uint get_array_size() const;
#define METAL_READ(R, Coord, layer) R read(Coord layer, uint = 0) const METAL_NEEDS(A != access::write);
#define METAL_FETCH(op, ...) \
  vec<T, 4> atomic_fetch_##op(__VA_ARGS__, vec<T, 4>) const METAL_NEEDS(A == access::read_write && detail::is_word<T>);
#define METAL_WRITE(Coord, layer)                                                                               \
  void write(vec<T, 4>, Coord layer, uint = 0) const METAL_NEEDS(A == access::write || A == access::read_write); \
  void fence() METAL_NEEDS(A == access::read_write);                                                            \
  METAL_FETCH(add, Coord layer) METAL_FETCH(and, Coord layer) METAL_FETCH(max, Coord layer)                     \
  METAL_FETCH(min, Coord layer) METAL_FETCH(or, Coord layer) METAL_FETCH(xor, Coord layer)                      \
  void atomic_max(Coord layer, ulong4) const METAL_NEEDS(A == access::read_write && __is_same(T, ulong));       \
  void atomic_min(Coord layer, ulong4) const METAL_NEEDS(A == access::read_write && __is_same(T, ulong));
#define METAL_SAMPLED const METAL_NEEDS(A == access::sample);
#define METAL_COLOR(Coord, Gradient, layer, offset)                 \
  typedef vec<T, 4> Texel;                                          \
  Texel sample(sampler, Coord layer offset) METAL_SAMPLED           \
  Texel sample(sampler, Coord layer, bias offset) METAL_SAMPLED     \
  Texel sample(sampler, Coord layer, level offset) METAL_SAMPLED    \
  Texel sample(sampler, Coord layer, Gradient offset) METAL_SAMPLED \
  METAL_SIZES
#define METAL_GATHER(Coord, layer, offset) \
  vec<T, 4> gather(sampler, Coord layer offset, component = component::x) METAL_SAMPLED
#define METAL_DEPTH(Coord, layer, offset)                                    \
  T sample(sampler, Coord layer offset) METAL_SAMPLED                        \
  T sample(sampler, Coord layer, level offset) METAL_SAMPLED                 \
  T sample_compare(sampler, Coord layer, float offset) METAL_SAMPLED         \
  T sample_compare(sampler, Coord layer, float, level offset) METAL_SAMPLED  \
  vec<T, 4> gather(sampler, Coord layer offset) METAL_SAMPLED                \
  vec<T, 4> gather_compare(sampler, Coord layer, float offset) METAL_SAMPLED \
  METAL_SIZES
#define METAL_SAMPLES uint get_width() const, get_height() const, get_num_samples() const;

METAL_TEXTURE(texture1d) {
  typedef vec<T, 4> Texel;
  Texel sample(sampler, float) METAL_SAMPLED
  uint get_width(uint = 0) const, get_num_mip_levels() const;
  METAL_READ(Texel, uint, ) METAL_WRITE(uint, )
};
METAL_TEXTURE(texture2d) {
  METAL_COLOR(float2, gradient2d, , METAL_OFFSET2) METAL_GATHER(float2, , METAL_OFFSET2)
  METAL_READ(Texel, uint2, ) METAL_WRITE(uint2, )
};
METAL_TEXTURE(texture2d_array) {
  METAL_COLOR(float2, gradient2d, METAL_LAYER, METAL_OFFSET2) METAL_GATHER(float2, METAL_LAYER, METAL_OFFSET2)
  METAL_READ(Texel, uint2, METAL_LAYER) METAL_WRITE(uint2, METAL_LAYER) METAL_LAYERS
};
METAL_TEXTURE(texture3d) {
  METAL_COLOR(float3, gradient3d, , METAL_OFFSET3) METAL_READ(Texel, uint3, ) METAL_WRITE(uint3, )
  uint get_depth(uint = 0) const;
};
METAL_TEXTURE(texturecube) { METAL_COLOR(float3, gradientcube, , ) METAL_GATHER(float3, , ) };
METAL_TEXTURE(texturecube_array) {
  METAL_COLOR(float3, gradientcube, METAL_LAYER, ) METAL_GATHER(float3, METAL_LAYER, ) METAL_LAYERS
};
METAL_TEXTURE(texture2d_ms) { vec<T, 4> read(uint2, uint) const; METAL_SAMPLES };
METAL_TEXTURE(depth2d) { METAL_DEPTH(float2, , METAL_OFFSET2) METAL_READ(T, uint2, ) };
METAL_TEXTURE(depth2d_array) {
  METAL_DEPTH(float2, METAL_LAYER, METAL_OFFSET2) METAL_READ(T, uint2, METAL_LAYER) METAL_LAYERS
};
METAL_TEXTURE(depthcube) { METAL_DEPTH(float3, , ) };
METAL_TEXTURE(depthcube_array) { METAL_DEPTH(float3, METAL_LAYER, ) METAL_LAYERS };
METAL_TEXTURE(depth2d_ms) { T read(uint2, uint) const; METAL_SAMPLES };
}  // namespace metal
