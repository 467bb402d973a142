//! The property is in tests/corpus/properties/expression.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::expression::check(data);
});
