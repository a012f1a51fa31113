//! The choices of how a scene is drawn.

use std::ops::RangeInclusive;

use super::Loop;
use crate::{BigUint, Bounds};

/// How a [`Scene`](super::Scene) is drawn. The default has fades and trails, and follows the pattern,
/// or the script in its comments.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// Flat colours, no trails, and in a film one frame for each generation.
    pub is_plain: bool,
    /// Lines between the cells, where those are large enough.
    pub has_grid: bool,
    /// The cells that a picture is cut to, in place of any script's camera.
    pub view: Option<Bounds>,
    /// Other cells, and the generations during which the camera zooms to them from the view, or
    /// else from the whole pattern. The picture then holds each view whole, and is not cut to it. If no
    /// generation passes, the zoom takes ten seconds.
    pub to_view: Option<(Bounds, RangeInclusive<BigUint>)>,
    /// The one period that a film shows. Its window takes the place of the view, and no script is played.
    pub cycle: Option<Loop>,
}
