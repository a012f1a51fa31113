//! `--add`: patterns that are put together at offsets, phases and orientations.

use std::str::FromStr;

use anyhow::{Context, Result};
use life::{BigUint, Engine, Pattern, Position, Rule, Run, Settings, Turn};
use shell::Exit;

use crate::drive::finish;
use crate::exit::bad_flag;
use crate::place;

/// One `--add P@x,y[:gN][:TURN]`.
#[derive(Clone, Debug)]
pub struct Addition {
    /// A file's name, or a typed pattern.
    pub pattern: String,
    corner: Position,
    generations: BigUint,
    turns: Vec<Turn>,
}

impl FromStr for Addition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pattern, rest) = text
            .rsplit_once('@')
            .ok_or("expected a pattern and its place, such as glider@10,-3:g2:flip-x")?;
        let mut parts = rest.split(':');
        let corner = place::position(parts.next().unwrap_or_default())?;
        let (mut generations, mut turns) = (BigUint::ZERO, Vec::new());
        for part in parts {
            match part.strip_prefix('g') {
                Some(_) if !turns.is_empty() => {
                    return Err("the phase comes before any turn".into());
                }
                Some(count) => {
                    generations += text::count(count).map_err(|error| error.to_string())?;
                }
                None => {
                    turns.push(part.parse().map_err(|error| format!("{error}; g4 is a phase"))?);
                }
            }
        }
        Ok(Self { pattern: pattern.into(), corner, generations, turns })
    }
}

/// Puts each of the `parts` into `whole`, whose rule was chosen or is the default.
pub fn all(
    parts: Vec<(&Addition, Pattern)>,
    mut whole: Pattern,
    is_rule_chosen: bool,
    settings: Settings,
) -> Result<Pattern> {
    // A file that names no rule counts as Life, so a part in Life is at home in any rule.
    let own_rules = parts.iter().filter(|(_, part)| part.rule != Rule::LIFE);
    for (index, (addition, part)) in own_rules.enumerate() {
        if index == 0 && !is_rule_chosen {
            whole.rule = part.rule;
        } else if part.rule != whole.rule {
            let (name, own, rule) = (text::quoted(&addition.pattern), part.rule, whole.rule);
            let cause =
                format!("--add: {name} is in {own} and the rest in {rule}; choose with --rule");
            return Err(Exit::Usage.because(cause));
        }
    }
    for (addition, part) in parts {
        addition.put(part, &mut whole, settings)?;
    }
    credit_in_comment(&mut whole);
    Ok(whole)
}

/// Moves the name and the author of an edited pattern, which is no longer the one of that name, to a comment.
pub fn credit_in_comment(pattern: &mut Pattern) {
    let credits: Vec<String> = pattern.take_credits().into_iter().flatten().collect();
    if !credits.is_empty() {
        pattern.comments.insert(0, format!("Made from: {}", credits.join(", ")));
    }
}

impl Addition {
    fn put(&self, mut part: Pattern, whole: &mut Pattern, mut settings: Settings) -> Result<()> {
        let flag = format!("--add {}", text::quoted(&self.pattern));
        // It runs on the plane, whichever engine suits the whole.
        (part.rule, settings.engine) = (whole.rule, Engine::Auto);
        let mut part = finish(Run::new(part, self.generations.clone(), settings))
            .context(flag.clone())?
            .pattern;
        if part.cells.is_empty() {
            shell::warn(&format!("{flag} has no live cells"));
        }
        let turned = self.turns.iter().try_for_each(|&turn| part.turn(turn));
        let inserted = turned.and_then(|()| whole.insert(&part, self.corner.clone()));
        if let Some(note) = inserted.map_err(|error| bad_flag(&flag, &error))? {
            shell::note(&format!("{flag}: {}", note.message));
        }
        Ok(())
    }
}
