//! The property is in tests/corpus/properties/parity.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::parity::check(data);
});
