//! The code in the manual, as documentation tests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/writing-a-pass.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/hosts.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/wesl.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/wgpu.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/devices.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/bindings.md"))]
