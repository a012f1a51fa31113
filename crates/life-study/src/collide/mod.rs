//! Every way in which two or three objects can collide, and what each collision leaves.
//!
//! Objects come from afar, each doing just what it would alone. A collision is known by the last generation
//! in which that is so, which is time 0 here. Two are the same if that generation is, but for a shift, a turn
//! or a mirror.
//!
//! 1. `plan` lists every such generation for two objects: the *encounters*.
//! 2. A third object can be anywhere at that time. `search` puts it around each encounter, in ever wider rings.
//! 3. `reaction` leaves out the places from which it would miss what the first two make.
//! 4. `ash` runs the others until it can prove that only separate objects are left.
//!
//! One ring around one encounter is a *batch*. Batches need nothing from each other, not even to avoid
//! repeats, so threads and machines can share them out in any way.

mod ash;
mod collision;
mod goal;
mod plan;
mod reaction;
mod search;

pub use collision::Collision;
pub use goal::Goal;
pub use plan::Plan;
pub use search::Search;
