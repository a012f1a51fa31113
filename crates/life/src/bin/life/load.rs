//! From the arguments to a pattern in its world.

use std::path::Path;

use anyhow::{Context, Result};
use life::{Classic, InputError, Pattern, ReadOptions, Rule, Settings, Shape, World, WorldChoice};
use shell::{Common, Exit, Input};

use crate::args::Source;

/// The built-in pattern that runs when none is named.
const EXAMPLE: &str = "gosper-gun";

impl Source {
    /// Whether the user named no pattern.
    pub fn is_example(&self) -> bool {
        self.input.is_none() && self.pattern.is_none()
    }

    pub fn load(&self, settings: &Settings, common: &Common) -> Result<Pattern> {
        self.load_or(EXAMPLE, settings, common)
    }

    /// Loads the pattern that was named, or else this built-in one.
    pub fn load_or(&self, example: &str, settings: &Settings, common: &Common) -> Result<Pattern> {
        let options = self.options(settings, common)?;
        read(&mut self.open_or(example, common)?, &options)
    }

    pub fn open(&self, common: &Common) -> Result<Input> {
        self.open_or(EXAMPLE, common)
    }

    fn open_or(&self, example: &str, common: &Common) -> Result<Input> {
        match self.pattern {
            Some(classic) => Ok(Input::built_in(&classic.to_string(), classic.rle())),
            None => {
                Input::open_or(self.input.as_deref(), &example.parse::<Classic>()?.rle(), common)
            }
        }
    }

    pub fn options(&self, settings: &Settings, common: &Common) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.max_memory = settings.max_memory;
        options.world = match (&self.world, &self.shape) {
            (Some(world), _) => Some(world.parse().map_err(|error| bad_flag("--world", &error))?),
            (_, Some(shape)) => {
                Some(WorldChoice::Given(self.shaped_world(shape, &options, common)?))
            }
            _ => None,
        };
        if let Some(rule) = &self.rule {
            let (rule, world) =
                Rule::parse_with_world(rule).map_err(|error| bad_flag("--rule", &error))?;
            options.rule = Some(rule);
            if let Some(world) = world {
                if options.world.is_some_and(|choice| !allows(&choice, &world)) {
                    let cause = "the grid in --rule contradicts --world or --shape";
                    return Err(Exit::Usage.because(cause));
                }
                options.world = Some(WorldChoice::Given(world));
            }
        }
        Ok(options)
    }

    fn shaped_world(&self, shape: &Path, options: &ReadOptions, common: &Common) -> Result<World> {
        // One letter before the colon is a drive.
        let is_named = |text: &&str| text.split_once(':').is_some_and(|(kind, _)| kind.len() > 1);
        let shape = if let Some(name) = shape.to_str().filter(is_named).filter(|_| !shape.exists())
        {
            name.parse().map_err(|error| bad_flag("--shape", &error))?
        } else {
            let mut input = Input::open(shape, common)
                .context("--shape takes a file, or a name and a size such as hexagon:20")?;
            let mut options = options.clone();
            // Only the cells matter, so any rule will do.
            options.rule = Some(Rule::LIFE);
            let cells = read(&mut input, &options)?.cells;
            Shape::of(&cells).map_err(|error| input.locate(&error))?
        };
        if self.wrap {
            World::wrapped(shape).map_err(|error| bad_flag("--wrap", &error))
        } else {
            Ok(World::shaped(shape))
        }
    }
}

/// Whether the choice is this world, or would be at its size.
fn allows(choice: &WorldChoice, world: &World) -> bool {
    let (width, height) = (world.width().unwrap_or(0), world.height().unwrap_or(0));
    choice.sized(width, height).is_ok_and(|chosen| chosen == *world)
}

pub fn read(input: &mut Input, options: &ReadOptions) -> Result<Pattern> {
    let (pattern, notes) = input.parse(|text| Pattern::read(text, options))?;
    input.tell(&notes);
    Ok(pattern)
}

pub fn bad_flag(flag: &str, error: &InputError) -> anyhow::Error {
    Exit::Usage.for_fault(error.clone(), |error| format!("{flag}: {error}"))
}
