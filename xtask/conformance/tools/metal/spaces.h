// Address spaces. As plain C++, which is what runs, they mean nothing. As C++ for OpenCL, clang checks them.
#pragma once

#ifdef __OPENCL_CPP_VERSION__
// No struct can be copied out of OpenCL's own constant space. So a program is checked twice, and `constant`
// borrows `__global` in one check and `__local` in the other. Any two spaces differ in at least one of them.
#define constant const METAL_CONSTANT_SPACE
#define device __global
#define thread __private
#define threadgroup __local

// A temporary has no space in OpenCL, and so suits every overload. In Metal it takes the one for `thread`.
#define METAL_PREFERRED __attribute__((enable_if(true, "")))

// OpenCL reserves these words, and Metal does not, or means something else by them.
#define atomic_int metal_atomic_int
#define atomic_uint metal_atomic_uint
#define atomic_ulong metal_atomic_ulong
#define atomic_float metal_atomic_float
#define generic metal_generic
#define global metal_global
#define local metal_local
#define pipe metal_pipe
#define read_only metal_read_only
#define read_write metal_read_write
#define vec_step metal_vec_step
#define write_only metal_write_only
#else
#define constant const
#define device
#define thread
#define threadgroup
#endif

// A payload "behaves like the threadgroup address space", and coherence is only a qualifier of `device`.
#define object_data threadgroup
#define coherent(scope)

namespace metal::detail {
template <class T> struct without_space { typedef T type; };
#ifdef __OPENCL_CPP_VERSION__
template <class T> struct without_space<__generic T> { typedef T type; };
template <class T> struct without_space<__global T> { typedef T type; };
template <class T> struct without_space<__local T> { typedef T type; };
template <class T> struct without_space<__private T> { typedef T type; };
#endif
template <class T> using plain = typename without_space<T>::type;
}  // namespace metal::detail
