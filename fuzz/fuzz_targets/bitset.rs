//! The property is in tests/corpus/properties/bitset.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::bitset::check(data);
});
