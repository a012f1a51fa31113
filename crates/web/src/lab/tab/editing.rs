//! The commands that change the pattern: in its cells, its rule or its world, or for another.

use life::{Classic, Pattern, Point, Rule, World};
use text::Note;

use crate::fault::Fault;
use crate::lab::selector::Selector;
use crate::lab::{credit, gallery, haul, labelling, rules, soup, worlds};
use crate::overlay::cell_at;
use crate::protocol::{Command, Event, WorldKind, WorldPlan};

use super::{Lab, no_census};

impl Lab {
    /// Carries out a command that may change cells where they lie, or else passes it on.
    pub(super) fn edit(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Fault> {
        let Self { document, pen, selector, unknown, .. } = self;
        let view = document.player.playback.camera().view().clone();
        if matches!(command, Command::Grab { .. } | Command::Shift { .. } | Command::Edit { .. }) {
            pen.lift();
            pen.hold_still(document);
        }
        match command {
            Command::Press { at, .. } if unknown.is_painting => {
                unknown.press(pen.aim(document, at)?, document)?;
            }
            Command::Drag { to } if unknown.is_painting => {
                unknown.drag(cell_at(&view, to), document)?;
            }
            Command::CancelStroke if unknown.is_painting => unknown.cancel(),
            Command::Undo if unknown.can_undo() => unknown.undo(),
            Command::Press { at, state } => {
                *selector = Selector::default();
                pen.press(document, at, state)?;
            }
            Command::Grab { at } => selector.grab(cell_at(&view, at)),
            Command::Drag { to } => {
                pen.drag(document, to)?;
                selector.drag(document, cell_at(&view, to));
            }
            Command::CancelStroke => {
                pen.cancel(document).and_then(|()| selector.cancel(document))?;
            }
            Command::Shift { by: [x, y], extend } => {
                if extend || !selector.shift(document, Point::new(x.into(), y.into()))? {
                    let from = pen.cell(&view);
                    pen.nudge(&view, [x.into(), y.into()]);
                    if extend {
                        selector.extend(from, &pen.cell(&view));
                    }
                }
            }
            Command::Edit { edit } => selector.edit(document, edit, events)?,
            Command::Undo if selector.has_stamp() => *selector = Selector::default(),
            Command::Classic { name } => {
                let note = self.load(name.parse::<Classic>()?.pattern(), true)?;
                events.extend(note.map(|note| Event::note(note.message)));
            }
            Command::Label { text } => labelling::add(&text, selector.frame(), document)?,
            Command::RemoveLabel => events.push(labelling::remove(document)?),
            Command::KeepWorld { keep } => self.keeps_world = keep,
            other => self.replace(other, events)?,
        }
        Ok(())
    }

    /// Carries out a command that replaces the timeline.
    fn replace(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Fault> {
        self.let_go();
        let document = &mut self.document;
        let Pattern { rule, world, .. } = document.start();
        let (rule, world) = (*rule, world.clone());
        match command {
            Command::Undo => document.undo()?,
            Command::Redo => document.redo()?,
            Command::Clear => {
                let mut empty = Pattern::default();
                (empty.rule, empty.world) = (rule, world);
                document.open(empty, true)?;
            }
            Command::Heart => document.open(gallery::heart()?, true)?,
            Command::OpenSoup { seed, .. } => {
                let haul = self.haul.as_ref().ok_or_else(no_census)?;
                document.open(haul::soup(haul, &seed), true)?;
            }
            Command::Soup { soup, world: None } => {
                document.open(soup::make(&soup, rule, soup::world(&soup, &world)?)?, false)?;
            }
            Command::Soup { soup, world: Some(plan) } => {
                document.open(soup::make(&soup, rule, worlds::build(&plan, &world)?)?, false)?;
                self.keep_world(plan);
            }
            Command::World { world: plan } => {
                document.load(moved(document.pattern(), worlds::build(&plan, &world)?)?)?;
                self.keep_world(plan);
            }
            Command::Rule { rule } => {
                let (rule, world) = World::parse_with_rule(&rule, &self.rules.files())?;
                events.extend(self.set_rule(rule, world)?);
            }
            Command::Toggle { survival, count, letter } => {
                events.extend(self.set_rule(rules::toggle(rule, survival, count, letter)?, None)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes note of the world that a form has just made. Patterns that are loaded now go into it.
    fn keep_world(&mut self, plan: WorldPlan) {
        let world = self.document.start().world.clone();
        let is_drawn = plan.kind == WorldKind::Drawn && !plan.keeps_shape;
        self.made = is_drawn.then_some((world, WorldPlan { keeps_shape: true, ..plan }));
        self.keeps_world = true;
    }

    pub(super) fn let_go(&mut self) {
        self.pen.lift();
        self.selector = Selector::default();
    }

    /// Loads a pattern from the gallery or a file, or takes it up as a stamp.
    pub(super) fn load(
        &mut self,
        mut pattern: Pattern,
        is_built_in: bool,
    ) -> Result<Option<Note>, text::Error> {
        let Pattern { rule, world, .. } = self.document.start();
        let is_foreign = pattern.rule.to_string() != rule.to_string();
        // An empty board has no use for its rule, so it takes the pattern's.
        if self.is_stamping && !(is_foreign && self.document.cells().is_empty()) {
            let theirs = pattern.rule;
            if pattern.set_rule(*rule)?.is_some() {
                return Err(text::Error::new(format!(
                    "that pattern is of the rule {theirs}, whose states {rule} lacks: \
                     pick Hand, and it opens in place of this one"
                )));
            }
            let remark = || format!("the stamp is of the rule {theirs}, and will follow {rule}");
            let note = is_foreign.then(|| Note::new(remark()));
            self.pen.hold_still(&mut self.document);
            let view = self.document.player.playback.camera().view();
            self.selector.stamp(pattern.cells, &cell_at(view, view.size().map(|side| side / 2.0)));
            return Ok(note);
        }
        let mut note = None;
        if self.keeps_world && pattern.world == World::PLANE && *world != World::PLANE {
            let advice = "turn off \"Keep this world\" in Patterns to load it on the plane";
            pattern = worlds::move_whole(pattern, world.clone(), advice)?;
            let name = worlds::name(world);
            note =
                Some(Note::new(format!("it may behave differently in the world {name}; {advice}")));
        }
        self.let_go();
        self.document.open(pattern, is_built_in)?;
        Ok(note)
    }

    /// Changes the rule, and remarks on any cells that have no state in it.
    fn set_rule(&mut self, rule: Rule, world: Option<World>) -> Result<Option<Event>, Fault> {
        let mut pattern = self.document.pattern();
        let is_new = pattern.rule != rule;
        let dropped = pattern.set_rule(rule)?;
        if is_new {
            credit::mark_edited(&mut pattern);
        }
        // A Wolfram rule opens a world of one row downwards.
        let opened = Some(pattern.world.clone()).filter(|it| *it != self.document.start().world);
        match world.or(opened) {
            Some(world) => self.document.load(moved(pattern, world)?)?,
            None => self.document.edit(pattern)?,
        }
        Ok(dropped.map(|note| Event::note(note.message + "; Undo brings them back")))
    }
}

fn moved(pattern: Pattern, world: World) -> Result<Pattern, text::Error> {
    worlds::move_whole(pattern, world, "make the world larger, or clear the pattern first")
}
