//! Parsing the command line, where clap's own complaint would mislead or do harm.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::{Arg, Command, Parser};

use crate::Exit;

/// Exits by itself for help, and for what clap refuses.
pub fn parse<A: Parser>() -> Result<A> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let printable = |word: &OsString| text::printable(&word.to_string_lossy()).into_owned();
    let shown: Vec<String> = words.iter().map(printable).collect();
    match (try_parse(words), late_verb(&A::command(), &shown)) {
        (Err(help), _) if !help.use_stderr() => help.exit(),
        (_, Some(verb)) => Err(Exit::Usage.because(format!("the verb `{verb}` must come first"))),
        (Ok(args), None) => Ok(args),
        // clap quotes a word as it is, and a file's name may hold escapes.
        (Err(error), None) => try_parse::<A>(shown).err().unwrap_or(error).exit(),
    }
}

fn try_parse<A: Parser>(words: Vec<impl Into<OsString> + Clone>) -> Result<A, clap::Error> {
    let mut program = with_negative_values(A::command());
    let matches = program.try_get_matches_from_mut(words)?;
    A::from_arg_matches(&matches).map_err(|error| error.format(&mut program))
}

/// Lets a flag say what is wrong with `-1`, which clap would take for another flag.
fn with_negative_values(verb: Command) -> Command {
    verb.mut_subcommands(with_negative_values).mut_args(|flag| {
        let takes_value = !flag.is_positional() && flag.get_action().takes_values();
        flag.allow_negative_numbers(takes_value)
    })
}

/// A verb that follows a flag or an input, where clap would take it for a file.
fn late_verb<'a>(program: &Command, words: &'a [String]) -> Option<&'a str> {
    let is_verb = |word: &str| program.find_subcommand(word).is_some();
    let takes_value = |word: &str| {
        let mut flags = program.get_arguments().filter(|flag| flag.get_action().takes_values());
        flags.any(|flag| is_named(flag, word))
    };
    let words = words.get(1..).filter(|words| words.first().is_some_and(|word| !is_verb(word)))?;
    let mut loose = words.windows(2).filter(|pair| !takes_value(&pair[0])).map(|pair| &*pair[1]);
    loose.find(|word| is_verb(word) && !Path::new(word).exists())
}

fn is_named(flag: &Arg, word: &str) -> bool {
    flag.get_long().is_some_and(|long| word == format!("--{long}"))
        || flag.get_short().is_some_and(|short| word == format!("-{short}"))
}
