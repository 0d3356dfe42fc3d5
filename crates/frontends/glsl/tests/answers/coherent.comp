#version 450
//! answer coherent
layout(binding = 0) coherent buffer B { uint count; uint slots[]; };
void main() { slots[atomicAdd(count, 1u)] = gl_WorkGroupID.x; }
