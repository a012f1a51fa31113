//! Whether two trees hold the same cells, however each is cut.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::realign::Overlay;
use super::{Cells, Position, Quad};

/// The most squares that a comparison remembers. Past that it starts a new record, so it may compare
/// some squares twice, but it always finds the answer.
const MAX_REMEMBERED: usize = 1 << 21;

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        if self.planes != other.planes {
            return false;
        }
        if self.shares_tree_with(other) {
            return self.is_empty() || self.corner == other.corner;
        }
        self.population() == other.population()
            && self.bounds() == other.bounds()
            && agree(&Overlay::new(self, other), MAX_REMEMBERED)
    }
}

impl Eq for Cells {}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint(&Position::default()).hash(state);
    }
}

/// Walks both trees depth first, up to the first block in which they differ.
fn agree(overlay: &Overlay<'_>, max_remembered: usize) -> bool {
    let mut pending = vec![(overlay.height, overlay.root())];
    let mut seen = FxHashSet::default();
    while let Some((height, pair)) = pending.pop() {
        if seen.len() >= max_remembered {
            seen.clear();
        }
        if pair == [Quad::default(); 2] || !seen.insert((height, pair)) {
            continue;
        }
        if height > 0 {
            pending.extend(overlay.children(height, pair).map(|child| (height - 1, child)));
        } else if let [ours, theirs] = overlay.blocks(pair)
            && ours != theirs
        {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use grid::Point;

    use super::*;

    #[test]
    fn the_answer_does_not_depend_on_how_much_is_remembered() {
        let parabola = |x: i64| Point::new(x, x * x % 1009);
        let ours: Cells = (0..900).map(parabola).collect();
        let shift = Point::new(7, 33);
        let theirs = |points: Vec<Point>| {
            points.into_iter().map(|point| point - shift).collect::<Cells>().moved(&shift.into())
        };
        let same = theirs((0..900).map(parabola).collect());
        let other =
            theirs((0..900).map(|x| parabola(x) + Point::new(0, (x == 450).into())).collect());
        for limit in [1, 10, usize::MAX] {
            assert!(agree(&Overlay::new(&ours, &same), limit));
            assert!(!agree(&Overlay::new(&ours, &other), limit));
        }
    }
}
