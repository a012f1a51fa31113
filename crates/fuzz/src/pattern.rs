//! Any pattern file is refused, or else is saved and reads back the same.

#![no_main]

use life::{Format, Pattern, ReadOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = ReadOptions::default();
    options.max_memory = 1 << 20;
    let Ok((pattern, _)) = Pattern::read(text, &options) else { return };
    for format in [Format::Rle, Format::Macrocell] {
        let mut saved = Vec::new();
        if pattern.cells.population() < 10_000u32.into()
            && format.write(&pattern, &mut saved).is_ok()
        {
            let back: Pattern = String::from_utf8_lossy(&saved).parse().expect("it reads back");
            assert_eq!(
                (back.cells, back.rule.to_string()),
                (pattern.cells.clone(), pattern.rule.to_string())
            );
        }
    }
});
