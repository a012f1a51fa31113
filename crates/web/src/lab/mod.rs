//! Life's tab: a pattern to play, change, analyse and save.
//!
//! Every change starts a new timeline at the generation shown. Undo goes back to the one before.

mod gallery;
mod pen;
mod read;
mod soup;
mod worlds;

use std::collections::VecDeque;

use life::{
    Analysis, BigUint, Cells, Classic, Format, Pattern, Rule, Scene, Settings, Timeline, World,
};
use show::{Frame, Scene as _};
use text::Note;

use self::pen::Pen;
use crate::chart::Chart;
use crate::player::{FRAME_RATE, Player};
use crate::tab::{Fault, Tab};
use crate::{About, Command, Event, FileFormat, MAX_INPUT, Task, save, share};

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
}

/// A timeline that has been left, and where.
struct Take {
    start: Pattern,
    generation: BigUint,
    chart: Chart,
}

impl Lab {
    pub fn new(events: &mut Vec<Event>) -> Self {
        let mut player = Player::new(scene(gallery::opening()).expect("the opening is small"));
        player.playback.set_speed(OPENING_SPEED);
        let (undo, redo) = Default::default();
        let lab = Self { player, undo, redo, pen: Pen::default(), analysis: None };
        events.extend([Event::Gallery { exhibits: gallery::exhibits() }, lab.about()]);
        lab
    }

    /// The pattern as it is shown.
    fn pattern(&self) -> Pattern {
        let scene = self.player.playback.scene();
        let mut pattern = scene.timeline().start().clone();
        (pattern.cells, pattern.generation) = (scene.cells().clone(), scene.step());
        pattern
    }

    fn take(&self) -> Take {
        let scene = self.player.playback.scene();
        let start = scene.timeline().start().clone();
        Take { start, generation: scene.step(), chart: self.player.chart.clone() }
    }

    /// Makes a change that can be undone.
    fn change(&mut self, pattern: Pattern) -> Result<(), life::Error> {
        let scene = scene(pattern)?;
        if self.undo.len() == MAX_UNDO {
            self.undo.pop_front();
        }
        self.undo.push_back(self.take());
        self.redo.clear();
        self.show(scene);
        Ok(())
    }

    /// The same, for a pattern that may lie anywhere, and should be seen before it moves or leaps.
    fn load(&mut self, pattern: Pattern) -> Result<(), life::Error> {
        self.change(pattern)?;
        let playback = &mut self.player.playback;
        playback.pause();
        playback.set_speed(playback.speed().min(FRAME_RATE));
        playback.camera_mut().fit();
        Ok(())
    }

    fn show(&mut self, scene: Scene) {
        self.player.replace(scene);
        self.pen.lift();
        self.analysis = None;
    }

    /// Goes back to a timeline, and returns the one that it leaves.
    fn resume(&mut self, take: Take) -> Result<Take, life::Error> {
        let left = self.take();
        self.show(scene(take.start)?);
        self.player.chart = take.chart;
        self.player_mut().go_to(take.generation);
        Ok(left)
    }

    fn press(&mut self, at: [f64; 2], erase: bool) -> Result<(), Fault> {
        self.pen.lift();
        let mut pattern = self.pattern();
        let stroke = Pen::start(self.player.playback.camera().view(), at, erase, &pattern.cells)?;
        pattern.cells = stroke.apply(&pattern.cells)?;
        self.change(pattern)?;
        self.pen.hold(stroke);
        self.player.playback.pause();
        self.player.playback.camera_mut().hold();
        Ok(())
    }

    fn drag(&mut self, to: [f64; 2]) -> Result<(), life::Error> {
        let mut pattern = self.pattern();
        if let Some(stroke) = self.pen.drag(self.player.playback.camera().view(), to) {
            pattern.cells = stroke.apply(&pattern.cells)?;
            self.player.replace(scene(pattern)?);
        }
        Ok(())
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
                let (rule, world) = Rule::with_world(&rule)?;
                pattern.rule = rule;
                match world {
                    Some(world) => return self.move_to(pattern, world),
                    None => self.change(pattern)?,
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn about(&self) -> Event {
        let Pattern { name, author, mut comments, rule, world, .. } = self.pattern();
        comments.truncate(MAX_COMMENTS_SHOWN);
        let (rule, world) = (rule.to_string(), worlds::describe(&world));
        let (can_undo, can_redo) = (!self.undo.is_empty(), !self.redo.is_empty());
        Event::Pattern { about: About { name, author, comments, rule, world, can_undo, can_redo } }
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
        events.push(self.about());
        Ok(notes)
    }

    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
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
            Command::Drag { to } => self.drag(to)?,
            Command::Analyse => {
                let start = self.player.playback.scene().timeline().start().clone();
                self.analysis = Some(Analysis::new(start, settings(), MAX_ANALYSED_GENERATIONS)?);
            }
            Command::Save { format } => events.push(file(&self.pattern(), format)?),
            Command::Share => events.push(Event::Link { fragment: share::write(&self.pattern())? }),
            edit => {
                let notes = self.edit(edit)?.into_iter().map(|note| note.message).collect();
                events.extend([self.about(), Event::Notes { notes }]);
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

/// A file that the page can open again, named after the pattern.
fn file(pattern: &Pattern, format: FileFormat) -> Result<Event, life::Error> {
    let (format, ending) = match format {
        FileFormat::Rle => (Format::Rle, "rle"),
        FileFormat::Mc => (Format::Macrocell, "mc"),
    };
    let name = pattern.name.as_deref().unwrap_or_default().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    let name = format!("{}.{ending}", if stem.is_empty() { "pattern" } else { &stem });
    Ok(Event::File { name, text: save::write(pattern, format, MAX_INPUT as usize)? })
}
