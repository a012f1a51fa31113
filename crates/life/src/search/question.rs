//! What was asked, and the check that each result answers it.

use life_search::Conclusion;
use text::plural;

use super::{Answer, Goal, Options, Symmetry, Velocity, Verdict};
use crate::{
    Cells, Engine, Error, Pattern, Point, Position, Rect, Rule, Settings, Universe, World,
};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a search has only one")]
pub enum Question {
    /// The search has its (0, 0) at `origin`.
    Parent { child: Pattern, origin: Position, generations: u64, margin: Option<u64> },
    Periodic {
        frame: Rect,
        is_box: bool,
        velocity: Velocity,
        rule: Rule,
        /// Where a result has the frame's corner, and in which world.
        place: (Point, World),
    },
}

impl Question {
    /// The first of the results may have been [`checked`](Self::checked) already.
    pub fn answer(
        &self,
        conclusion: &Conclusion,
        checked: &[Pattern],
        options: &Options,
    ) -> Result<Answer, Error> {
        let Conclusion { ref results, count, is_complete, margin, is_garden_of_eden } = *conclusion;
        let mut results: Vec<_> = results.iter().enumerate().collect();
        results.sort_unstable_by_key(|&(_, points)| (points.len(), points));
        let pattern = |(index, points): (usize, &Vec<Point>)| match checked.get(index) {
            Some(pattern) => Ok(pattern.clone()),
            None => self.checked(points, options.settings),
        };
        let is_margin_ours = matches!(self, Self::Parent { margin: None, .. }) && margin.is_some();
        let is_list = matches!(options.goal, Goal::All | Goal::Count);
        Ok(Answer {
            verdict: match (count > 0, is_complete) {
                (false, true) => Verdict::None,
                (true, _) if is_complete || !is_list => Verdict::Found,
                _ => Verdict::Unknown,
            },
            patterns: results.into_iter().map(pattern).collect::<Result<_, Error>>()?,
            is_best: (options.goal.is_optimum() && count > 0)
                .then_some(is_complete && !is_margin_ours),
            is_garden_of_eden: matches!(self, Self::Parent { .. }).then_some(is_garden_of_eden),
            goal: options.goal,
            noun: self.noun(),
            scope: self.scope(margin, options.symmetry),
            count,
            is_complete,
            margin,
        })
    }

    /// The pattern that a result stands for, once it has been run.
    pub fn checked(&self, points: &[Point], mut settings: Settings) -> Result<Pattern, Error> {
        // The race between engines is not worth starting for a few generations.
        (settings.engine, settings.threads) = (Engine::Tiles, 1);
        let pattern = self.pattern(&points.iter().copied().collect());
        assert!(
            self.is_answered_by(&pattern, settings)?,
            "a search gave a wrong result: {points:?}"
        );
        Ok(pattern)
    }

    fn pattern(&self, cells: &Cells) -> Pattern {
        let mut pattern = Pattern::default();
        match self {
            Self::Parent { child, origin, generations, .. } => {
                pattern = child.earlier(&(*generations).into());
                pattern.cells = cells.moved(origin);
            }
            Self::Periodic { rule, place: (corner, world), .. } => {
                (pattern.cells, pattern.rule) = (cells.moved(&(*corner).into()), *rule);
                pattern.world = world.clone();
            }
        }
        pattern
    }

    /// Runs a result on an engine, which shares no code with the search.
    fn is_answered_by(&self, pattern: &Pattern, settings: Settings) -> Result<bool, Error> {
        let mut universe = Universe::new(pattern.clone(), settings)?;
        match self {
            Self::Parent { child, generations, .. } => {
                universe.run(*generations)?;
                Ok(universe.cells() == child.cells)
            }
            Self::Periodic { frame, velocity: Velocity { period, dx, dy }, place, .. } => {
                let frame = Rect { corner: frame.corner + place.0, ..*frame };
                for _ in 0..*period {
                    let bounds = universe.cells().bounds().and_then(|bounds| bounds.to_rect());
                    if !bounds.is_some_and(|bounds| frame.covers(bounds)) {
                        return Ok(false);
                    }
                    universe.run(1u8)?;
                }
                let shift = Point::new(*dx, *dy).into();
                let mut returns = universe.cells() == pattern.cells.moved(&shift);
                // After an odd period the other of two rules is next.
                if pattern.rule.alternates() && period % 2 == 1 {
                    universe.run(*period)?;
                    returns &= universe.cells() == pattern.cells.moved(&shift).moved(&shift);
                }
                Ok(returns)
            }
        }
    }

    fn noun(&self) -> &'static str {
        match self {
            Self::Parent { .. } => "parent",
            Self::Periodic { velocity: Velocity { period: 1, dx: 0, dy: 0 }, .. } => "still life",
            Self::Periodic { velocity: Velocity { dx: 0, dy: 0, .. }, .. } => "oscillator",
            Self::Periodic { .. } => "ship",
        }
    }

    /// What was searched, in words that follow the noun.
    fn scope(&self, margin: Option<u64>, symmetry: Symmetry) -> String {
        let (mut parts, is_symmetric) = (Vec::new(), symmetry != Symmetry::default());
        let place = match *self {
            Self::Parent { ref child, generations, .. } => {
                parts
                    .extend((generations > 1).then(|| plural(generations, "generation") + " back"));
                match margin {
                    Some(margin) => format!("within a margin of {margin}"),
                    None if child.world.rect().is_some() => "in this world".into(),
                    None => "within any margin".into(),
                }
            }
            Self::Periodic { frame, is_box, velocity: Velocity { period, dx, dy }, .. } => {
                let moves = (dx, dy) != (0, 0);
                parts.extend((period > 1 || moves).then(|| format!("of period {period}")));
                parts.extend(moves.then(|| format!("that moves by {dx},{dy}")));
                // A symmetric pattern of the other parity may fit in the box too, but is not covered.
                let within = if is_symmetric { "about the middle of" } else { "in" };
                if is_box {
                    format!("{within} a box of {}x{}", frame.width, frame.height)
                } else {
                    format!("{within} this template")
                }
            }
        };
        parts.extend(is_symmetric.then(|| format!("with the symmetry {symmetry}")));
        parts.push(place);
        parts.join(" ")
    }
}
