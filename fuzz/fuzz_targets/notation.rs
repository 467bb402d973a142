//! The property is in tests/corpus/properties/notation.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::notation::check(data);
});
