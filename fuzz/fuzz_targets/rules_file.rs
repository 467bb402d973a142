//! The property is in tests/corpus/properties/rules_file.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::rules_file::check(data);
});
