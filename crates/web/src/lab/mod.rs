//! Life's tab: a pattern to play, change, analyse and save.
//!
//! Every change starts a new timeline at the generation shown. Undo goes back to the one before.

mod gallery;
mod pen;
mod read;
mod soup;
mod survey;
mod worlds;

use std::collections::VecDeque;
use std::mem;

use life::{Analysis, BigUint, Cells, Classic, Pattern, Rule, Scene, Settings, Timeline, World};
use show::{Frame, Scene as _, brief};
use text::Note;

use self::pen::Pen;
use crate::chart::Chart;
use crate::player::{FRAME_RATE, Player};
use crate::tab::{Fault, Tab};
use crate::{About, Command, Event, Task, save, share};

/// The memory for a run, and as much again for an analysis. A module has 4 GiB at the most.
const MAX_MEMORY: u64 = 512 << 20;
const CHECKPOINT_BYTES: u64 = 128 << 20;
const MAX_UNDO: usize = 100;
const MAX_ANALYSED_GENERATIONS: u64 = 100_000;
const MAX_COMMENTS_SHOWN: usize = 1000;
/// The work in one slice of an analysis: about a millisecond.
const SLICE: u64 = 1_000_000;
const OPENING_SPEED: f64 = 15.0;

pub struct Lab {
    player: Player<Scene>,
    undo: VecDeque<Take>,
    redo: Vec<Take>,
    pen: Pen,
    analysis: Option<Analysis>,
    /// Whether the page has yet to hear of a change.
    changed: bool,
}

/// A timeline that has been left, and where.
struct Take {
    start: Pattern,
    generation: BigUint,
    chart: Chart,
    /// Whether a load lies between it and its neighbour, whose cells may then be anywhere.
    is_afar: bool,
}

impl Lab {
    pub fn new(events: &mut Vec<Event>) -> Self {
        let mut player = Player::new(scene(gallery::opening()).expect("the opening is small"));
        player.playback.set_speed(OPENING_SPEED);
        let (undo, redo) = Default::default();
        let lab = Self { player, undo, redo, pen: Pen::default(), analysis: None, changed: false };
        events.extend([Event::Gallery { exhibits: gallery::exhibits() }, lab.about(false)]);
        lab
    }

    /// The pattern as it is shown.
    fn pattern(&self) -> Pattern {
        let scene = self.player.playback.scene();
        let mut pattern = scene.timeline().start().clone();
        (pattern.cells, pattern.generation) = (scene.cells().clone(), scene.step());
        pattern
    }

    fn take(&self, is_afar: bool) -> Take {
        let scene = self.player.playback.scene();
        let start = scene.timeline().start().clone();
        Take { start, generation: scene.step(), chart: self.player.chart.clone(), is_afar }
    }

    /// Makes a change that can be undone. If nothing would differ, the timeline goes on.
    fn change(&mut self, pattern: Pattern, is_afar: bool) -> Result<(), life::Error> {
        if pattern != self.pattern() {
            let scene = scene(pattern)?;
            self.remember(is_afar);
            self.show(scene);
            self.pen.lift();
        }
        Ok(())
    }

    /// The same, for a pattern that may lie anywhere, and should be seen before it moves or leaps.
    fn load(&mut self, pattern: Pattern) -> Result<(), life::Error> {
        self.change(pattern, true)?;
        let playback = &mut self.player.playback;
        playback.pause();
        playback.set_speed(playback.speed().min(FRAME_RATE));
        playback.camera_mut().fit();
        Ok(())
    }

    fn remember(&mut self, is_afar: bool) {
        if self.undo.len() == MAX_UNDO {
            self.undo.pop_front();
        }
        self.undo.push_back(self.take(is_afar));
        self.redo.clear();
    }

    fn show(&mut self, scene: Scene) {
        self.player.replace(scene);
        (self.analysis, self.changed) = (None, true);
    }

    /// Goes back to a timeline, and returns the one that it leaves.
    fn resume(&mut self, take: Take) -> Result<Take, life::Error> {
        let left = self.take(take.is_afar);
        self.show(scene(take.start)?);
        self.pen.lift();
        self.player.chart = take.chart;
        self.player_mut().go_to(take.generation);
        if take.is_afar {
            self.player.playback.camera_mut().fit();
        }
        Ok(left)
    }

    fn press(&mut self, at: [f64; 2], erase: bool) -> Result<(), Fault> {
        self.pen.lift();
        let playback = &mut self.player.playback;
        let stroke = Pen::start(playback.camera().view(), at, erase, playback.scene().cells())?;
        let cells = stroke.apply(playback.scene().cells())?;
        playback.pause();
        playback.camera_mut().hold();
        self.pen.hold(stroke);
        Ok(self.ink(cells)?)
    }

    fn drag(&mut self, to: [f64; 2]) -> Result<(), life::Error> {
        let playback = &self.player.playback;
        let Some(stroke) = self.pen.drag(playback.camera().view(), to) else { return Ok(()) };
        let cells = stroke.apply(playback.scene().cells())?;
        self.ink(cells)
    }

    /// A stroke is one change, which begins with the first cell that it alters.
    fn ink(&mut self, cells: Cells) -> Result<(), life::Error> {
        let mut pattern = self.pattern();
        pattern.cells = cells;
        // The scene leaves out what lies beyond the world.
        let scene = scene(pattern)?;
        if scene.cells() != self.player.playback.scene().cells() {
            if self.pen.mark() {
                self.remember(false);
            }
            self.show(scene);
        }
        Ok(())
    }

