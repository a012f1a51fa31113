//! Refusing to use one file for two outputs, whatever names it goes by.

use std::path::{Path, PathBuf};

use anyhow::Result;
use shell::{Exit, FileId};

use crate::args::Run;

/// The files that a command uses so far, each with the words for its job.
#[derive(Default)]
struct Uses(Vec<(FileId, &'static str)>);

pub fn check_run(args: &Run) -> Result<()> {
    let mut uses = Uses::default();
    uses.write("-o", args.output.output.as_ref())?;
    uses.write("--history", args.history.as_ref())?;
    uses.write("--stats", args.stats.as_ref())
}

impl Uses {
    fn write(&mut self, flag: &'static str, path: Option<&PathBuf>) -> Result<()> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else { return Ok(()) };
        let file = FileId::of(path);
        let used = self.0.iter().find(|(other, _)| *other == file).map(|&(_, job)| job);
        // A stream such as /dev/stdout is written in order with all else that goes there.
        let redirected =
            [(FileId::stdout(), "standard output"), (FileId::stderr(), "standard error")]
                .into_iter()
                .find(|(other, _)| other.as_ref() == Some(&file) && !shell::is_stream(path));
        if let Some(job) = used.or(redirected.map(|(_, job)| job)) {
            let name = text::quoted(&path.to_string_lossy());
            let cause = format!("{flag} needs a file of its own, but {name} is also {job}");
            return Err(Exit::Usage.because(cause));
        }
        self.0.push((file, flag));
        Ok(())
    }
}
