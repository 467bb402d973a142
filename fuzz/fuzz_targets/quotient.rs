//! The property is in tests/corpus/properties/quotient.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::quotient::check(data);
});
