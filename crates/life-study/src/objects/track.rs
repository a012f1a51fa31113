//! Objects that keep their speeds for all time, and whether they ever disturb each other.
//!
//! Objects run together as they do alone unless some cell has more than one of them in its neighbourhood, and
//! then does something else than it would. So each phase keeps, for each cell near it, that cell's index into
//! the rule's table. The index for several objects is the union of theirs, and no cell need be stepped.

use std::ops::Range;

use grid::{Point, Rect};
use num_integer::Integer;

use super::stepper::indices;
use super::{Cycle, ListStepper, bounds};

/// A still life, an oscillator or a ship, in one orientation. Its first phase is of an even generation.
pub struct Body {
    phases: Vec<Phase>,
    /// How far it moves in a period.
    shift: Point,
    /// The box around the frames of all phases.
    hull: Rect,
}

struct Phase {
    cells: Vec<Point>,
    /// The box around the cells and their neighbours.
    frame: Rect,
    /// For each cell of the frame, row by row: its index into the rule's table.
    indices: Vec<u16>,
}

impl Phase {
    #[inline]
    fn place(&self, cell: Point) -> usize {
        let Point { x, y } = cell - self.frame.corner;
        (y * self.frame.width + x) as usize
    }

    #[inline]
    fn index(&self, cell: Point) -> u16 {
        if self.frame.contains(cell) { self.indices[self.place(cell)] } else { 0 }
    }
}

impl Body {
    pub fn new(cycle: &Cycle, stepper: &ListStepper) -> Self {
        let phase = |cells: &Vec<Point>| {
            let frame = bounds(cells.iter().copied()).unwrap_or_default().grown(1);
            let blank = vec![0; (frame.width * frame.height) as usize];
            let mut phase = Phase { cells: cells.clone(), frame, indices: blank };
            for (cell, index) in indices(cells) {
                let place = phase.place(cell);
                phase.indices[place] = index & stepper.neighbourhood();
            }
            phase
        };
        let phases: Vec<_> = cycle.phases[..cycle.period()].iter().map(phase).collect();
        let hull = phases.iter().map(|phase| phase.frame).reduce(Rect::union).unwrap_or_default();
        Self { phases, shift: cycle.shift(), hull }
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Whether the two move as far in the same time.
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.shift * other.period() == other.shift * self.period()
    }
}

/// A body in its place in space and time.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub body: &'a Body,
    /// At time 0 it is as its body is so many generations after its first phase, moved by `offset`.
    pub age: i64,
    pub offset: Point,
}

impl<'a> Track<'a> {
    /// Its phase at some time, and how far that is moved.
    #[inline]
    fn at(self, time: i64) -> (&'a Phase, Point) {
        if let ([still], Point::ORIGIN) = (&self.body.phases[..], self.body.shift) {
            return (still, self.offset);
        }
        let (age, period) = (self.age + time, self.body.period());
        let phase = &self.body.phases[age.rem_euclid(period) as usize];
        (phase, self.offset + self.body.shift * age.div_euclid(period))
    }

