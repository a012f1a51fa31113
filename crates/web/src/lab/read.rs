//! Any file that the `life` program reads.

use life::{Pattern, ReadOptions, Replay};
use text::{Error, Note, Source};

/// A pattern file, or the last generation of a history log.
pub fn read(text: &str, max_memory: u64) -> Result<(Pattern, Vec<Note>), Error> {
    let source = Source::new(text)?;
    if !Replay::is_log(source.as_str()) {
        let mut options = ReadOptions::default();
        options.max_memory = max_memory;
        return Pattern::read(text, &options);
    }
    let mut replay = Replay::default();
    source.as_str().lines().try_for_each(|line| replay.feed(line))?;
    let (pattern, cut) = replay.pattern(max_memory)?;
    Ok((pattern, cut.into_iter().collect()))
}
