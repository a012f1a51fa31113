//! The manual's examples print what it shows.

use std::fs;

use anyhow::Result;

use super::script::check;
use crate::cargo::root;

#[test]
fn each_example_with_output_prints_just_that() -> Result<()> {
    let mut pages = vec![root().join("README.md")];
    for entry in fs::read_dir(root().join("docs"))? {
        pages.extend(Some(entry?.path()).filter(|path| path.is_file()));
    }
    let mut count = 0;
    for page in pages {
        for rest in fs::read_to_string(page)?.split("```console\n").skip(1) {
            let lines =
                rest.lines().take_while(|line| *line != "```" && !line.starts_with("[exit"));
            let (commands, shown): (Vec<_>, Vec<_>) = lines.partition(|it| it.starts_with("$ "));
            if !shown.is_empty() {
                let commands: Vec<_> = commands.iter().map(|command| &command[2..]).collect();
                let (commands, shown) = (commands.join("\n"), shown.join("\n"));
                let inputs = root().join("inputs");
                let script = format!(
                    "ln -s '{}' .\n{{ {commands}\n}} &> printed\ndiff printed - >&2 <<'END'\n{shown}\nEND",
                    inputs.display()
                );
                check(&script, 0, "")?;
                count += 1;
            }
        }
    }
    assert!(count >= 10, "only {count} examples were found");
    Ok(())
}
