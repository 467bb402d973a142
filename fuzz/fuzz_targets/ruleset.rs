//! The property is in tests/corpus/properties/ruleset.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::ruleset::check(data);
});
