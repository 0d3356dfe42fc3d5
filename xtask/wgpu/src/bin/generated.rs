//! A program that a conformance suite has written, around the bindings that it checks.

#![forbid(unsafe_code)]

include!(env!("CHIARO_GENERATED"));
