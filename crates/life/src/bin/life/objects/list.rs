//! `life objects`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use life::{BigUint, Bounds, Point, Position, Rule, Sighting, Survey};
use shell::{Common, Exit, Stopwatch};

use super::{ResultFlags, load, load_in};
use crate::drive::finish;
use crate::source::Source;
use crate::{batch, place, report};

#[derive(Debug, clap::Args)]
pub struct ListFlags {
    /// Run N generations first
    #[arg(short, long, value_name = "N", value_parser = text::count)]
    generations: Option<BigUint>,

    /// Keep only these objects: a pattern such as block, or still-lifes, oscillators, ships or changing; may be repeated
    #[arg(long, value_name = "P")]
    only: Vec<String>,

    /// Leave out these objects, named as for --only; may be repeated
    #[arg(long, value_name = "P")]
    without: Vec<String>,

    /// Keep only objects that have a cell in this rectangle
    #[arg(long, value_name = "x,y,WxH", value_parser = place::rectangle, allow_hyphen_values = true)]
    at: Option<Bounds>,

    /// Print only how many there are
    #[arg(long, conflicts_with = "json")]
    count: bool,

    #[command(flatten)]
    result: ResultFlags,

    #[command(flatten)]
    source: Source,

    /// More files, each listed on its own
    #[arg(value_name = "MORE", conflicts_with = "output")]
    more: Vec<PathBuf>,
}

/// What `--only` or `--without` names.
enum Kind {
    StillLifes,
    Oscillators,
    Ships,
    Changing,
    Codes(Vec<String>),
}

impl Kind {
    fn read(flag: &str, name: &str, rule: Rule, source: &Source, common: &Common) -> Result<Self> {
        Ok(match name {
            "still-lifes" => Self::StillLifes,
            "oscillators" => Self::Oscillators,
            "ships" => Self::Ships,
            "changing" => Self::Changing,
            _ => {
                let objects = life::objects(&load_in(rule, flag, name, source, common)?)?;
                let codes: Option<_> = objects.into_iter().map(|it| it.apgcode).collect();
                Self::Codes(codes.ok_or_else(|| {
                    Exit::Usage.because(format!(
                        "{flag}: {} is no still life, oscillator or ship in {rule}; `life find` looks for any cells",
                        text::quoted(name)
                    ))
                })?)
            }
        })
    }

    fn has(&self, Sighting { apgcode, period, shift, .. }: &Sighting) -> bool {
        match self {
            Self::StillLifes => *period == Some(1) && *shift == Point::ORIGIN,
            Self::Oscillators => *period > Some(1) && *shift == Point::ORIGIN,
            Self::Ships => *shift != Point::ORIGIN,
            Self::Changing => period.is_none(),
            Self::Codes(codes) => apgcode.as_ref().is_some_and(|code| codes.contains(code)),
        }
    }
}

pub fn run(args: &ListFlags, common: &Common) -> Result<()> {
    let takes_one = args.result.output.is_some();
    batch::for_all(&args.source, &args.more, takes_one, common, |source, name| {
        run_one(args, source, name, common)
    })
}

fn run_one(args: &ListFlags, source: &Source, file: Option<&str>, common: &Common) -> Result<()> {
    let (mut stopwatch, destination) = (Stopwatch::start(common), args.result.destination()?);
    let settings = source.settings(common);
    let mut pattern = load(source, args.generations.as_ref(), settings, common)?;
    let kinds = |flag, names: &[String]| -> Result<Vec<Kind>> {
        names.iter().map(|name| Kind::read(flag, name, pattern.rule, source, common)).collect()
    };
    let (only, without) = (kinds("--only", &args.only)?, kinds("--without", &args.without)?);
    stopwatch.lap("read and run");

    let mut found = finish(Survey::new(&pattern, settings)?)?;
    found.retain(|it| {
        (only.is_empty() || only.iter().any(|kind| kind.has(it)))
            && !without.iter().any(|kind| kind.has(it))
            && args.at.as_ref().is_none_or(|rectangle| it.has_cell_in(rectangle))
    });
    stopwatch.lap("objects");

    if let Some(destination) = destination {
        pattern.cells = pattern.cells.within(&Sighting::gather(&found, &pattern.world)?)?;
        args.result.save(&destination, pattern, source, common)?;
    }
    shell::print(|out, _| match () {
        () if args.result.is_silent() => Ok(()),
        () if args.count => report::count(found.len(), file, out),
        () if args.result.json => found.iter().try_for_each(|it| report::json(it, file, out)),
        () => table(&found, file, out),
    })
}

fn table(found: &[Sighting], file: Option<&str>, out: &mut dyn Write) -> Result<()> {
    report::heading(file, out)?;
    if !found.is_empty() {
        writeln!(out, "{:>8} {:>8}  {:7}  object", "x", "y", "size")?;
    }
    for Sighting { bounds, apgcode, name, period, shift, cells, .. } in found {
        let Bounds { corner: Position { x, y }, width, height } = bounds;
        write!(out, "{x:>8} {y:>8}  {:7}  ", format!("{width}x{height}"))?;
        match (name, apgcode) {
            (Some(name), Some(apgcode)) => write!(out, "{name} ({apgcode})"),
            (_, Some(apgcode)) => write!(out, "{apgcode}"),
            _ => write!(out, "still changing, with {}", text::plural(cells.len(), "cell")),
        }?;
        match period.filter(|_| *shift != Point::ORIGIN) {
            Some(period) => writeln!(out, ", moving ({}, {}) in {period}", shift.x, shift.y),
            None => writeln!(out),
        }?;
    }
    let changing = found.iter().filter(|it| it.period.is_none()).count();
    write!(out, "{}", text::plural(found.len() - changing, "object"))?;
    if changing > 0 {
        write!(out, ", and {} still changing", text::plural(changing, "part"))?;
    }
    Ok(writeln!(out)?)
}