    /// Its cells at some time, in reading order.
    pub fn cells(self, time: i64) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        let (phase, offset) = self.at(time);
        phase.cells.iter().map(move |&cell| cell + offset)
    }

    /// The box around its cells and their neighbours at some time.
    #[inline]
    pub fn frame(self, time: i64) -> Rect {
        let (phase, offset) = self.at(time);
        moved(phase.frame, offset)
    }

    /// Times outside which no cell is next to both tracks. For two that keep pace, that is one common
    /// period on each side of time 0, after which all repeats.
    pub fn times_near(self, other: Self) -> Range<i64> {
        // Most pairs in ash stand still, and are far apart.
        let [ours, theirs] = [self, other].map(|track| moved(track.body.hull, track.offset));
        if [self.body.shift, other.body.shift] == [Point::ORIGIN; 2]
            && ours.intersection(theirs).is_none()
        {
            return 0..0;
        }
        let length = self.body.period().lcm(&other.body.period());
        // The box that holds a track during the first `length` generations, and how far it then moves.
        let sweep = |Self { body, age, offset }: Self| {
            let (periods, start) = (length / body.period(), age.div_euclid(body.period()));
            let hull = |period: i64| moved(body.hull, offset + body.shift * period);
            (hull(start).union(hull(start + periods)), body.shift * periods)
        };
        let ((ours, our_shift), (theirs, their_shift)) = (sweep(self), sweep(other));
        let gain = our_shift - their_shift;
        let (mut first, mut last) =
            if gain == Point::ORIGIN { (-1, 0) } else { (i64::MIN, i64::MAX) };
        for (ours, theirs, gain) in
            [(ours.columns(), theirs.columns(), gain.x), (ours.rows(), theirs.rows(), gain.y)]
        {
            // The boxes overlap along this axis if ours has gained from `low` to `high`.
            let (low, high) = (theirs.start - ours.end + 1, theirs.end - ours.start - 1);
            let (low, high) = if gain < 0 { (-high, -low) } else { (low, high) };
            if gain != 0 {
                first = first.max(-(-low).div_euclid(gain.abs()));
                last = last.min(high.div_euclid(gain.abs()));
            } else if low > 0 || high < 0 {
                return 0..0;
            }
        }
        first * length..(last + 1) * length
    }

    /// Whether `test` holds for any cell that is next to both tracks at some time, or is part of them.
    #[inline]
    fn any_between(self, other: Self, time: i64, test: impl Fn(Point) -> bool) -> bool {
        let ((ours, our_offset), (theirs, their_offset)) = (self.at(time), other.at(time));
        let common = moved(ours.frame, our_offset).intersection(moved(theirs.frame, their_offset));
        common.is_some_and(|common| {
            common.points().any(|cell| {
                ours.index(cell - our_offset) != 0
                    && theirs.index(cell - their_offset) != 0
                    && test(cell)
            })
        })
    }

    /// Whether any cell has both tracks in its neighbourhood at some time.
    pub fn is_near(self, other: Self, time: i64) -> bool {
        self.any_between(other, time, |_| true)
    }

    /// Whether, at some time, a cell that is next to both tracks is about to do something else among `all` the
    /// tracks, which include these two, than it would if each were alone.
    pub fn disturbs(self, other: Self, all: &[Self], time: i64, stepper: &ListStepper) -> bool {
        let next = |index| usize::from(stepper.lives(index, (self.age + time) as usize));
        self.any_between(other, time, |cell| {
            let (mut together, mut alone) = (0, 0);
            for track in all {
                let (phase, offset) = track.at(time);
                let index = phase.index(cell - offset);
                if together & index != 0 {
                    return true;
                }
                (together, alone) = (together | index, alone + next(index));
            }
            next(together) != alone
        })
    }

    /// Whether the two [disturbed](Track::disturbs) each other at any time before 0.
    pub fn has_disturbed(self, other: Self, all: &[Self], stepper: &ListStepper) -> bool {
        let Range { start, end } = self.times_near(other);
        (start..end.min(0)).rev().any(|time| self.disturbs(other, all, time, stepper))
    }

    /// Whether the two [disturb](Track::disturbs) each other at any time from 0 on.
    pub fn will_disturb(self, other: Self, all: &[Self], stepper: &ListStepper) -> bool {
        let Range { start, end } = self.times_near(other);
        (start.max(0)..end).any(|time| self.disturbs(other, all, time, stepper))
    }

    /// The same track, with its time 0 at what was `time`.
    pub fn since(self, time: i64) -> Self {
        Self { age: self.age + time, ..self }
    }
}

fn moved(rect: Rect, offset: Point) -> Rect {
    Rect { corner: rect.corner + offset, ..rect }
}

/// Each pair of different tracks.
pub fn pairs<'a>(tracks: &[Track<'a>]) -> impl Iterator<Item = (Track<'a>, Track<'a>)> {
    (0..tracks.len()).flat_map(move |last| tracks[..last].iter().map(move |&it| (it, tracks[last])))
}

/// The cells of all the tracks at some time, in reading order.
pub fn cells_at(tracks: &[Track<'_>], time: i64) -> Vec<Point> {
    let mut cells = Vec::with_capacity(population_at(tracks, time) as usize);
    for track in tracks {
        cells.extend(track.cells(time));
    }
    cells.sort_unstable();
    cells
}

pub fn population_at(tracks: &[Track<'_>], time: i64) -> u64 {
    tracks.iter().map(|track| track.cells(time).len() as u64).sum()
}
