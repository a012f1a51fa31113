//! One pattern of a sheet: its group, its words, the way that it heads and the room that it needs.

use text::{grouped, plural, printable};

use crate::{Error, Facts, Fate, Findings, Loop, Pattern, Point, Rect, Turn};

/// The most cells across a pattern.
const MAX_SIDE: u32 = 1 << 30;
/// A longer name is shortened, and a longer apgcode is cut to its prefix.
const MAX_NAME: usize = 100;
const MAX_CODE: usize = 54;

/// The parts of a sheet, from the top. Whatever moves is turned to head away from the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Ships,
    Oscillators,
    StillLifes,
    Others,
    Guns,
    Puffers,
    /// Ships that head down, in a rule that does not let them be turned.
    DescendingShips,
}

impl Group {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Ships | Self::DescendingShips => "Spaceships",
            Self::Oscillators => "Oscillators",
            Self::StillLifes => "Still lifes",
            Self::Others => "Other patterns",
            Self::Guns => "Guns",
            Self::Puffers => "Puffers and rakes",
        }
    }

    /// Whether its patterns come back to their first shape.
    pub fn is_periodic(self) -> bool {
        !matches!(self, Self::Others | Self::Guns | Self::Puffers)
    }
}

#[derive(Clone, Debug)]
pub struct Stamp {
    pub pattern: Pattern,
    pub group: Group,
    pub name: String,
    /// The lines of its label that follow the name.
    pub details: Vec<String>,
    /// It is 1 for what has no period, and the greatest number for oscillators with a long common one.
    pub period: u64,
    /// How far it moves in a period.
    pub shift: Point,
    /// The cells that it needs.
    pub room: Rect,
    /// Whether every generation is known to lie in the room, as that moves along by the shift.
    pub stays_in_room: bool,
}

impl Stamp {
    /// A stamp with room for this generation. If the pattern is turned, so is its fate.
    pub fn new(
        mut pattern: Pattern,
        count: Option<u64>,
        Findings { fate, facts }: &mut Findings,
    ) -> Result<Self, Error> {
        let (mut period, mut shift) = (1, Point::ORIGIN);
        let group = match fate {
            Fate::Recurs { start, period: own, dx, dy } if start.bits() == 0 => {
                if dx.abs() > dy.abs() && turn(&mut pattern, Turn::Rotate90) {
                    (*dx, *dy) = (-*dy, *dx);
                }
                if *dy > 0 && turn(&mut pattern, Turn::Rotate180) {
                    (*dx, *dy) = (-*dx, -*dy);
                }
                (period, shift) = (*own, Point::new(*dx, *dy));
                match (period, shift) {
                    (1, Point::ORIGIN) => Group::StillLifes,
                    (_, Point::ORIGIN) => Group::Oscillators,
                    (_, Point { y: 1.., .. }) => Group::DescendingShips,
                    _ => Group::Ships,
                }
            }
            Fate::Oscillators { start, .. } if start.bits() == 0 => {
                period = u64::MAX;
                Group::Oscillators
            }
            Fate::Grows { period: own, dx: 0, dy: 0, products, .. } if !products.is_empty() => {
                // Streams that all head south-east never cross.
                let direction = products.iter().find_map(|made| made.direction).unwrap_or_default();
                for (way, mirror) in [("north", Turn::FlipY), ("west", Turn::FlipX)] {
                    _ = direction.contains(way) && turn(&mut pattern, mirror);
                }
                period = *own;
                Group::Guns
            }
            Fate::Grows { period: own, dx, dy, products, .. } if !products.is_empty() => {
                let sign = if *dy < 0 && turn(&mut pattern, Turn::Rotate180) { -1 } else { 1 };
                (period, shift) = (*own, Point::new(*dx, *dy) * sign);
                Group::Puffers
            }
            _ => Group::Others,
        };
        // The facts of any other pattern are those of what it turns into.
        let name = name(&pattern, Some(&*facts).filter(|_| group.is_periodic()));
        let bounds = pattern.cells.bounds().unwrap_or_default();
        let (Ok(width @ ..=MAX_SIDE), Ok(height @ ..=MAX_SIDE)) =
            (u32::try_from(&bounds.width), u32::try_from(&bounds.height))
        else {
            let name = text::quoted(&name);
            return Err(Error::TooLarge(format!("{name} is over 2^30 cells across")));
        };
        // The sum of the coordinates moves by an even number, so that triangles point as they did.
        let left = i64::from((&bounds.corner.x + &bounds.corner.y).bit(0));
        let corner = Point::new(left, 0);
        pattern.cells = pattern.cells.moved(&(&corner.into() - &bounds.corner));
        let room = Rect::new(corner, width.into(), height.into()).grown(1);
        let found = count.map(|count| format!("{} found", grouped(count)));
        let details = [what_it_does(&pattern, fate, facts)].into_iter().chain(found).collect();
        let stays_in_room = group == Group::StillLifes;
        Ok(Self { pattern, group, name, details, period, shift, room, stays_in_room })
    }

