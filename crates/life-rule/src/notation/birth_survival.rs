//! `B3/S23`: the numbers of neighbours with which a cell is born, and with which it survives.
//!
//! A number may be narrowed by [Hensel's letters](super::hensel): `2ak` is only those arrangements,
//! and `2-ak` all others. A final `H` or `V` chooses the hexagonal or von Neumann neighbourhood.
//! The hexagonal one has [letters of its own](super::hexagonal).
//! Without `B` and `S`, survival comes first: `23/3`.

use std::ops::Range;

use super::fault::SyntaxError;
use super::{hensel, hexagonal};
use crate::table::{ALL, C, Neighbourhood, TruthTable, orientations};

/// For each index without its middle cell, whether one half of a rule lists it.
type Listed = [bool; 512];

/// Whether the text is more like this notation than like a name.
pub fn is_meant(text: &str) -> bool {
    let rest = text.trim_start_matches(['B', 'b', 'S', 's']);
    text.contains('/')
        || rest.starts_with(|c: char| c.is_ascii_digit())
        || rest.is_empty() && !text.is_empty()
}

pub fn read(text: &str) -> Result<(TruthTable, Neighbourhood), SyntaxError> {
    let lower = text.to_ascii_lowercase();
    let (body, neighbourhood) = match (lower.strip_suffix('h'), lower.strip_suffix('v')) {
        (Some(body), _) => (body, Neighbourhood::Hexagonal),
        (_, Some(body)) => (body, Neighbourhood::VonNeumann),
        _ => (&*lower, Neighbourhood::Moore),
    };
    let [birth, survival] = halves(body)?;
    let (birth, survival) =
        (read_half(text, birth, neighbourhood)?, read_half(text, survival, neighbourhood)?);
    let table = TruthTable::from_fn(|index| {
        let half = if index & C == 0 { &birth } else { &survival };
        half[usize::from(index & neighbourhood.mask())]
    });
    Ok((table, neighbourhood))
}

