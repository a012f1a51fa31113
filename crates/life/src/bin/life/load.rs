//! From the arguments to a pattern in its world.

use std::path::Path;

use anyhow::{Context, Result};
use life::{
    Format, InputError, Pattern, ReadOptions, Rule, RuleFiles, Settings, Shape, World, WorldChoice,
};
use life_rule::GridSuffix;
use life_study::census::Symmetry;
use shell::{Common, Exit, Input};

use crate::archive::Archive;
use crate::args::Source;
use crate::typed::Typed;
use crate::{add, rule_files};

/// The built-in pattern that runs when none is named.
const EXAMPLE: &str = "gosper-gun";

impl Source {
    /// Whether the user named no pattern.
    pub fn is_example(&self) -> bool {
        !self.has_main_pattern() && self.add.is_empty()
    }

    fn has_main_pattern(&self) -> bool {
        self.input.is_some() || self.pattern.is_some() || self.soup.is_some()
    }

    pub fn load(&self, settings: &Settings, common: &Common) -> Result<Pattern> {
        self.load_or(EXAMPLE, settings, common)
    }

    /// Loads the pattern that was named, or else this built-in one.
    pub fn load_or(&self, example: &str, settings: &Settings, common: &Common) -> Result<Pattern> {
        let (input, options) = self.open_or(example, settings, common)?;
        self.read(input, &options, settings, common)
    }

    /// The main input, and how to read it.
    pub fn open(&self, settings: &Settings, common: &Common) -> Result<(Input, ReadOptions)> {
        self.open_or(EXAMPLE, settings, common)
    }

    /// Reads the main input, and puts the additions into it.
    pub fn read(
        &self,
        mut input: Input,
        options: &ReadOptions,
        settings: &Settings,
        common: &Common,
    ) -> Result<Pattern> {
        let main = read(&mut input, options)?;
        if self.add.is_empty() {
            return Ok(main);
        }
        let is_rule_chosen = self.has_main_pattern() || self.rule.is_some();
        add::all(self, main, is_rule_chosen, *settings, common)
    }

    fn open_or(
        &self,
        example: &str,
        settings: &Settings,
        common: &Common,
    ) -> Result<(Input, ReadOptions)> {
        let path = self.input.as_deref();
        let input = match (&self.pattern, &self.soup, path) {
            (Some(typed), ..) => typed.open("--pattern"),
            (_, Some(seed), _) => Input::built_in("soup", soup(seed, self.symmetry)?),
            (.., Some(path)) => open_file(path, common)?,
            _ if !self.add.is_empty() => Input::built_in("--add", "x = 0, y = 0\n!".into()),
            _ => Input::open_or(None, &example.parse::<life::Classic>()?.rle(), common)?,
        };
        let (input, mut options) =
            self.prepare(input, path, self.member.as_deref(), settings, common)?;
        if let Some(choice) = self.chosen_world(&options, common)? {
            match &options.world {
                Some(WorldChoice::Given(grid)) if !allows(&choice, grid) => {
                    let cause = "the grid in --rule contradicts --world or --shape";
                    return Err(Exit::Usage.because(cause));
                }
                Some(_) => {}
                None => options.world = Some(choice),
            }
        }
        Ok((input, options))
    }

    /// The pattern of an input that may be an archive, and how to read it in the rule that was chosen.
    pub fn prepare(
        &self,
        mut input: Input,
        path: Option<&Path>,
        member: Option<&str>,
        settings: &Settings,
        common: &Common,
    ) -> Result<(Input, ReadOptions)> {
        let archive = enter_archive(&mut input, member, common)?;
        let mut options = ReadOptions::default();
        options.rule_files = rule_files::search(archive, path, &self.rules);
        options.max_memory = settings.max_memory;
        if let Some(rule) = &self.rule {
            let (rule, grid) = read_rule(rule, &mut input, &options.rule_files)?;
            (options.rule, options.world) = (Some(rule), grid.map(WorldChoice::Given));
        }
        Ok((input, options))
    }

    fn chosen_world(&self, options: &ReadOptions, common: &Common) -> Result<Option<WorldChoice>> {
        Ok(match (&self.world, &self.shape) {
            (Some(world), _) => Some(world.parse().map_err(|error| bad_flag("--world", &error))?),
            (_, Some(shape)) => {
                Some(WorldChoice::Given(self.shaped_world(shape, options, common)?))
            }
            _ => None,
        })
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
            (options.rule, options.world) = (Some(Rule::LIFE), None);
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

fn open_file(path: &Path, common: &Common) -> Result<Input> {
    let typed = path.to_str().filter(|name| !path.exists() && name.parse::<Typed>().is_ok());
    Input::open(path, common).map_err(|error| match typed.filter(|name| !name.contains('\'')) {
        Some(name) => {
            anyhow::anyhow!("{error:#}; if that is a pattern, and no file, use --pattern '{name}'")
        }
        None => error,
    })
}

/// If the input is an archive, puts its pattern in its place.
fn enter_archive(
    input: &mut Input,
    member: Option<&str>,
    common: &Common,
) -> Result<Option<Archive>> {
    if !input.starts_with(Archive::SIGNATURE)? {
        let misuse = || Exit::Usage.because("--member needs a zip archive as the input");
        return if member.is_some() { Err(misuse()) } else { Ok(None) };
    }
    let bytes = input.bytes()?;
    let open = || {
        let archive = Archive::new(bytes, member)?;
        let name = archive.pattern();
        Ok((input.inner(name, archive.read(name, common.max_input)?), archive))
    };
    let (member, archive) = open().map_err(|error| input.locate(&error))?;
    *input = member;
    Ok(Some(archive))
}

/// A census's soup, as a file.
fn soup(seed: &str, symmetry: Symmetry) -> Result<String> {
    let mut file = Vec::new();
    Format::Rle.write(&symmetry.pattern(seed), &mut file)?;
    Ok(String::from_utf8(file)?)
}

/// Reads `--rule`, which may name a rule that the input carries.
fn read_rule(text: &str, input: &mut Input, files: &RuleFiles) -> Result<(Rule, Option<World>)> {
    let (name, grid) = text.split_once(':').map_or((text, None), |(name, grid)| (name, Some(grid)));
    let rule = input.preview(|pattern| {
        let source = pattern.contains("@RULE").then(|| text::Source::new(pattern).ok()).flatten();
        source.map_or_else(
            || files.read(name, None),
            |source| life_pattern::read_rule(name, &source, files),
        )
    })?;
    let rule = rule.map_err(|(_, error)| {
        let is_in_a_file = error.line().is_some() || error.other_file().is_some();
        if is_in_a_file { input.locate(&error) } else { bad_flag("--rule", &error) }
    })?;
    Ok((rule, grid.map(Rule::world).transpose().map_err(|error| bad_flag("--rule", &error))?))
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
