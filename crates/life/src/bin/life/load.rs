//! From the arguments to a pattern in its world.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use life::{
    Format, InputError, OpenOptions, Pattern, PatternFile, ReadOptions, Rule, Settings, Shape,
    World, WorldChoice,
};
use shell::{Common, Exit, Input, Progress};

use crate::add;
use crate::exit::bad_flag;
use crate::source::Source;

/// The built-in pattern that runs when none is named.
const EXAMPLE: &str = "gosper-gun";

impl Source {
    /// Whether the user named no pattern.
    pub fn is_example(&self) -> bool {
        !self.has_main_pattern() && self.add.is_empty()
    }

    fn has_main_pattern(&self) -> bool {
        self.input.is_some() || self.pattern.is_some() || self.soup.is_some() || self.text.is_some()
    }

    pub fn load(&self, settings: &Settings, common: &Common) -> Result<Pattern> {
        self.load_or(EXAMPLE, settings, common)
    }

    /// Loads the pattern that was named, or else this built-in one.
    pub fn load_or(&self, example: &str, settings: &Settings, common: &Common) -> Result<Pattern> {
        match &self.piped {
            Some(piped) => self.read_file(&piped.file(), settings, common),
            None => self.read(self.open_or(example, common)?, settings, common),
        }
    }

    /// Reads standard input, which may hold many patterns. If it does, they are numbered from 1.
    pub fn read_piped(&self, common: &Common) -> Result<Vec<Piped>> {
        let path = Path::new("-");
        let File { input, contents } =
            self.unpack(Input::open(path, common)?, Some(path), self.member.clone(), common)?;
        Ok(numbered(input.name(), contents))
    }

    /// The main input.
    pub fn open(&self, common: &Common) -> Result<Input> {
        self.open_or(EXAMPLE, common)
    }

    /// Reads the main input into the world that was chosen, and puts the additions into it.
    pub fn read(&self, input: Input, settings: &Settings, common: &Common) -> Result<Pattern> {
        let file = self.unpack(input, self.input.as_deref(), self.member.clone(), common)?;
        self.read_file(&file, settings, common)
    }

    fn read_file(&self, file: &File, settings: &Settings, common: &Common) -> Result<Pattern> {
        if self.member.is_some() && file.contents.member().is_none() {
            return Err(Exit::Usage.because("--member needs a zip archive as the input"));
        }
        if (self.fit.is_some() || self.invert) && !file.contents.is_image() && self.add.is_empty() {
            return Err(Exit::Usage.because("--fit and --invert need an image as the input"));
        }
        let mut options = self.options(file, settings)?;
        match (self.chosen_world(settings, common)?, &options.world) {
            (Some(choice), Some(WorldChoice::Given(grid))) if !allows(&choice, grid) => {
                return Err(
                    Exit::Usage.because("the grid in --rule contradicts --world or --shape")
                );
            }
            (choice, None) => options.world = choice,
            _ => {}
        }
        let main = file.read(&options)?;
        if self.add.is_empty() {
            return Ok(main);
        }
        let parts = self
            .add
            .iter()
            .map(|it| Ok((it, self.read_part("--add", &it.pattern, settings, common)?)));
        let is_rule_chosen = self.has_main_pattern() || self.rule.is_some();
        add::all(parts.collect::<Result<_>>()?, main, is_rule_chosen, *settings)
    }

    /// How files are opened.
    pub fn open_options(&self, common: &Common) -> OpenOptions {
        let mut options = OpenOptions::default();
        (options.rule_folders, options.max_input) = (self.rules.clone(), common.max_input);
        (options.fit, options.inverts) = (self.fit, self.invert);
        options
    }

    fn open_or(&self, example: &str, common: &Common) -> Result<Input> {
        if let Some(words) = &self.text {
            return built_in(
                "--text",
                &life::lettering(words).map_err(|it| bad_flag("--text", &it))?,
            );
        }
        Ok(match (&self.pattern, &self.soup, &self.input) {
            (Some(text), ..) => Input::built_in("--pattern", text.clone()),
            (_, Some(seed), _) => built_in("soup", &self.symmetry.pattern(seed))?,
            (.., Some(path)) => open_file(path, common)?,
            _ if !self.add.is_empty() => Input::built_in("--add", "x = 0, y = 0\n!"),
            _ => Input::open_or(None, &life::pattern_text(example)?, common)?,
        })
    }

    fn unpack(
        &self,
        mut input: Input,
        path: Option<&Path>,
        member: Option<String>,
        common: &Common,
    ) -> Result<File> {
        let mut options = self.open_options(common);
        options.member = member;
        let contents = PatternFile::new(input.bytes()?, path, &options)
            .map_err(|error| input.locate(&error))?;
        if let Some(member) = contents.member() {
            input = Input::built_in(&format!("{}/{}", input.name(), text::printable(member)), "");
        }
        Ok(File { input, contents: contents.into() })
    }

