//! The verbs that work with objects in their places.

pub mod collide;
pub mod diff;
pub mod find;
pub mod list;

use std::path::PathBuf;

use anyhow::Result;
use life::{BigUint, Ending, Pattern, Rule, Run, Settings};
use shell::{Common, Exit};

use crate::drive::finish;
use crate::save::Destination;
use crate::source::Source;

/// The flags of a verb that lists things, and can save a pattern.
#[derive(Debug, clap::Args)]
pub struct ResultFlags {
    /// Save the result as a pattern, such as FILE.rle; - prints it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The format for standard output: rle (the default), mc, cells, lif, txt, csv or json
    #[arg(long, value_name = "ENDING", requires = "output")]
    format: Option<Ending>,

    /// Replace a file even though something in it would be lost
    #[arg(long)]
    pub force: bool,

    /// Print JSON, with one line for each result
    #[arg(long)]
    pub json: bool,
}

impl ResultFlags {
    /// Where `-o` points, checked before any work.
    pub fn destination(&self) -> Result<Option<Destination<'_>>> {
        if self.json && self.is_silent() {
            return Err(Exit::Usage.because("-o - prints the pattern alone, so it excludes --json"));
        }
        self.output.as_deref().map(|path| Destination::new(path, self.format.as_ref())).transpose()
    }

    /// Whether the pattern goes to standard output, which leaves no room for a report.
    pub fn is_silent(&self) -> bool {
        self.output.as_deref().is_some_and(|path| path == "-")
    }

    /// Saves a pattern that was made from others, and so has none of their names.
    fn save(
        &self,
        file: &Destination<'_>,
        mut pattern: Pattern,
        source: &Source,
        common: &Common,
    ) -> Result<()> {
        crate::add::credit_in_comment(&mut pattern);
        self.check(file, &pattern, source, common)?;
        file.save(&pattern)
    }

    /// Refuses to save a pattern where something would be lost.
    fn check(
        &self,
        file: &Destination<'_>,
        pattern: &Pattern,
        source: &Source,
        common: &Common,
    ) -> Result<()> {
        if self.force {
            return Ok(());
        }
        file.check_no_loss(
            pattern,
            &source.open_options(common),
            source.settings(common).max_memory,
        )
    }
}

/// The flags of a verb whose patterns are all files, names, apgcodes or RLE.
#[derive(Debug, clap::Args)]
pub struct RuleFlags {
    /// Use this rule, such as HighLife; see `life rules` [default: the patterns' own, or Life]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<String>,

    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = crate::source::folder)]
    rules: Vec<PathBuf>,

    /// Use at most this much memory, such as 500M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = shell::bytes, help_heading = "Resources")]
    max_memory: Option<u64>,
}

impl RuleFlags {
    pub fn source(&self) -> Source {
        Source {
            rule: self.rule.clone(),
            rules: self.rules.clone(),
            max_memory: self.max_memory,
            ..Source::default()
        }
    }
}

/// The pattern of an input, after `-g`.
fn load(
    source: &Source,
    generations: Option<&BigUint>,
    settings: Settings,
    common: &Common,
) -> Result<Pattern> {
    let pattern = source.load(&settings, common)?;
    let Some(generations) = generations else { return Ok(pattern) };
    Ok(finish(Run::new(pattern, generations.clone(), settings))?.pattern)
}

/// The pattern that a flag names, to be used in some rule.
fn load_in(
    rule: Rule,
    flag: &str,
    name: &str,
    source: &Source,
    common: &Common,
) -> Result<Pattern> {
    put_in(rule, flag, name, source.read_part(flag, name, &source.settings(common), common)?)
}

/// A file that names no rule counts as Life, so a pattern in Life is at home in any.
fn put_in(rule: Rule, flag: &str, name: &str, mut pattern: Pattern) -> Result<Pattern> {
    let (own, rule) = (unmarked(pattern.rule), unmarked(rule));
    if own != Rule::LIFE && own != rule {
        let name = text::quoted(name);
        return Err(Exit::Usage.because(format!(
            "{flag}: {name} is in {own} and the rest in {rule}; choose with --rule"
        )));
    }
    (pattern.cells, pattern.rule) = (pattern.living(), rule);
    Ok(pattern)
}

/// The rule that the living cells follow.
fn unmarked(rule: Rule) -> Rule {
    rule.unmarked().unwrap_or(rule)
}

/// The pattern that a flag names, where `nothing` is an empty one.
fn load_or_nothing(
    rule: Rule,
    flag: &str,
    name: &str,
    source: &Source,
    common: &Common,
) -> Result<Pattern> {
    if name == "nothing" {
        Ok(Pattern::default())
    } else {
        load_in(rule, flag, name, source, common)
    }
}
