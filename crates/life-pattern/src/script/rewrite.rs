//! Rewriting the numbers in a script, so that they count from another [`Anchor`] and mean the same.

use std::borrow::Cow;

use super::anchor::{Anchor, UNTURNED, floats, in_picture};
use super::commands::{Command, Edits, Word, commands, words};
use super::{LabelStyle, offset, velocity};
use crate::Pattern;

/// How the commands start that are about labels, arrows and polygons.
const ANNOTATIONS: [&str; 3] = ["LABEL", "ARROW", "POLY"];

impl Pattern {
    /// The comments, with a script that counts from a `new` anchor, which is neither moved nor turned.
    pub(super) fn comments_for(&self, new: &Anchor) -> Cow<'_, [String]> {
        let Some(old) = self.anchor.as_deref().filter(|&old| old != new) else {
            return Cow::Borrowed(&self.comments);
        };
        let words = words(&self.comments);
        let has_waypoints = commands(&words).any(|it| matches!(it.name(), "T" | "PAUSE"));
        let track = commands(&words).filter_map(velocity).last().filter(|_| !has_waypoints);
        let mut rewriter = Rewriter {
            pattern: self,
            anchors: [old, new],
            elapsed: old.time_of(&new.generation) as f64,
            offset: offset(commands(&words), &self.world),
            track: track.unwrap_or_default(),
            has_waypoints,
            styles: Default::default(),
            generation: 0.0,
            paste_generation: None,
            edits: Edits::default(),
        };
        commands(&words).for_each(|command| rewriter.take(command));
        let mut comments = self.comments.clone();
        rewriter.edits.apply(&mut comments);
        comments.into()
    }
}

struct Rewriter<'a> {
    pattern: &'a Pattern,
    /// The old and the new.
    anchors: [&'a Anchor; 2],
    /// The generations from the one to the other, which are negative if the pattern has gone back.
    elapsed: f64,
    offset: [f64; 2],
    track: [f64; 2],
    has_waypoints: bool,
    /// The generations and the velocity of the next of each of the [`ANNOTATIONS`].
    styles: [LabelStyle; 3],
    /// The generation of the latest waypoint.
    generation: f64,
    /// The generation in which the next paste is first made, if a `PASTET` names it.
    paste_generation: Option<f64>,
    edits: Edits,
}

