//! LifeViewer's scripts.

mod playing;
mod reading;
mod saving;

use life::{Format, Pattern};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

fn glider(script: &str) -> Pattern {
    format!("#C [[ {script} ]]\n{GLIDER}").parse().unwrap()
}

fn reopened(pattern: &Pattern, format: Format) -> Pattern {
    format.text(pattern, 1 << 20).unwrap().parse().unwrap()
}
