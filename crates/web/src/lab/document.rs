//! The pattern that is being worked on: its timeline, and the changes that can be undone.
//!
//! Every change starts a new timeline at the generation shown. Undo first rewinds a timeline that
//! has been run, and then goes back to the one before, at the generation at which that was left.
//! A pattern that is opened starts a new document, and its undo leads back to the document before.

use std::mem;
use std::rc::Rc;

use life::{BigUint, Bounds, Cells, Pattern, Scene, Timeline};
use show::Scene as _;

use super::credit;
use super::undo::{Action, Origin, Start, UndoEntry, UndoStacks};
use crate::fault::Fault;
use crate::limits::settings;
use crate::overlay;
use crate::player::{FRAME_RATE, Player};
use crate::protocol::StoredTimeline;

const CHECKPOINT_BYTES: u64 = 128 << 20;
const OPENING_SPEED: f64 = 15.0;

/// A revision, and a generation in it.
pub type Moment = (u32, BigUint);

pub struct Document {
    pub player: Player<Scene>,
    /// Whether motion is reduced, so that no script starts to play by itself.
    pub is_calm: bool,
    /// The speed that the user last chose. A script's speed holds only for its own pattern.
    pub speed: f64,
    /// The canvas's pixels to one CSS pixel.
    pub pixel_ratio: f64,
    start: Rc<Start>,
    stacks: UndoStacks,
    /// How many times the timeline has been replaced.
    revision: u32,
    origin: Origin,
    /// Whether an undo or a redo is on its way to cells that may be out of view.
    must_show: bool,
}

impl Document {
    pub fn new(pattern: Pattern) -> Result<Self, life::Error> {
        let (mut player, speed) = (Player::new(scene(pattern)?), OPENING_SPEED);
        player.playback.set_speed(speed);
        let start = Start::new(player.playback.scene().timeline().start().clone());
        let (stacks, origin) = (UndoStacks::default(), Origin { document: 0, is_untouched: true });
        Ok(Self {
            player,
            is_calm: false,
            speed,
            pixel_ratio: 1.0,
            start,
            stacks,
            revision: 0,
            origin,
            must_show: false,
        })
    }

    /// A document from what [`Document::store`] gave, paused and on its way to its generation.
    pub fn restore(
        present: StoredTimeline,
        earlier: Vec<StoredTimeline>,
        is_untouched: bool,
    ) -> Result<Self, Fault> {
        let mut document = Self::new(Pattern::default())?;
        for stored in earlier {
            document.stacks.record(UndoEntry::restore(stored)?);
        }
        document.resume(UndoEntry::restore(present)?)?;
        document.origin.is_untouched = is_untouched;
        Ok(document)
    }

