//! `life sheet`: a haul's objects, or many patterns, in labelled rows.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life::census::Haul;
use life::{Ending, Settings, SheetLayout};
use shell::{Common, Exit, Stopwatch};
use show::{PictureFormat, Theme};

use crate::census::is_haul;
use crate::drive::finish;
use crate::objects::RuleFlags;
use crate::save::Destination;
use crate::source::Source;

#[derive(Debug, clap::Args)]
pub struct SheetFlags {
    /// Pattern files, names, apgcodes or RLE, or else one census saved as .json; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<String>,

    /// Write a picture as FILE.png, .svg or .gif, or a pattern with labels such as FILE.rle; - prints it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The format for standard output: rle (the default), mc, cells, lif, txt, csv or json
    #[arg(long, value_name = "ENDING")]
    format: Option<Ending>,

    /// Replace a file even though it is an input or a saved census
    #[arg(long)]
    force: bool,

    /// A picture's colours [default: dark]
    #[arg(long, value_enum)]
    theme: Option<Theme>,

    #[command(flatten)]
    rule: RuleFlags,
}

pub fn run(args: &SheetFlags, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let (source, path) = (args.rule.source(), &args.output);
    let (settings, picture) = (source.settings(common), PictureFormat::of(path));
    let misfit = match picture {
        Some(_) if args.format.is_some() => {
            Some("--format is for a pattern, and -o names a picture")
        }
        None if args.theme.is_some() => Some("--theme is for a picture, and -o names none"),
        _ if source.rule.as_ref().is_some_and(|rule| rule.contains(':')) => {
            Some("--rule: a sheet lies on the plane, so leave out the grid")
        }
        _ => None,
    };
    misfit.map_or(Ok(()), |cause| Err(Exit::Usage.because(cause)))?;
    let layout = read(&args.inputs, &source, settings, common)?;
    if !args.force {
        shell::check_not_input("-o", path)?;
    }
    stopwatch.lap("read");
    let make = || {
        let sheet = finish(layout)?;
        sheet.notes.iter().for_each(|note| shell::note(&note.message));
        anyhow::Ok(sheet)
    };
    if let Some(format) = picture {
        shell::check_writable(path)?;
        let sheet = make()?;
        let (scale, scene) = (sheet.scale, sheet.into_scene(format.is_film(), settings)?);
        let bytes = show::encode(scene, format, Some(scale), args.theme.unwrap_or_default())?;
        shell::write_file(path, |out| Ok(out.write_all(&bytes)?))?;
    } else {
        let file = Destination::new(path, args.format.as_ref())
            .context("-o takes a .png, an .svg, a .gif or a pattern file")?;
        let pattern = make()?.pattern;
        if !args.force {
            file.check_no_loss(&pattern, &source.open_options(common), settings.max_memory)?;
        }
        file.save(&pattern)?;
    }
    stopwatch.lap("sheet");
    Ok(())
}

fn read(
    names: &[String],
    source: &Source,
    settings: Settings,
    common: &Common,
) -> Result<SheetLayout> {
    let mut patterns = Vec::new();
    for name in names {
        let (mut input, path) = Source::open_named("sheet", name, common)?;
        if is_haul(&mut input)? {
            if names.len() > 1 {
                let advice = "life census --merge adds hauls up";
                return Err(Exit::Usage.because(format!("a haul must be the only input; {advice}")));
            }
            if source.rule.is_some() {
                return Err(Exit::Usage.because("a haul has its own rule"));
            }
            return input.parse(|text| SheetLayout::of_haul(&Haul::read(text)?, settings));
        }
        let mut all = source.read_each(input, path, &settings, common)?;
        if let ([only], Some(stem)) = (&mut all[..], path.and_then(Path::file_stem)) {
            only.name = only.name.take().or((stem != "-").then(|| stem.to_string_lossy().into()));
        }
        patterns.extend(all);
    }
    SheetLayout::new(patterns, settings)
        .map_err(|error| Exit::Usage.because(format!("{error}; --rule puts all in one")))
}
