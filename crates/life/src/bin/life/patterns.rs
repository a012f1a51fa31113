//! `life patterns`: the built-in patterns, and the advice for a name that is none of them.

use std::path::Path;

use anyhow::Result;
use life::{Classic, InputError};

const OTHERS: &str = "\
--pattern also takes the name of a common object, such as beehive or 'traffic light',
an apgcode, such as xq4_6frc, or RLE in single quotes, such as 'bo$2bo$3o!'.";

pub fn run() -> Result<()> {
    let width = Classic::ALL.iter().map(|classic| classic.to_string().len()).max().unwrap_or(0);
    shell::print(|out, _| {
        for classic in Classic::ALL {
            writeln!(out, "{classic:width$}  {}", classic.about())?;
        }
        Ok(writeln!(out, "\n{OTHERS}")?)
    })
}

/// Reads the value of `--pattern`, as the text of a file.
pub fn text(typed: &str) -> Result<String, String> {
    life::pattern_text(typed).map_err(|unknown| {
        if Path::new(typed).is_file() {
            "that is a file, so give it without --pattern".into()
        } else {
            advice(&unknown)
        }
    })
}

/// The library's error for an unknown name, and where to find the known ones.
pub fn advice(unknown: &InputError) -> String {
    format!("{unknown}; `life patterns` lists the names")
}
