//! The camera's path and the controls: from a pattern's script, or from one view to another.

use std::ops::RangeInclusive;

use life_pattern::script::{STEPS_A_SECOND, ViewerScript};
use show::{Motion, Subject, Tour, Waypoint};

use crate::BigUint;

/// How long the camera takes from one view to another, if no generation passes meanwhile.
const STILL_SECONDS: f64 = 10.0;

/// The tour of a script whose generation 0 is `first`, if there is a script. What it leaves open of a
/// shot is taken from the `start`, which is around the first cells.
pub fn of_script(script: &ViewerScript, first: &BigUint, start: &Subject) -> Option<Tour> {
    script.waypoints.first()?;
    let has_camera = script.track.is_some()
        || script.waypoints.iter().any(|it| it.zoom.or(it.centre[0]).or(it.centre[1]).is_some());
    // A script that is meant to be played has LifeViewer's speed, unless it gives one.
    let is_timed = script.waypoints.len() > 1
        || script.autostart == Some(true)
        || script.track.is_some()
        || script.loop_at.or(script.stop_at).is_some();
    let waypoints = script.waypoints.iter().map(|own| {
        let mut waypoint = Waypoint::default();
        (waypoint.step, waypoint.pause) = (first + own.generation, own.pause);
        waypoint.shot =
            (has_camera && !own.fits).then(|| start.clone().aimed(own.centre, own.zoom));
        waypoint.motion = if own.is_linear { Motion::Linear } else { Motion::Eased };
        waypoint.speed = own.speed.or(is_timed.then_some(STEPS_A_SECOND));
        // A message is shown until the next waypoint. Without one it would never go.
        if script.waypoints.len() > 1 {
            waypoint.message.clone_from(&own.message);
        }
        waypoint
    });
    let mut tour = Tour::default();
    (tour.waypoints, tour.drift) = (waypoints.collect(), script.track.unwrap_or_default());
    [tour.loop_at, tour.stop_at] = [script.loop_at, script.stop_at].map(|it| Some(first + it?));
    tour.autostart = script.autostart;
    Some(tour)
}

/// A tour with the camera left to the scene. It keeps its speeds, its end, and the pauses that have a message.
pub fn without_camera(tour: &Tour) -> Tour {
    let mut tour = tour.clone();
    for waypoint in &mut tour.waypoints {
        waypoint.shot = None;
        if waypoint.message.is_empty() {
            waypoint.pause = 0.0;
        }
    }
    tour
}

/// Where a film of a script's tour ends, if the script says.
pub fn end(tour: &Tour) -> Option<&BigUint> {
    let last = tour.waypoints.last().map(|it| &it.step).filter(|&it| *it > tour.waypoints[0].step);
    tour.stop_at.iter().chain(&tour.loop_at).min().or(last)
}

/// A steady zoom from one view to another, during these generations.
pub fn between(views: [Subject; 2], generations: &RangeInclusive<BigUint>) -> Tour {
    let (mut tour, steps) =
        (Tour::default(), [generations.start(), generations.end().max(generations.start())]);
    for (view, step) in views.into_iter().zip(steps) {
        let mut waypoint = Waypoint::default();
        (waypoint.step, waypoint.shot) = (step.clone(), Some(view));
        waypoint.motion = Motion::Zoom;
        tour.waypoints.push(waypoint);
    }
    if steps[0] == steps[1] {
        tour.waypoints[1].pause = STILL_SECONDS;
    }
    tour
}
