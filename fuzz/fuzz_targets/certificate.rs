//! The property is in tests/corpus/properties/certificate.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::certificate::check(data);
});
