//! The property is in tests/corpus/properties/universes.rs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::universes::check(data);
});
