//! Life's tab: what it holds, what it tells the page, and what it stores. `editing` has the commands that
//! change the pattern, and `asking` those that search it.

mod asking;
mod editing;

use life::census::{Haul, Symmetry};
use life::{BigUint, Filming, Format, Job, Pattern, ReadOptions, World, link};
use show::{Frame, Scene, Theme, brief};
use text::Note;

use crate::fault::Fault;
use crate::lab::checking::Checking;
use crate::lab::document::Document;
use crate::lab::identify::Identity;
use crate::lab::matching::Matching;
use crate::lab::outlines::Outlines;
use crate::lab::pen::Pen;
use crate::lab::pictures::{Making, ShownMap};
use crate::lab::rule_files::{OpenedRules, rule_name};
use crate::lab::searching::Searching;
use crate::lab::selector::Selector;
use crate::lab::undo::Origin;
use crate::lab::unknown::Unknown;
use crate::lab::{gallery, haul, rules, sampling, worlds};
use crate::limits::{MAX_MEMORY, SLICE, settings};
use crate::player::Player;
use crate::protocol::{
    About, Command, Event, FileFormat, LifeSnapshot, SavedState, Snapshot, Status, Task, WorldPlan,
};
use crate::tab::Tab;
use crate::{preview, save};

const MAX_COMMENTS_SHOWN: usize = 1000;

pub struct Lab {
    document: Document,
    pen: Pen,
    selector: Selector,
    /// Whether a pattern that is picked or opened becomes a stamp.
    is_stamping: bool,
    unknown: Unknown,
    searching: Option<Searching>,
    matching: Option<Matching>,
    checking: Option<Checking>,
    making: Option<Making>,
    /// It takes the document's place, until a command is about anything but the view.
    map: Option<Box<ShownMap>>,
    identity: Identity,
    outlines: Outlines,
    /// The code of an object to go to, once the analysis has ended.
    sought: Option<String>,
    /// A GIF that is being made, and the name of its file.
    gif: Option<(Filming, String)>,
    haul: Option<Haul>,
    /// Whether a pattern that is loaded goes into the present world, unless it has its own.
    keeps_world: bool,
    /// The share link that the timeline came from.
    link: Option<String>,
    /// The last world that was made, and its form, which may have drawn it in smaller tiles than it needs.
    made: Option<(World, WorldPlan)>,
    stored: Stored,
    /// How often the pattern, the unknown cells, the census or the rule files have changed.
    edits: u32,
    rules: OpenedRules,
}

/// How the last snapshot compares with the present.
enum Stored {
    /// There is none, and no need for one: this is the opening pattern.
    Nothing,
    /// It is of this timeline, at this generation.
    At(BigUint),
    Outdated,
}

impl Lab {
    /// A tab that shows the snapshot, or else plays the opening pattern.
    pub fn new(snapshot: Option<LifeSnapshot>, events: &mut Vec<Event>) -> Result<Self, Fault> {
        let mut lab = match snapshot {
            None => Self::showing(Document::new(gallery::opening())?),
            Some(snapshot) => Self::restore(snapshot)?,
        };
        lab.rules.learn(lab.document.start().rule);
        let (patterns, symmetries) = (gallery::patterns(), Symmetry::names().into());
        let gallery = Event::Gallery { patterns, rules: rules::named(), symmetries };
        events.extend([gallery, lab.about()]);
        events.extend(lab.haul.as_ref().map(|haul| Event::Census { table: haul::table(haul) }));
        Ok(lab)
    }

    fn showing(document: Document) -> Self {
        Self {
            document,
            pen: Pen::default(),
            selector: Selector::default(),
            is_stamping: false,
            unknown: Unknown::default(),
            searching: None,
            matching: None,
            checking: None,
            making: None,
            map: None,
            identity: Identity::Due,
            outlines: Outlines::default(),
            sought: None,
            gif: None,
            haul: None,
            keeps_world: false,
            link: None,
            made: None,
            stored: Stored::Nothing,
            edits: 0,
            rules: OpenedRules::default(),
        }
    }