    /// The present timeline, and those of its document that undo leads back to.
    pub fn store(&self) -> Result<(StoredTimeline, Vec<StoredTimeline>), Fault> {
        Ok((self.start.store(&self.player.position())?, self.stacks.store(self.origin.document)))
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// A value that changes whenever the cells that are shown may have.
    pub fn moment(&self) -> Moment {
        (self.revision, self.generation())
    }

    /// The pattern at the start of the timeline.
    pub fn start(&self) -> &Pattern {
        &self.start.pattern
    }

    /// The cells that are shown.
    pub fn cells(&self) -> &Cells {
        self.player.playback.scene().cells()
    }

    /// The pattern as it is shown.
    pub fn pattern(&self) -> Pattern {
        self.player.playback.scene().pattern()
    }

    /// Changes the pattern where it lies.
    pub fn edit(&mut self, pattern: Pattern) -> Result<(), life::Error> {
        self.change(pattern, Action::Edit)
    }

    /// Changes the cells, and says whether they differ. If that `amends` the last edit, one undo takes back both.
    pub fn set_cells(&mut self, cells: Cells, amends: bool) -> Result<bool, life::Error> {
        if cells == *self.cells() {
            return Ok(false);
        }
        let mut pattern = self.pattern();
        pattern.cells = cells;
        credit::mark_edited(&mut pattern);
        if amends {
            self.show(scene(pattern)?);
        } else {
            self.edit(pattern)?;
        }
        Ok(true)
    }

    /// Changes to a pattern that may lie anywhere, and should be seen before it moves or leaps, unless its
    /// script says otherwise.
    pub fn load(&mut self, pattern: Pattern) -> Result<(), life::Error> {
        self.change(pattern, Action::Load)?;
        self.player.pause();
        self.speed = self.speed.min(FRAME_RATE);
        self.follow_script();
        if self.is_calm {
            self.player.pause();
        }
        Ok(())
    }

    /// Loads a pattern as a new document, unless it is the one that is shown.
    pub fn open(&mut self, pattern: Pattern, is_untouched: bool) -> Result<(), life::Error> {
        let before = self.revision;
        self.load(pattern)?;
        if self.revision != before {
            self.origin = Origin { document: self.revision, is_untouched };
        }
        Ok(())
    }

    /// Once an undo or a redo has arrived, turns the camera to its cells if it shows none of them.
    pub fn keep_in_view(&mut self) {
        if !self.player.playback.is_working()
            && mem::take(&mut self.must_show)
            && !self.cells().is_empty()
            && !overlay::shows(self.player.playback.camera().view(), self.cells())
        {
            self.player.playback.camera_mut().fit();
        }
    }

    /// Turns the camera to some cells.
    pub fn look_at(&mut self, bounds: &Bounds) {
        let subject = overlay::subject(bounds).hexagonal(self.start().rule.is_hexagonal());
        self.player.playback.camera_mut().look_at(&subject);
    }

    /// Whether a step back stays within the timeline. While it plays, a step back only pauses.
    pub fn can_step_back(&self) -> bool {
        self.player.is_playing()
            || self.player.playback.is_working()
            || self.generation() > self.start().generation
    }

    pub fn can_undo(&self) -> bool {
        self.has_run() || !self.stacks.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.stacks.redo.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), life::Error> {
        self.must_show = true;
        if self.has_run() {
            self.stacks.redo.push(self.entry(Action::Run));
            self.player.go_to(self.start.pattern.generation.clone());
        } else if let Some(entry) = self.stacks.undo.pop_back() {
            let left = self.resume(entry)?;
            self.stacks.redo.push(left);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), life::Error> {
        self.must_show = true;
        match self.stacks.redo.pop() {
            None => {}
            Some(entry) if entry.change == Action::Run => self.player.go_to(entry.generation),
            Some(entry) => {
                let left = self.resume(entry)?;
                self.stacks.undo.push_back(left);
            }
        }
        Ok(())
    }

    /// Takes back the last edit, which cannot then be redone.
    pub fn revert(&mut self) -> Result<(), life::Error> {
        self.stacks.undo.pop_back().map(|entry| self.resume(entry)).transpose().map(drop)
    }

    /// Sets the camera and the speed as the pattern's script has them, or else as for any other pattern.
    fn follow_script(&mut self) {
        let playback = &mut self.player.playback;
        playback.set_speed(self.speed);
        playback.camera_mut().fit();
        playback.follow_script();
    }

    fn generation(&self) -> BigUint {
        self.player.playback.scene().step()
    }

    fn has_run(&self) -> bool {
        self.player.position() != self.start().generation
    }

    fn entry(&self, change: Action) -> UndoEntry {
        let (start, chart) = (Rc::clone(&self.start), self.player.chart.clone());
        UndoEntry { start, generation: self.player.position(), chart, origin: self.origin, change }
    }

    /// If nothing would differ, the timeline goes on and there is nothing to undo.
    fn change(&mut self, pattern: Pattern, change: Action) -> Result<(), life::Error> {
        if pattern != self.pattern() {
            let scene = scene(pattern)?;
            self.stacks.record(self.entry(change));
            self.show(scene);
            self.origin.is_untouched = false;
        }
        Ok(())
    }

    fn show(&mut self, scene: Scene) {
        self.start = Start::new(scene.timeline().start().clone());
        self.player.replace(scene);
        self.revision += 1;
    }

    /// Goes back to a timeline, and returns the one that it leaves.
    fn resume(&mut self, entry: UndoEntry) -> Result<UndoEntry, life::Error> {
        let left = self.entry(entry.change);
        self.show(scene(entry.start.pattern.clone())?);
        (self.start, self.player.chart, self.origin) = (entry.start, entry.chart, entry.origin);
        self.player.chart.record(self.player.playback.scene());
        if entry.change == Action::Load {
            self.follow_script();
        }
        self.player.go_to(entry.generation);
        Ok(left)
    }
}

fn scene(pattern: Pattern) -> Result<Scene, life::Error> {
    Timeline::new(pattern, settings(), CHECKPOINT_BYTES).map(Scene::new)
}
