// The signatures of acceleration structures and intersection queries.
#pragma once

namespace metal::raytracing {
struct instancing;
struct triangle_data;
struct instance_acceleration_structure {};
struct ray { ray(float3 origin, float3 direction, float min_distance, float max_distance); };

enum class intersection_type { none, triangle, bounding_box };
enum class triangle_cull_mode { none, front, back };
enum class geometry_cull_mode { none, triangle, bounding_box };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class forced_opacity { none, opaque, non_opaque };

struct intersection_params {
  void set_triangle_cull_mode(triangle_cull_mode);
  void set_geometry_cull_mode(geometry_cull_mode);
  void set_opacity_cull_mode(opacity_cull_mode);
  void force_opacity(forced_opacity);
  void accept_any_intersection(bool);
};

#define METAL_HIT(which)                                                                             \
  intersection_type get_##which##_intersection_type();                                               \
  uint get_##which##_instance_id(), get_##which##_user_instance_id();                                \
  uint get_##which##_geometry_id(), get_##which##_primitive_id();                                    \
  float2 get_##which##_triangle_barycentric_coord();                                                 \
  bool is_##which##_triangle_front_facing();                                                         \
  float4x3 get_##which##_object_to_world_transform(), get_##which##_world_to_object_transform();

// Only the one list of tags that has all of these methods is declared. A query cannot be copied.
template <class... Tags> struct intersection_query;
template <> struct intersection_query<instancing, triangle_data> {
  intersection_query();
  intersection_query(const intersection_query&) = delete;
  void operator=(const intersection_query&) = delete;
  void reset(ray, instance_acceleration_structure, uint mask, intersection_params);
  bool next();
  void abort(), commit_triangle_intersection(), commit_bounding_box_intersection(float distance);
  float get_candidate_triangle_distance(), get_committed_distance();
  METAL_HIT(candidate) METAL_HIT(committed)
};
}  // namespace metal::raytracing