    /// Takes the room for all phases of its loop, which is a whole number of periods later.
    pub fn make_room_for(&mut self, Loop { start, window, .. }: &Loop) {
        if let (Ok(periods), Some(window)) = (i64::try_from(start / self.period), window.to_rect())
        {
            self.room = Rect { corner: window.corner - self.shift * periods, ..window };
            self.stays_in_room = true;
        }
    }
}

/// Turns a pattern, unless the grid or the rule lacks that symmetry, and says whether it did.
fn turn(pattern: &mut Pattern, turn: Turn) -> bool {
    let mut turned = pattern.clone();
    let is_turned = turned.turn(turn).is_ok() && turned.rule == pattern.rule;
    if is_turned {
        *pattern = turned;
    }
    is_turned
}

/// Its own name, unless that is only its apgcode; or else what people call it, or that code.
fn name(pattern: &Pattern, facts: Option<&Facts>) -> String {
    let (name, apgcode) = facts.map_or((None, None), |it| (it.name, it.apgcode.as_deref()));
    let is_code =
        |name: &str| name.starts_with('x') && name.contains('_') && name.parse::<Pattern>().is_ok();
    let own = pattern.name.as_deref().map(str::trim).filter(|own| !own.is_empty());
    match own.filter(|own| !is_code(own)).or(name) {
        Some(name) if name.chars().count() > MAX_NAME => {
            printable(&name.chars().take(MAX_NAME).collect::<String>()).into_owned() + "..."
        }
        Some(name) => printable(name).into(),
        None => match own.or(apgcode).unwrap_or("unnamed") {
            code if code.len() > MAX_CODE => code.split('_').next().unwrap_or(code).into(),
            code => code.into(),
        },
    }
}

fn what_it_does(pattern: &Pattern, fate: &Fate, facts: &Facts) -> String {
    let period = match fate {
        Fate::Recurs { start, period: 1, dx: 0, dy: 0 } if start.bits() == 0 => None,
        Fate::Recurs { start, period, .. } if start.bits() == 0 => Some(grouped(period)),
        Fate::Oscillators { start, period, .. } if start.bits() == 0 => Some(show::brief(period)),
        Fate::Grows { period, .. } => Some(grouped(period)),
        Fate::Dies { start } => return format!("dies at {}", grouped(start)),
        Fate::Recurs { start, .. }
        | Fate::Oscillators { start, .. }
        | Fate::Settles { start, .. } => {
            return format!("settles at {}", grouped(facts.lifespan.as_ref().unwrap_or(start)));
        }
        _ => None,
    };
    match (period, fate.speed()) {
        (Some(period), Some(speed)) => format!("p{period}, {speed}"),
        (Some(period), None) => format!("period {period}"),
        (None, _) => plural(pattern.population(), "cell"),
    }
}