    fn restore(snapshot: LifeSnapshot) -> Result<Self, Fault> {
        let LifeSnapshot { present, earlier, is_untouched, keeps_world, link, .. } = snapshot;
        let document = Document::restore(present, earlier, is_untouched)?;
        let stored = Stored::At(document.player.position());
        let haul = snapshot.census.as_deref().map(Haul::read).transpose()?;
        let unknown = Unknown::restore(snapshot.unknown.as_deref())?;
        let mut lab = Self { unknown, haul, keeps_world, link, stored, ..Self::showing(document) };
        for [path, text] in &snapshot.rule_files {
            lab.rules.add(path, text)?;
        }
        Ok(lab)
    }

    fn export(
        &mut self,
        format: FileFormat,
        theme: Theme,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        let pattern = self.document.pattern();
        match format {
            FileFormat::Rle => events.push(save::file(&pattern, Format::Rle, "rle")?),
            FileFormat::Mc => events.push(save::file(&pattern, Format::Macrocell, "mc")?),
            FileFormat::Png => events.push(Event::Screenshot { name: save::name(&pattern, "png") }),
            FileFormat::Gif => {
                let name = save::name(&pattern, "gif");
                self.gif = Some((Filming::new(pattern, theme, settings())?, name));
            }
        }
        Ok(())
    }

    /// Takes note of a change that must be stored.
    fn edited(&mut self) {
        (self.edits, self.stored) = (self.edits + 1, Stored::Outdated);
    }

    /// Tells the page of the census, which has changed.
    fn report_census(&mut self, events: &mut Vec<Event>) {
        events.extend(self.haul.as_ref().map(|haul| Event::Census { table: haul::table(haul) }));
        self.edited();
    }

    /// Goes to the object that is sought, once it is known from which generation on there are objects.
    fn go_to_sought(&mut self) {
        if let Identity::Ended(settled) = &self.identity
            && let Some(apgcode) = self.sought.take()
        {
            let player = &mut self.document.player;
            player.go_to(player.position().max(settled.clone().unwrap_or_default()));
            self.outlines.seek(apgcode);
        }
    }

    /// Runs `change`, and tells the page if it has changed anything but the generation.
    fn reporting<T, E>(
        &mut self,
        link: Option<String>,
        events: &mut Vec<Event>,
        change: impl FnOnce(&mut Self, &mut Vec<Event>) -> Result<T, E>,
    ) -> Result<T, E> {
        let (revision, kept_world) = (self.document.revision(), self.keeps_world);
        let (first, document) = (events.len(), self.document.origin().document);
        let unknown = self.unknown.cells.clone();
        let outcome = change(self, events)?;
        let is_new = self.document.revision() != revision || link.is_some();
        if is_new {
            (self.identity, self.sought, self.link) = (Identity::Due, None, link);
            self.edited();
            self.rules.learn(self.document.start().rule);
            self.unknown.follow_change(document, self.document.origin().document);
        } else if self.unknown.cells != unknown {
            self.edited();
        }
        if is_new || self.keeps_world != kept_world {
            self.stored = Stored::Outdated;
            // A new pattern clears the page's notice, so it comes before any remark on it.
            events.insert(first, self.about());
        }
        Ok(outcome)
    }

    fn about(&self) -> Event {
        let Pattern { name, author, comments, rule, world, .. } = self.document.start();
        let made = self.made.as_ref().filter(|(made, _)| made == world);
        let words =
            comments.iter().filter(|line| !(line.starts_with("[[") && line.ends_with("]]")));
        let about = About {
            name: name.clone(),
            author: author.clone(),
            comments: words.take(MAX_COMMENTS_SHOWN).cloned().collect(),
            rule: rule.to_string(),
            transitions: rules::transitions(*rule),
            states: rules::states(*rule),
            world: worlds::name(world),
            plan: made.map_or_else(|| worlds::plan(world), |(_, plan)| plan.clone()),
            keeps_world: self.keeps_world,
            link: self.link.clone(),
        };
        Event::Pattern { about: about.into() }
    }
}