    /// How to read a file in the rule that was chosen.
    fn options(&self, file: &File, settings: &Settings) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.max_memory = settings.max_memory;
        if let Some(rule) = &self.rule {
            let blame = |error: InputError| {
                let is_in_a_file = error.line().is_some() || error.other_file().is_some();
                if is_in_a_file { file.input.locate(&error) } else { bad_flag("--rule", &error) }
            };
            let (rule, grid) = file.contents.rule(rule).map_err(blame)?;
            (options.rule, options.world) = (Some(rule), grid.map(WorldChoice::Given));
        }
        Ok(options)
    }

    /// Reads onto the plane a pattern that a flag names: a file, a name, an apgcode or RLE.
    pub fn read_part(
        &self,
        flag: &str,
        name: &str,
        settings: &Settings,
        common: &Common,
    ) -> Result<Pattern> {
        self.read_named(flag, name, Some(World::PLANE), settings, common)
    }

    /// Reads a file, a name, an apgcode or RLE into a world, or else into its own.
    pub fn read_named(
        &self,
        flag: &str,
        name: &str,
        world: Option<World>,
        settings: &Settings,
        common: &Common,
    ) -> Result<Pattern> {
        let (input, path) = Self::open_named(flag, name, common)?;
        self.read_into(world, &self.unpack(input, path, None, common)?, settings)
    }

    /// Reads onto the plane each of the patterns in an input, which may hold many.
    pub fn read_each(
        &self,
        input: Input,
        path: Option<&Path>,
        settings: &Settings,
        common: &Common,
    ) -> Result<Vec<Pattern>> {
        let File { input, contents } = self.unpack(input, path, None, common)?;
        let read = |piped: Piped| self.read_into(Some(World::PLANE), &piped.file(), settings);
        numbered(input.name(), contents).into_iter().map(read).collect()
    }

    fn read_into(&self, world: Option<World>, file: &File, settings: &Settings) -> Result<Pattern> {
        let mut options = self.options(file, settings)?;
        options.world = world.map(WorldChoice::Given).or(options.world);
        file.read(&options)
    }

    /// Opens a file, a name, an apgcode or RLE. Only a file has a path.
    pub fn open_named<'a>(
        flag: &str,
        name: &'a str,
        common: &Common,
    ) -> Result<(Input, Option<&'a Path>)> {
        let path = Path::new(name);
        Ok(match life::pattern_text(name) {
            Ok(text) if !path.is_file() => (Input::built_in(flag, text), None),
            Err(unknown) if !path.exists() && !name.contains(['.', '/']) && name != "-" => {
                let (name, advice) = (text::quoted(name), crate::patterns::advice(&unknown));
                return Err(Exit::Usage.because(format!("{flag}: {name} is no file, and {advice}")));
            }
            _ => (Input::open(path, common).context(flag.to_owned())?, Some(path)),
        })
    }

    fn chosen_world(&self, settings: &Settings, common: &Common) -> Result<Option<WorldChoice>> {
        Ok(match (&self.world, &self.shape) {
            (Some(world), _) => Some(world.parse().map_err(|error| bad_flag("--world", &error))?),
            (_, Some(shape)) => {
                Some(WorldChoice::Given(self.shaped_world(shape, settings, common)?))
            }
            _ => None,
        })
    }

    fn shaped_world(&self, shape: &Path, settings: &Settings, common: &Common) -> Result<World> {
        // One letter before the colon is a drive.
        let is_named = |text: &&str| text.split_once(':').is_some_and(|(kind, _)| kind.len() > 1);
        let shape = if let Some(name) = shape.to_str().filter(is_named).filter(|_| !shape.exists())
        {
            name.parse().map_err(|error| bad_flag("--shape", &error))?
        } else {
            let input = Input::open(shape, common)
                .context("--shape takes a file, or a name and a size such as hexagon:20")?;
            let (file, mut options) =
                (self.unpack(input, Some(shape), None, common)?, ReadOptions::default());
            // Only the cells matter, so any rule will do.
            (options.rule, options.max_memory) = (Some(Rule::LIFE), settings.max_memory);
            Shape::of(&file.read(&options)?.cells).map_err(|error| file.input.locate(&error))?
        };
        if self.wrap {
            World::wrapped(shape).map_err(|error| bad_flag("--wrap", &error))
        } else {
            Ok(World::shaped(shape))
        }
    }
}

/// A pattern file, and the input that names it in messages.
struct File {
    input: Input,
    contents: Arc<PatternFile>,
}

/// A pattern from standard input, and what messages call it.
#[derive(Clone, Debug)]
pub struct Piped {
    pub name: String,
    contents: Arc<PatternFile>,
}

impl Piped {
    fn file(&self) -> File {
        File { input: Input::built_in(&self.name, ""), contents: Arc::clone(&self.contents) }
    }
}

/// Each pattern in a file of this name. If there are many, they are numbered from 1.
fn numbered(name: &str, contents: Arc<PatternFile>) -> Vec<Piped> {
    let all = Arc::unwrap_or_clone(contents).split();
    let count = all.len();
    let piped = |(number, contents): (usize, PatternFile)| Piped {
        name: if count == 1 { name.into() } else { format!("{name}#{number}") },
        contents: contents.into(),
    };
    (1..).zip(all).map(piped).collect()
}

impl File {
    fn read(&self, options: &ReadOptions) -> Result<Pattern> {
        let read = Progress::during("reading", || self.contents.read(options));
        let (pattern, notes) = read.map_err(|error| self.input.locate(&error))?;
        self.input.tell(&notes);
        Ok(pattern)
    }
}

fn built_in(name: &str, pattern: &Pattern) -> Result<Input> {
    let mut rle = Vec::new();
    Format::Rle.write(pattern, &mut rle)?;
    Ok(Input::built_in(name, rle))
}

fn open_file(path: &Path, common: &Common) -> Result<Input> {
    let typed = path.to_str().filter(|name| !path.exists() && life::pattern_text(name).is_ok());
    Input::open(path, common).map_err(|error| match typed.filter(|name| !name.contains('\'')) {
        Some(name) => {
            anyhow::anyhow!("{error:#}; if that is a pattern, and no file, use --pattern '{name}'")
        }
        None => error,
    })
}

/// Whether the choice is this world, or would be at its size.
fn allows(choice: &WorldChoice, world: &World) -> bool {
    let (width, height) = (world.width().unwrap_or(0), world.height().unwrap_or(0));
    choice.sized(width, height).is_ok_and(|chosen| chosen == *world)
}
