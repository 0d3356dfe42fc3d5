#version 450
//! answer strided
layout(std140, binding = 0) buffer B { uint a[2]; };
void main() { a[1] = 7u; }
