//! Mirek Wójtowicz's MCell, which is only read. Every line starts with a keyword:
//!
//! ```text
//!     #MCell 4.20
//!     #GAME Generations
//!     #RULE 345/2/4
//!     #BOARD 21x14
//!     #WRAP 1
//!     #L .2AB$C2A.A$2.B2A
//! ```
//!
//! The cells are as in RLE, but the states past 24 have the prefixes `a` to `j`.

use grid::Point;
use num_bigint::BigInt;
use text::{Error, quoted};

use super::coordinates::{MAX_REACH, too_far};
use super::draft::Draft;
use super::remarks;
use crate::cells::{Cells, Position, Run};
use crate::{Rule, World};

/// The games whose rules are written as Golly's are. Any other could be misread as one.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// Two of MCell's own tables.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

pub fn read(draft: &mut Draft<'_>) -> Result<(), Error> {
    let mut openings = draft.lines().filter(|line| line.starts_with("#MCell"));
    if let Some(second) = openings.nth(1) {
        draft.skip_second_pattern(second);
        draft.body = &draft.body[..draft.source.offset(second)];
    }
    let lines = draft.lines().map(split);
    let find = |wanted: &[&str]| lines.clone().find(|(keyword, _)| wanted.contains(keyword));

    let mut has_old_history = false;
    if let Some((keyword, rest)) = find(&["#RULE", "#GOLLY"]) {
        let rule = rest.split([' ', '\t']).next().unwrap_or(rest);
        let game = find(&["#GAME"]).map(|(_, game)| game).filter(|game| !GAMES.contains(game));
        if let Some(more) = rule.strip_prefix(HISTORY) {
            has_old_history = more.starts_with(',');
            draft.use_rule("LifeHistory".parse().ok());
        } else if rule.trim_end_matches(',') == LIFE {
            draft.use_rule(Some(Rule::LIFE));
        } else if let Some(game) = game.filter(|_| keyword == "#RULE" && !draft.overrides_rule()) {
            let cause = format!(
                "{} is not among the games of MCell that life runs: {}",
                quoted(game),
                GAMES.join(", ")
            );
            return Err(draft.source.error(game, cause));
        } else {
            draft.set_rule(rule)?;
        }
    }

    let mut data = Vec::new();
    for (keyword, rest) in lines.clone() {
        match keyword {
            "#L" => data.push(rest),
            "#D" | "#N" => remarks::add_comment(draft, rest, rest)?,
            "" => return Err(draft.source.expected("a keyword such as `#L`", rest)),
            _ => {}
        }
    }
    draft.pattern.cells = read_cells(draft, &data, has_old_history)?;
    if let Some((_, size)) = find(&["#BOARD"]) {
        let kind =
            if find(&["#WRAP"]).is_some_and(|(_, wrap)| wrap == "1") { "torus" } else { "box" };
        let world = format!("{kind}:{size}").parse().map_err(|error| draft.at(size, error))?;
        draft.pattern.cells = centred(&draft.pattern.cells, &world);
        (draft.pattern.world, draft.extent.has_position) = (world, true);
    }
    Ok(())
}

/// A line's keyword, which is `#` if it is of no use here or empty if there is none; and the rest.
fn split(line: &str) -> (&'static str, &str) {
    let keywords = ["#GAME", "#GOLLY", "#RULE", "#BOARD", "#WRAP", "#L", "#D", "#N", "#"];
    let starts = |keyword: &&str| {
        line.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
    };
    let keyword = keywords.into_iter().find(starts).unwrap_or_default();
    (keyword, line[keyword.len()..].trim_ascii_start())
}

fn read_cells(draft: &Draft<'_>, lines: &[&str], has_old_history: bool) -> Result<Cells, Error> {
    let mut builder = draft.builder();
    let (mut pen, mut count, mut prefix) = (Point::ORIGIN, 0, 0);
    for symbol in lines.iter().flat_map(|line| line.matches(|c: char| !c.is_ascii_whitespace())) {
        match symbol.as_bytes()[0] {
            digit @ b'0'..=b'9' if prefix == 0 => count = 10 * count + i64::from(digit - b'0'),
            letter @ b'a'..=b'j' if prefix == 0 => prefix = 24 * u16::from(letter - b'a' + 1),
            b'$' if prefix == 0 => pen = Point::new(0, pen.y + std::mem::take(&mut count).max(1)),
            // Markdown puts this before a `$`. These lines look like comments, so it is still there.
            b'\\' => {}
            b'.' if prefix == 0 => pen.x += std::mem::take(&mut count).max(1),
            letter @ b'A'..=b'X' => {
                let state = match std::mem::take(&mut prefix) + u16::from(letter - b'@') {
                    state @ (3 | 5) if has_old_history => 8 - state,
                    8 if has_old_history => 4,
                    state => state,
                };
                let run = Run { start: pen, length: std::mem::take(&mut count).max(1) };
                // MCell keeps the age of a live cell as a state, which the rule then lacks.
                let state = draft.states.admit(state.into()).unwrap_or(1);
                builder.add_run_in(run, state).map_err(|full| draft.at(symbol, full))?;
                pen = run.end();
            }
            _ => {
                let cause =
                    format!("expected `.`, `$`, a state or a count, found {}", quoted(symbol));
                return Err(draft.source.error(symbol, cause));
            }
        }
        if count.max(pen.x).max(pen.y) > MAX_REACH {
            return Err(draft.at(symbol, too_far()));
        }
    }
    Ok(builder.finish(&Position::default()))
}

/// The cells where MCell puts them on a board, which rounds the other way than RLE does.
fn centred(cells: &Cells, world: &World) -> Cells {
    let (board, bounds) = (world.reach(), cells.bounds().unwrap_or_default());
    let start = |first: i64, side: i64, length| first + (side + 1 - BigInt::from(length)) / 2;
    let corner = Position {
        x: start(board.corner.x, board.width, bounds.width),
        y: start(board.corner.y, board.height, bounds.height),
    };
    cells.moved(&(&corner - &bounds.corner))
}
