//! `life plot`: the population against the generation.

use std::path::PathBuf;

use anyhow::Result;
use life::{BigUint, Pattern, Populations, Sample, Settings};
use shell::{Common, Exit, Stopwatch};
use show::{Chart, PictureFormat, Theme, approximate, brief};

use crate::drive::finish;
use crate::source::Source;

/// The built-in pattern that is plotted when none is named.
const EXAMPLE: &str = "r-pentomino";
/// The most generations are 10 to this power, so that a population of their square is still a float.
const MAX_EXPONENT: u32 = 150;

#[derive(Debug, clap::Args)]
pub struct Plot {
    /// Plot N generations, such as 1000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", value_parser = text::count, default_value = "2000")]
    generations: BigUint,

    /// Write FILE.svg or FILE.png [default: draw it in text]
    #[arg(short, long, value_name = "FILE", value_parser = output)]
    output: Option<(PathBuf, PictureFormat)>,

    /// Make both axes logarithmic; --log=x or --log=y does so for one
    #[arg(long, value_name = "AXES", value_parser = ["xy", "x", "y"], num_args = 0..=1, require_equals = true, default_missing_value = "xy", hide_possible_values = true)]
    log: Option<String>,

    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "800x480", requires = "output")]
    size: [u64; 2],

    /// The picture's colours
    #[arg(long, value_enum, default_value_t, requires = "output")]
    theme: Theme,

    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Plot, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let settings = args.source.settings(common);
    let pattern = args.source.load_or(EXAMPLE, &settings, common)?;
    if let Some((path, _)) = &args.output {
        shell::check_not_input("-o", path)?;
        shell::check_writable(path)?;
    }
    stopwatch.lap("read");
    let is_logarithmic =
        ['x', 'y'].map(|axis| args.log.as_ref().is_some_and(|it| it.contains(axis)));
    let chart = chart(pattern, &args.generations, is_logarithmic, settings)?;
    stopwatch.lap("run");
    match &args.output {
        Some((path, format)) => {
            shell::write_file(path, |out| chart.write(*format, args.size, args.theme, out))
        }
        None => shell::print(|out, _| Ok(chart.write_text(out)?)),
    }
}

/// Runs so many generations, and leaps between samples if there are many.
pub fn chart(
    pattern: Pattern,
    generations: &BigUint,
    is_logarithmic: [bool; 2],
    settings: Settings,
) -> Result<Chart> {
    if *generations > BigUint::from(10u8).pow(MAX_EXPONENT) {
        return Err(
            Exit::Limit.because(format!("a plot takes at most 1e{MAX_EXPONENT} generations"))
        );
    }
    let (start, title) = (pattern.generation.clone(), pattern.name.clone());
    let samples = finish(Populations::curve(pattern, generations, is_logarithmic[0], settings)?)?;
    let point =
        |it: &Sample| [approximate(&(&it.generation - &start)), approximate(&it.population)];
    let points = samples.iter().map(point).collect();
    let across = match start.bits() {
        0 => "generation".into(),
        _ => format!("generations after {}", brief(start)),
    };
    Ok(Chart {
        title: title.unwrap_or_default(),
        names: [across, "population".into()],
        is_logarithmic,
        points,
    })
}

fn output(text: &str) -> Result<(PathBuf, PictureFormat), &'static str> {
    let format = PictureFormat::of(text.as_ref()).filter(|&format| format != PictureFormat::Gif);
    Ok((text.into(), format.ok_or("the name must end in .svg or .png")?))
}

fn size(text: &str) -> Result<[u64; 2], String> {
    match shell::size(text)? {
        (width @ 240.., height @ 160..) => Ok([width, height]),
        _ => Err("the axes need at least 240x160".into()),
    }
}
