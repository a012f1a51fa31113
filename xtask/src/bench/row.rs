//! One line of the table.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::race::Race;

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub baseline: &'static str,
    /// The least that the baseline's time divided by ours may be.
    pub target: f64,
    /// Sets the race up and runs it. It is given a scratch folder.
    race: Rc<Racer>,
    result: Rc<OnceCell<Race>>,
}

type Racer = dyn Fn(&Path) -> Result<Race>;

impl Row {
    pub fn new(
        name: impl Into<String>,
        baseline: &'static str,
        target: f64,
        race: impl Fn(&Path) -> Result<Race> + 'static,
    ) -> Self {
        Self { name: name.into(), baseline, target, race: Rc::new(race), result: Rc::default() }
    }

    /// The rows, and then one for their geometric mean, which `finish` may give a limit on memory.
    pub fn with_mean(
        mut rows: Vec<Self>,
        name: &str,
        target: f64,
        finish: fn(Race) -> Race,
    ) -> Vec<Self> {
        let parts = rows.clone();
        rows.push(Self::new(name, parts[0].baseline, target, move |scratch| {
            let races = parts.iter().map(|row| row.run(scratch)).collect::<Result<Vec<_>>>()?;
            Ok(finish(Race::mean(&races)))
        }));
        rows
    }

    /// Runs the race, unless it has been run for another row.
    pub fn run(&self, scratch: &Path) -> Result<Race> {
        let race = self.result.get().copied().map_or_else(|| (self.race)(scratch), Ok)?;
        Ok(*self.result.get_or_init(|| race))
    }
}
