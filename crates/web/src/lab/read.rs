//! Any file that the `life` program reads.

use life::{Pattern, ReadOptions, Replay};
use text::{Error, Note};

/// A pattern file, or the last generation of a history log.
pub fn read(text: &str, max_memory: u64) -> Result<(Pattern, Vec<Note>), Error> {
    if !Replay::is_log(text) {
        let mut options = ReadOptions::default();
        options.max_memory = max_memory;
        return Pattern::read(text, &options);
    }
    let mut replay = Replay::default();
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    text.split_inclusive(ending).try_for_each(|line| replay.feed(line))?;
    let (pattern, cut) = replay.pattern(max_memory)?;
    Ok((pattern, cut.into_iter().collect()))
}
