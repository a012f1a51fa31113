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
    match (try_parse(words), misused_verb(&A::command(), &shown)) {
        (Err(help), _) if !help.use_stderr() => help.exit(),
        (_, Some(complaint)) => Err(Exit::Usage.because(complaint)),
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

/// The complaint about a verb that is late or mistyped, which clap would take for a file.
fn misused_verb(program: &Command, words: &[String]) -> Option<String> {
    let is_verb = |word: &str| program.find_subcommand(word).is_some();
    let takes_value = |word: &str| {
        let mut flags = program.get_arguments().filter(|flag| flag.get_action().takes_values());
        flags.any(|flag| is_named(flag, word))
    };
    if is_verb(words.get(1)?) {
        return None;
    }
    let positional = words.windows(2).filter(|pair| !takes_value(&pair[0])).map(|pair| &*pair[1]);
    positional.filter(|word| !Path::new(word).exists()).find_map(|word| {
        if is_verb(word) {
            return Some(format!("the verb `{word}` must come first"));
        }
        let verb = similar_verb(program, word)?;
        Some(format!("`{word}` is neither a file nor a verb; did you mean `{verb}`?"))
    })
}

/// The verb that `word` abbreviates, or from which it differs in at most one letter in three.
fn similar_verb<'a>(program: &'a Command, word: &str) -> Option<&'a str> {
    if word.len() < 3 || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let word = word.to_lowercase();
    program.get_subcommands().map(Command::get_name).find(|verb| {
        verb.starts_with(&word) || strsim::damerau_levenshtein(verb, &word) <= verb.len() / 3
    })
}

fn is_named(flag: &Arg, word: &str) -> bool {
    flag.get_long().is_some_and(|long| word == format!("--{long}"))
        || flag.get_short().is_some_and(|short| word == format!("-{short}"))
}
