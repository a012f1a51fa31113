//! Any rule file is refused, or else runs alike in two engines.

#![no_main]

use life::{Engine, Pattern, Settings, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = format!("x = 3, y = 2, rule = Fuzz\n2A$.2A!\n@RULE Fuzz\n{text}");
    let Ok(pattern) = file.parse::<Pattern>() else { return };
    let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut settings = Settings::default();
        settings.engine = engine;
        let mut universe = Universe::new(pattern.clone(), settings).expect("both run any table");
        universe.run(5u8).expect("it is small");
        universe.cells()
    });
    assert_eq!(tiles, hashlife);
});
