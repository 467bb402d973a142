//! The property is in tests/corpus/properties/forms.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::forms::check(data);
});