/// Where the numbers for birth and for survival are in a rule that is in lower case.
fn halves(body: &str) -> Result<[Range<usize>; 2], SyntaxError> {
    let end = body.len();
    let (first, second) = match body.find(['/', '_']) {
        Some(slash) => (0..slash, slash + 1..end),
        None if body.starts_with(['b', 's']) => {
            let middle = body[1..].find(['b', 's']).map_or(end, |at| at + 1);
            (0..middle, middle..end)
        }
        // In `23B3` the letter starts the second half. In `3B` it could belong to either.
        None => {
            let starts_half =
                |&at: &usize| body[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            let middle = body.find(['b', 's']).filter(starts_half).ok_or_else(|| {
                let cause = "nothing says which numbers are for birth, as B does in B3/S23";
                let wolfram =
                    body.parse::<u8>().map(|it| format!("; Wolfram's rule {it} is W{it}"));
                SyntaxError::new(0, format!("{cause}{}", wolfram.unwrap_or_default()))
            })?;
            (0..middle, middle..end)
        }
    };
    // A half's letter may stand before its numbers or after them.
    let [(first_letter, first), (second_letter, second)] =
        [first, second].map(|half| match body[half.clone()].as_bytes() {
            [letter @ (b'b' | b's'), ..] => (Some(*letter), half.start + 1..half.end),
            [.., letter @ (b'b' | b's')] => (Some(*letter), half.start..half.end - 1),
            _ => (None, half),
        });
    match (first_letter, second_letter) {
        (Some(one), Some(other)) if one == other => {
            let again = body.rfind(char::from(other)).unwrap_or(second.start);
            Err(SyntaxError::new(
                again,
                "one half must be B, for birth, and the other S, for survival",
            ))
        }
        (Some(b'b'), _) | (_, Some(b's')) => Ok([first, second]),
        _ => Ok([second, first]),
    }
}

fn read_half(
    text: &str,
    half: Range<usize>,
    neighbourhood: Neighbourhood,
) -> Result<Listed, SyntaxError> {
    let most = neighbourhood.mask().count_ones();
    let mut listed = [false; _];
    // For each number that has been seen, whether it was bare, and whether it had a minus.
    let mut forms = [None; 9];
    let mut at = half.start;
    while at < half.end {
        let digit = char::from(text.as_bytes()[at]).to_digit(10);
        let count =
            digit.ok_or_else(|| SyntaxError::expected("a number of neighbours", text, at))?;
        if count > most {
            let kind = match neighbourhood {
                Neighbourhood::Moore => "cell",
                Neighbourhood::Hexagonal => "hexagonal cell",
                Neighbourhood::VonNeumann => "cell in a von Neumann rule",
            };
            return Err(SyntaxError::new(at, format!("a {kind} has only {most} neighbours")));
        }
        let is_negated = text[at + 1..half.end].starts_with('-');
        let first_letter = at + 1 + usize::from(is_negated);
        let length =
            text[first_letter..half.end].bytes().take_while(u8::is_ascii_alphabetic).count();
        let letters = first_letter..first_letter + length;
        let named = read_letters(text, letters.clone(), count, neighbourhood)?;

        let form = (letters.is_empty(), is_negated && !letters.is_empty());
        if forms[count as usize].replace(form).is_some_and(|earlier| earlier != form || form.1) {
            return Err(SyntaxError::new(
                at,
                format!("{count} is given twice, in ways that do not agree"),
            ));
        }
        for index in (0..=ALL).filter(|index| index & C == 0 && index.count_ones() == count) {
            listed[usize::from(index)] |=
                letters.is_empty() || named[usize::from(index)] != is_negated;
        }
        at = letters.end;
    }
    Ok(listed)
}

/// The arrangements of `count` neighbours that the letters in this part of the text stand for.
fn read_letters(
    text: &str,
    part: Range<usize>,
    count: u32,
    neighbourhood: Neighbourhood,
) -> Result<Listed, SyntaxError> {
    let mut named = [false; _];
    for at in part {
        let letter = char::from(text.as_bytes()[at]);
        if neighbourhood == Neighbourhood::VonNeumann {
            return Err(SyntaxError::new(at, "a rule that ends in V takes no letters"));
        }
        let cells_in = |neighbourhood| {
            let mut known = letters(count, neighbourhood).into_iter();
            known.find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|(_, cells)| cells)
        };
        let Some(cells) = cells_in(neighbourhood) else {
            if cells_in(Neighbourhood::Hexagonal).is_some() {
                let cause = format!("`{letter}` is a letter of hexagonal rules, which end in H");
                return Err(SyntaxError::new(at, cause));
            }
            let known: String = letters(count, neighbourhood).iter().map(|it| it.0).collect();
            let takes = if known.is_empty() {
                "no letters".into()
            } else {
                format!("only the letters {known}")
            };
            return Err(SyntaxError::new(
                at,
                format!("{count} takes {takes}, and is followed by `{letter}`"),
            ));
        };
        let name = |index: u16| named[usize::from(index)] = true;
        if neighbourhood == Neighbourhood::Hexagonal {
            hexagonal::orientations(cells).for_each(name);
        } else {
            orientations(cells).for_each(name);
        }
    }
    Ok(named)
}

/// The letters for so many neighbours, in the order in which they are written, each with one of its arrangements.
fn letters(count: u32, neighbourhood: Neighbourhood) -> Vec<(char, u16)> {
    match neighbourhood {
        Neighbourhood::Moore => hensel::letters(count).collect(),
        Neighbourhood::Hexagonal => hexagonal::letters(count),
        Neighbourhood::VonNeumann => Vec::new(),
    }
}

/// The numbers for birth, those for survival, and the neighbourhood's letter.
pub fn write_parts(table: &TruthTable, neighbourhood: Neighbourhood) -> [String; 3] {
    let half = |cell| -> String {
        let counts = 0..=neighbourhood.mask().count_ones();
        counts
            .map(|count| write_count(|cells| table.get(cell | cells), count, neighbourhood))
            .collect()
    };
    let suffix = match neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    [half(0), half(C), suffix.into()]
}

/// A number with the shorter list of letters, or nothing if no arrangement of that many `lives`.
fn write_count(lives: impl Fn(u16) -> bool, count: u32, neighbourhood: Neighbourhood) -> String {
    let letters = |wanted: bool| -> String {
        let letters = letters(count, neighbourhood).into_iter();
        letters.filter(|&(_, cells)| lives(cells) == wanted).map(|(letter, _)| letter).collect()
    };
    let (with, without) = (letters(true), letters(false));
    // Where both are as long, Golly writes Hensel's letters plainly, and LifeViewer negates hexagonal ones.
    let minus = usize::from(neighbourhood == Neighbourhood::Moore);
    if with.is_empty() || without.is_empty() {
        let one = (0..=ALL)
            .find(|cells| cells & !neighbourhood.mask() == 0 && cells.count_ones() == count);
        if one.is_some_and(lives) { count.to_string() } else { String::new() }
    } else if without.len() + minus < with.len() {
        format!("{count}-{without}")
    } else {
        format!("{count}{with}")
    }
}