impl Tab for Lab {
    fn player(&self) -> &Player<dyn Scene> {
        self.map.as_ref().map_or(&self.document.player, |map| &map.player)
    }

    fn player_mut(&mut self) -> &mut Player<dyn Scene> {
        self.map.as_mut().map_or(&mut self.document.player, |map| &mut map.player)
    }

    fn open(
        &mut self,
        name: &str,
        text: &str,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Note>, text::Error> {
        if rule_name(name, text).is_some() {
            let rule = self.rules.add(name, text)?;
            self.edited();
            let note =
                format!("the rule {rule} is ready: load a pattern that has it, or type it in Rule");
            return Ok(vec![Note::new(note)]);
        }
        self.map = None;
        let mut options = ReadOptions::default();
        (options.max_memory, options.rule_files) = (MAX_MEMORY, self.rules.files());
        let (mut pattern, mut notes) = life::read(text, &options)?;
        pattern.name.get_or_insert_with(|| name.into());
        notes.extend(self.reporting(None, events, |lab, _| lab.load(pattern, false))?);
        Ok(notes)
    }

    fn handle(
        &mut self,
        command: Command,
        theme: Theme,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        let Self { document, pen, .. } = self;
        match command {
            Command::TakePen { cell } => pen.take(document, cell)?,
            Command::Point { at } => pen.point(at),
            Command::Nudge { by } => pen.nudge(document.player.playback.camera().view(), by),
            Command::Stamping { on } => {
                self.is_stamping = on;
                self.let_go();
            }
            Command::MarkingUnknown { on } => self.unknown.is_painting = on,
            Command::Earlier if document.can_step_back() => document.player.step_back(),
            Command::Earlier => self.handle(Command::Parent, theme, events)?,
            Command::Analyse => self.identity = Identity::ask(document.start())?,
            Command::Outline { on } => self.outlines.are_shown = on,
            Command::Find { apgcode } => self.sought = Some(apgcode),
            Command::OpenSoup { seed, apgcode: Some(apgcode) } => {
                self.handle(Command::OpenSoup { seed, apgcode: None }, theme, events)?;
                (self.identity, self.sought) =
                    (Identity::ask(self.document.start())?, Some(apgcode));
            }
            Command::Census { form } => {
                let haul = self.haul.insert(haul::start(&form, document.start().rule)?);
                events.push(Event::Search { plan: haul::plan(haul) });
                self.report_census(events);
            }
            Command::ResumeCensus => {
                let plan = haul::plan(self.haul.as_ref().ok_or_else(no_census)?);
                events.push(Event::Search { plan });
            }
            Command::Tally { batch } => {
                self.haul.as_mut().ok_or_else(no_census)?.merge(&Haul::read(&batch.haul)?)?;
                self.report_census(events);
            }
            Command::Save { format } => self.export(format, theme, events)?,
            Command::Share => {
                let pattern = document.pattern();
                let fragment = link::write(&pattern)?;
                events.push(Event::Link { fragment, generation: brief(pattern.generation) });
            }
            Command::Follow { fragment } => {
                let shared =
                    link::read(&fragment).map_err(|error| Fault::in_file("link", &error))?;
                self.let_go();
                self.reporting(Some(fragment), events, |lab, _| lab.document.open(shared, true))?;
            }
            other => self.reporting(None, events, |lab, events| lab.ask(other, events))?,
        }
        Ok(())
    }

    fn before(&mut self, command: &Command) {
        match *command {
            Command::Play | Command::Forward => self.pen.release_camera(&mut self.document),
            Command::Resize { ratio, .. } => self.document.pixel_ratio = ratio,
            Command::Style { calm, .. } => self.document.is_calm = calm,
            Command::Speed { speed } => self.document.speed = speed,
            _ => {}
        }
        self.map.take_if(|_| !keeps_map(command));
    }

    fn work(&mut self, events: &mut Vec<Event>) -> Result<Option<Task>, Fault> {
        self.document.keep_in_view();
        sampling::fill_gaps(&mut self.document.player);
        if let Some(task) = self.answer(events)? {
            return Ok(Some(task));
        }
        let Some((mut filming, name)) = self.gif.take() else {
            let task = self.identity.work(self.document.start(), events)?;
            self.go_to_sought();
            return Ok(task);
        };
        let Some(gif) = filming.resume(SLICE)? else {
            let task = Task::new("Making a GIF", filming.done());
            self.gif = Some((filming, name));
            return Ok(Some(task));
        };
        if !gif.is_loop {
            let note = "no loop was found, so the GIF shows the next generations";
            events.push(Event::note(note));
        }
        events.push(Event::File { name, bytes: gif.bytes });
        Ok(None)
    }

    fn cancel(&mut self, events: &mut Vec<Event>) {
        self.identity.cancel();
        (self.gif, self.sought, self.matching, self.making) = (None, None, None, None);
        self.checking.iter_mut().for_each(Checking::cancel);
        self.drop_outdated(events);
        if let Err(fault) = self.end_search(events) {
            events.push(fault.into());
        }
    }

    fn work_unasked(&mut self, events: &mut Vec<Event>) -> bool {
        self.outlines.work(&mut self.document, events)
            || self.identity.work_unasked(self.document.start(), events)
    }

    fn draw_over(&self, frame: &mut Frame) {
        if self.map.is_some() {
            return;
        }
        let view = self.document.player.playback.camera().view();
        self.outlines.draw(frame, &self.document);
        self.matching.iter().for_each(|it| it.draw(frame, &self.document));
        self.checking.iter().for_each(|it| it.draw(frame, &self.document));
        self.unknown.draw(frame, view);
        self.pen.draw(frame, view);
        self.selector.draw(frame, view);
    }

    fn complete(&self, status: &mut Status) {
        status.can_undo = self.document.can_undo() || self.unknown.can_undo();
        status.can_redo = self.document.can_redo();
        status.matches = self.matching.as_ref().map(Matching::status);
        status.speed = self.document.player.playback.speed();
        status.map = self.map.as_ref().map(|map| map.status.clone());
        status.unknown = brief(self.unknown.cells.population());
        status.selection = self.selector.status();
    }

    fn needs_snapshot(&self) -> bool {
        match &self.stored {
            Stored::Nothing => false,
            Stored::At(generation) => *generation != self.document.player.position(),
            Stored::Outdated => true,
        }
    }

    fn save(&mut self) -> Result<SavedState, Fault> {
        if !matches!(self.stored, Stored::Nothing) {
            self.stored = Stored::At(self.document.player.position());
        }
        let (present, earlier) = self.document.store()?;
        let Origin { document, is_untouched } = self.document.origin();
        let is_untouched = is_untouched && self.unknown.cells.is_empty();
        let census = self.haul.as_ref().map(serde_json::to_string);
        let snapshot = Snapshot::Life(LifeSnapshot {
            present,
            earlier,
            keeps_world: self.keeps_world,
            link: self.link.clone(),
            is_untouched,
            rule_files: self.rules.opened.clone(),
            census: census.transpose()?,
            unknown: self.unknown.store()?,
        });
        let preview = preview::of_pattern(self.document.start());
        Ok(SavedState { snapshot, preview, document, edits: self.edits, is_untouched })
    }
}

/// Whether a command leaves a map on show. Any other is about the pattern, which must then be seen.
fn keeps_map(command: &Command) -> bool {
    matches!(
        command,
        Command::Resize { .. }
            | Command::Style { .. }
            | Command::Pan { .. }
            | Command::Zoom { .. }
            | Command::ZoomToPart { .. }
            | Command::Fit
            | Command::Point { at: None }
            | Command::Stamping { on: false }
            | Command::MarkingUnknown { on: false }
            | Command::Outline { .. }
            | Command::Tally { .. }
            | Command::Save { format: FileFormat::Png }
    )
}

fn no_census() -> Fault {
    Fault::new("there is no census: start one in Soup")
}
