//! Any input of a puzzle is read, or refused with a message that can be shown.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for error in [octopus::parse(text).err(), bingo::parse(text).err()].into_iter().flatten() {
        assert!(error.in_file("input").starts_with("input:"));
    }
});