impl Rewriter<'_> {
    fn take(&mut self, command: Command<'_>) {
        let (name, arguments, elapsed) = (command.name(), command.arguments(), self.elapsed);
        if let Some(kind) = ANNOTATIONS.iter().position(|start| name.starts_with(start)) {
            return self.take_annotation(command, kind);
        }
        if let ("T", Some([generation])) = (name, command.numbers()) {
            self.generation = generation;
        }
        match (name, command.numbers()) {
            (name @ ("X" | "Y"), Some([cells])) => {
                self.move_camera(command, usize::from(name == "Y"), cells);
            }
            ("TRACK", _) => self.turn_step(arguments),
            ("TRACKLOOP", Some(_)) => self.turn_step(&arguments[1..]),
            ("TRACKBOX", _) => self.turn_box(command),
            // The camera passes at once through the waypoints that are over.
            ("T", Some([generation])) if (1.0..=elapsed).contains(&generation) => {
                self.edits.replace(&command.0[0], "PAUSE");
                self.edits.set(&arguments[0], 0.0);
            }
            ("PAUSE", Some(_)) if self.generation < elapsed => self.edits.set(&arguments[0], 0.0),
            ("STOP", Some([generation])) if generation <= elapsed => self.edits.disable(command),
            ("T" | "STOP", Some([generation])) if generation >= 1.0 => self.retime(arguments, 1),
            // Without waypoints a loop is most often a period, which is the same from any later start.
            ("LOOP", Some([generation]))
                if generation > elapsed.max(0.0) && (self.has_waypoints || elapsed < 0.0) =>
            {
                self.retime(arguments, 1);
            }
            ("PASTET", _) => {
                // It is `EVERY period first last`, or `first` and then the gaps between later pastes.
                let (skipped, count) = if command.has("EVERY") { (2, 2) } else { (0, 1) };
                let times = arguments.get(skipped..).unwrap_or_default();
                self.paste_generation = times.first().and_then(Word::number);
                self.retime(times, count);
            }
            ("PASTE", _) => self.move_paste(command),
            _ => {}
        }
    }

    /// Rewrites a command that starts with the one of the [`ANNOTATIONS`] that has this index.
    fn take_annotation(&mut self, command: Command<'_>, kind: usize) {
        let (style, elapsed) = (&mut self.styles[kind], self.elapsed);
        let ending = &command.name()[ANNOTATIONS[kind].len()..];
        match ending {
            "T" => style.times = command.numbers(),
            "TRACK" => style.velocity = command.numbers().unwrap_or_default(),
            _ => {}
        }
        let is_over = style.times.is_some_and(|[_, last, _]| last < elapsed);
        match ending {
            "" | "LINE" | "FILL" | "T" if is_over => self.edits.disable(command),
            "" | "LINE" | "FILL" => {
                let shown = style.times.map_or(elapsed, |[first, ..]| (elapsed - first).max(0.0));
                let tracked = if command.has("FIXED") { 0.0 } else { elapsed };
                let way =
                    [0, 1].map(|axis| style.velocity[axis] * shown + self.track[axis] * tracked);
                self.move_points(command.arguments(), way);
            }
            "T" => {
                let has_appeared = style.times.is_some_and(|[first, ..]| first < elapsed);
                self.retime(command.arguments(), 2);
                // It must not fade in again, and one number sets both of its fades.
                if has_appeared {
                    self.edits.set(&command.arguments()[2], 0.0);
                }
            }
            "TRACK" => self.turn_step(command.arguments()),
            _ => {}
        }
    }

    /// Rewrites the first `count` words, which are generations.
    fn retime(&mut self, words: &[Word<'_>], count: usize) {
        for word in words.iter().take(count) {
            self.edits.set(word, (word.number().unwrap_or(0.0) - self.elapsed).max(0.0));
        }
    }

    /// Rewrites a paste that has not been made. If its time is over, or its place cannot be rewritten,
    /// it is disabled, since LifeViewer would put its cells where they were never meant to be.
    fn move_paste(&mut self, command: Command<'_>) {
        let [old, new] = self.anchors;
        let shift = old.moved(floats(old.paste_origin - new.paste_origin));
        let is_on_time = self.elapsed == 0.0 || self.paste_generation > Some(self.elapsed);
        // The numbers after `RANDCELLS` are a size.
        let start = if command.has("RANDCELLS") { 3 } else { 1 };
        let rest = command.arguments().get(start..).unwrap_or_default();
        let mut pairs = rest.windows(2).take_while(|it| !matches!(&*it[0].text, "XT" | "YT"));
        let position = pairs.find(|pair| pair.iter().all(Word::is_numeric));
        let can_move = position.is_some() || shift.iter().all(|&cells| cells == 0.0);
        if !is_on_time || !can_move || old.axes != UNTURNED {
            return self.edits.disable(command);
        }
        for (word, cells) in position.into_iter().flatten().zip(shift) {
            self.edits.set(word, word.number().unwrap_or(0.0) + cells);
        }
    }

    /// Rewrites the pairs of coordinates that come before a zoom. Each has gone some `way` by itself.
    fn move_points(&mut self, words: &[Word<'_>], way: [f64; 2]) {
        for pair in words.as_chunks().0 {
            let [Some(x), Some(y)] = pair.each_ref().map(Word::number) else { return };
            let cell = [0, 1].map(|axis| [x, y][axis] + way[axis] - self.offset[axis]);
            let cell = self.anchors[0].moved(cell);
            (0..2).for_each(|axis| self.edits.set(&pair[axis], cell[axis] + self.offset[axis]));
        }
    }

    fn turn_step(&mut self, words: &[Word<'_>]) {
        let Some(pair) = words.first_chunk() else { return };
        let [Some(x), Some(y)] = pair.each_ref().map(Word::number) else { return };
        let step = self.anchors[0].turned([x, y]);
        (0..2).for_each(|axis| self.edits.set(&pair[axis], step[axis]));
    }

    /// Rewrites the speeds of the four sides of a `TRACKBOX`.
    fn turn_box(&mut self, command: Command<'_>) {
        let Some([east, south, west, north]) = command.numbers() else { return };
        let [a, b] = [[east, south], [west, north]].map(|corner| self.anchors[0].turned(corner));
        let sides = [a[0].max(b[0]), a[1].max(b[1]), a[0].min(b[0]), a[1].min(b[1])];
        command.arguments().iter().zip(sides).for_each(|(word, speed)| self.edits.set(word, speed));
    }

    /// Rewrites an `X` or a `Y`. After a quarter turn each becomes the other.
    fn move_camera(&mut self, command: Command<'_>, axis: usize, cells: f64) {
        let ([old, new], pattern) = (self.anchors, self.pattern);
        if old.axes != UNTURNED && pattern.rule.is_hexagonal() {
            // After a sixth of a turn, neither can be told without the other.
            return self.edits.disable(command);
        }
        // A turn is about the middle of a cell, and these count from a corner.
        let mut centre = [0.0; 2];
        centre[axis] = old.middle(pattern)[axis] + cells + self.track[axis] * self.elapsed;
        centre[axis] -= self.offset[axis] + 0.5;
        let (turned, origin) = (old.turned(centre), in_picture(old.moved([0.0; 2]), pattern));
        let new_axis = usize::from(old.axes[axis].x == 0);
        if new_axis != axis {
            self.edits.replace(&command.0[0], ["X", "Y"][new_axis]);
        }
        let centre = turned[new_axis] + origin[new_axis] + self.offset[new_axis] + 0.5;
        self.edits.set(&command.arguments()[0], centre - new.middle(pattern)[new_axis]);
    }
}
