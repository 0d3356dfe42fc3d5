#version 450
//! answer sized
layout(constant_id = 3) const uint COUNT = 2;
layout(constant_id = 4) const uint VALUE = 5;
layout(binding = 0) buffer B { uint total; };
void main() {
    uint values[COUNT];
    for (uint i = 0; i < COUNT; i++) values[i] = VALUE;
    for (uint i = 0; i < COUNT; i++) total += values[i];
}
