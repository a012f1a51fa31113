//! Man pages and shell completions, made from the same description as `--help`.

use std::path::Path;
use std::{fs, io};

use clap::Command;
use clap_complete::Shell;

/// Writes them into `man/` and `completions/` under `folder`.
pub fn write(mut command: Command, folder: &Path) -> io::Result<()> {
    let (man, completions) = (folder.join("man"), folder.join("completions"));
    fs::create_dir_all(&man)?;
    fs::create_dir_all(&completions)?;
    // First, because the completions add a `help` verb, which needs no pages.
    clap_mangen::generate_to(command.clone(), man)?;
    let name = command.get_name().to_owned();
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell] {
        clap_complete::generate_to(shell, &mut command, &name, &completions)?;
    }
    Ok(())
}
