#version 450
//! answer wide
layout(binding = 0) buffer B { double d; };
void main() { d *= d; }