    fn fill_chart(&mut self) {
        let Player { chart, playback } = &mut self.player;
        if !playback.is_playing()
            && let Some(steps) = chart.take_wanted()
        {
            // A survey that fails leaves a gap, which is all that there is to say.
            survey::survey(playback.scene().timeline().start(), steps, chart).ok();
        }
    }

    fn move_to(&mut self, mut pattern: Pattern, world: World) -> Result<Option<Note>, Fault> {
        let note = pattern.move_to(world)?;
        self.load(pattern)?;
        Ok(note)
    }

    /// Carries out a command that changes the pattern.
    fn edit(&mut self, command: Command) -> Result<Option<Note>, Fault> {
        let mut pattern = self.pattern();
        match command {
            Command::Press { at, erase } => self.press(at, erase)?,
            Command::Drag { to } => self.drag(to)?,
            Command::Undo => {
                let left = self.undo.pop_back().map(|take| self.resume(take)).transpose()?;
                self.redo.extend(left);
            }
            Command::Redo => {
                let left = self.redo.pop().map(|take| self.resume(take)).transpose()?;
                self.undo.extend(left);
            }
            Command::Clear => self.load(fresh(Cells::default(), pattern.rule, pattern.world))?,
            Command::Classic { name } => self.load(name.parse::<Classic>()?.pattern())?,
            Command::Follow { fragment } => {
                let shared = share::read(&fragment);
                self.load(shared.map_err(|error| Fault::in_file("link", &error))?)?;
            }
            Command::Soup { soup } => {
                let world = soup.world.as_ref().map_or(Ok(pattern.world), worlds::build)?;
                self.load(soup::make(&soup, pattern.rule, world)?)?;
            }
            Command::World { world } => return self.move_to(pattern, worlds::build(&world)?),
            Command::Rule { rule } => {
                let (rule, world) = Rule::parse_with_world(&rule)?;
                pattern.rule = rule;
                match world {
                    Some(world) => return self.move_to(pattern, world),
                    None => self.change(pattern, false)?,
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn about(&self, is_linked: bool) -> Event {
        let Pattern { name, author, mut comments, rule, world, .. } = self.pattern();
        comments.truncate(MAX_COMMENTS_SHOWN);
        let (rule, world) = (rule.to_string(), worlds::describe(&world));
        let (can_undo, can_redo) = (!self.undo.is_empty(), !self.redo.is_empty());
        let about = About { name, author, comments, rule, world, can_undo, can_redo, is_linked };
        Event::Pattern { about }
    }
}

impl Tab for Lab {
    fn player(&self) -> &Player<dyn show::Scene> {
        &self.player
    }

    fn player_mut(&mut self) -> &mut Player<dyn show::Scene> {
        &mut self.player
    }

    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, text::Error> {
        let (mut pattern, notes) = read::read(text, MAX_MEMORY)?;
        pattern.name.get_or_insert_with(|| name.into());
        self.load(pattern).map_err(|error| text::Error::limit(error.to_string()))?;
        self.changed = false;
        events.push(self.about(false));
        Ok(notes)
    }

    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        self.fill_chart();
        let Some(mut analysis) = self.analysis.take() else { return Ok(None) };
        if let Some(fate) = analysis.advance(SLICE)? {
            events.push(Event::Fate { text: fate.to_string() });
            return Ok(None);
        }
        let done = analysis.generations() as f64 / MAX_ANALYSED_GENERATIONS as f64;
        self.analysis = Some(analysis);
        Ok(Some(Task { label: "Analysing", done }))
    }

    fn cancel(&mut self, _: &mut Vec<Event>) {
        self.analysis = None;
    }

    fn obey(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Fault> {
        match command {
            Command::Point { at } => self.pen.hover(at),
            Command::Analyse => {
                let start = self.player.playback.scene().timeline().start().clone();
                self.analysis = Some(Analysis::new(start, settings(), MAX_ANALYSED_GENERATIONS)?);
            }
            Command::Save { format } => events.push(save::file(&self.pattern(), format)?),
            Command::Share => {
                let pattern = self.pattern();
                let fragment = share::write(&pattern)?;
                events.push(Event::Link { fragment, generation: brief(pattern.generation) });
            }
            edit => {
                let is_linked = matches!(edit, Command::Follow { .. });
                let notes = self.edit(edit)?.into_iter().map(|note| note.message).collect();
                if mem::take(&mut self.changed) || is_linked {
                    events.push(self.about(is_linked));
                }
                events.push(Event::Notes { notes });
            }
        }
        Ok(())
    }

    fn draw_over(&self, frame: &mut Frame) {
        self.pen.draw(frame, self.player.playback.camera().view());
    }
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.max_memory = MAX_MEMORY;
    settings
}

fn scene(pattern: Pattern) -> Result<Scene, life::Error> {
    Timeline::new(pattern, settings(), CHECKPOINT_BYTES).map(Scene::new)
}

/// A pattern without a past or a name.
fn fresh(cells: Cells, rule: Rule, world: World) -> Pattern {
    let mut pattern = Pattern::default();
    (pattern.cells, pattern.rule, pattern.world) = (cells, rule, world);
    pattern
}
