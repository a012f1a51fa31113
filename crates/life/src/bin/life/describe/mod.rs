//! `life describe`: one page about a pattern or a haul, which needs no other file.

mod haul;
mod page;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use life::census::Haul;
use life::{
    BigUint, Fate, Findings, Format, Look, Loop, LoopSearch, Objects, Pattern, Point, Rect, Rule,
    Run, Scene, Settings,
};
use shell::{Common, Exit, Stopwatch};
use show::{PictureFormat, Theme};

use self::page::{Page, Picture};
use crate::analyze::analyse;
use crate::census::is_haul;
use crate::drive::finish;
use crate::plot;
use crate::source::Source;

/// The page's own colours follow this.
const THEME: Theme = Theme::Light;
/// A longer loop would make the page tens of megabytes.
const MAX_PERIOD: u64 = 1000;
/// The generations that are plotted where the fate gives no length.
const PLOTTED: u64 = 1000;
/// A pattern with more cells is given as macrocell.
const MAX_RLE_CELLS: u32 = 1_000_000;
/// The most kinds of object that get a picture, and its greatest side in pixels.
const MAX_THUMBNAILS: usize = 200;
const THUMBNAIL_SIDE: i64 = 96;

#[derive(Debug, clap::Args)]
pub struct Describe {
    /// Write index.html in this folder
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Give up the analysis after N generations [default: after about twenty seconds' work]
    #[arg(long, value_name = "N", value_parser = shell::capped_count)]
    max_generations: Option<u64>,

    #[command(flatten)]
    source: Source,
}

/// What a page is about.
enum Topic {
    Pattern(Pattern),
    Haul(Haul),
}

pub fn run(args: &Describe, common: &Common) -> Result<()> {
    let mut stopwatch = Stopwatch::start(common);
    let settings = args.source.settings(common);
    let topic = read(&args.source, settings, common)?;
    if matches!(topic, Topic::Haul(_)) && args.max_generations.is_some() {
        return Err(Exit::Usage.because("--max-generations is for a pattern, and this is a haul"));
    }
    let path = args.output.join("index.html");
    if args.output.is_file() {
        return Err(Exit::Usage.because("-o names a folder for the page, and that is a file"));
    }
    let create =
        || fs::create_dir_all(&args.output).with_context(|| shell::cannot_write(&args.output));
    let is_new = !args.output.exists();
    create()?;
    shell::check_not_input("-o", &path)?;
    shell::check_writable(&path)?;
    page::check_replaceable(&path)?;
    // Work that fails or is stopped leaves no empty folder.
    if is_new {
        fs::remove_dir(&args.output).ok();
    }
    stopwatch.lap("read");

    let html = match topic {
        Topic::Haul(haul) => haul::html(&haul, settings)?,
        Topic::Pattern(pattern) => {
            let findings = analyse(pattern.clone(), settings, args.max_generations)?;
            stopwatch.lap("analyze");
            page(pattern, findings, args, settings)?.html()
        }
    };
    create()?;
    shell::write_file(&path, |out| Ok(out.write_all(html.as_bytes())?))?;
    stopwatch.lap("describe");
    shell::print(|out, _| Ok(writeln!(out, "{}", text::printable(&path.to_string_lossy()))?))
}

fn read(source: &Source, settings: Settings, common: &Common) -> Result<Topic> {
    let mut input = source.open(common)?;
    if !is_haul(&mut input)? {
        return Ok(Topic::Pattern(source.read(input, &settings, common)?));
    }
    let Source { rule, world, shape, add, .. } = source;
    if rule.is_some() || world.is_some() || shape.is_some() || !add.is_empty() {
        return Err(Exit::Usage.because("a haul has its own rule, and takes no world or --add"));
    }
    Ok(Topic::Haul(input.parse(Haul::read)?))
}

fn page(pattern: Pattern, findings: Findings, args: &Describe, settings: Settings) -> Result<Page> {
    let mut chart =
        plot::chart(pattern.clone(), &plotted(&findings.fate, &pattern), [false; 2], settings)?;
    chart.title.clear();
    let mut plot = Vec::new();
    chart.write(PictureFormat::Svg, [760, 340], THEME, &mut plot)?;
    let file_name = args.source.input.as_ref().and_then(|path| path.file_name());
    Ok(Page {
        title: (pattern.name.clone().or(findings.facts.name.map(String::from)))
            .or(file_name.map(|name| name.to_string_lossy().into()))
            .unwrap_or("A pattern".into()),
        pictures: pictures(&pattern, &findings, settings)?,
        plot: Picture {
            caption: "Population against generation".into(),
            format: PictureFormat::Svg,
            bytes: plot,
        },
        objects: objects(&pattern, &findings, settings)?,
        source: source(&pattern)?,
        pattern,
        fate: findings.fate,
        facts: findings.facts,
    })
}

/// Enough generations to show the fate.
fn plotted(fate: &Fate, pattern: &Pattern) -> BigUint {
    let (start, periods) = match fate {
        Fate::Dies { start } => (start, 4),
        Fate::Recurs { start, period, .. } | Fate::Settles { start, period, .. } => {
            (start, 2 * period.max(&4))
        }
        Fate::Grows { start, period, .. } => (start, 8 * period),
        Fate::Unknown { generations } => return PLOTTED.min(*generations).into(),
        _ => return PLOTTED.into(),
    };
    (start - &pattern.generation) * 9u8 / 8u8 + periods
}

/// The pattern as it starts, unless its loop shows that; and then the loop or the ash.
fn pictures(pattern: &Pattern, findings: &Findings, settings: Settings) -> Result<Vec<Picture>> {
    let picture = |caption: String, pattern: Pattern, cycle: Option<Loop>| {
        let format = if cycle.is_some() { PictureFormat::Gif } else { PictureFormat::Png };
        let mut look = Look::default();
        (look.is_plain, look.has_grid, look.cycle) = (true, true, cycle);
        let scene = Scene::of(pattern, settings)?.with_look(look);
        anyhow::Ok(Picture { caption, format, bytes: show::encode(scene, format, None, THEME)? })
    };
    let at = |generation| format!("Generation {}", text::grouped(generation));
    let first = || picture(at(&pattern.generation), pattern.clone(), None);
    let cycle = match &findings.fate {
        Fate::Settles { start, .. } => {
            let start = findings.facts.lifespan.as_ref().unwrap_or(start);
            let mut ash =
                finish(Run::new(pattern.clone(), start - &pattern.generation, settings))?.pattern;
            // A script's camera would show only a part of it.
            ash.comments.clear();
            return Ok(vec![first()?, picture(at(start), ash, None)?]);
        }
        Fate::Recurs { period: ..=MAX_PERIOD, .. } | Fate::Grows { period: ..=MAX_PERIOD, .. } => {
            finish(LoopSearch::new(pattern, settings, findings, None)?)?
        }
        _ => None,
    };
    let is_shown = matches!(&findings.fate, Fate::Recurs { start, .. } | Fate::Grows { start, .. } if *start == pattern.generation);
    let first = (!is_shown || cycle.is_none()).then(first);
    let looping = cycle.map(|cycle| picture("One period".into(), pattern.clone(), Some(cycle)));
    first.into_iter().chain(looping).collect()
}

/// What it leaves or makes, each with a small picture if its code holds its cells.
fn objects(
    pattern: &Pattern,
    Findings { fate, facts, .. }: &Findings,
    settings: Settings,
) -> Result<Vec<(Objects, Option<Picture>)>> {
    let kinds = match fate {
        Fate::Grows { products, .. } => products,
        _ => facts.objects.as_deref().unwrap_or_default(),
    };
    let rule = pattern.rule.unmarked().unwrap_or(pattern.rule);
    let with_picture = |(index, kind): (usize, &Objects)| {
        let object = object(&kind.apgcode, rule).filter(|_| index < MAX_THUMBNAILS);
        Ok((kind.clone(), object.map(|object| thumbnail(object, None, settings)).transpose()?))
    };
    kinds.iter().enumerate().map(with_picture).collect()
}

/// The object with this code, if the code holds its cells.
fn object(apgcode: &str, rule: Rule) -> Option<Pattern> {
    let mut object: Pattern = apgcode.parse().ok()?;
    object.rule = rule;
    Some(object)
}

/// A small picture of an object, or of its loop.
fn thumbnail(object: Pattern, cycle: Option<Loop>, settings: Settings) -> Result<Picture> {
    let view = object.frame().to_rect().unwrap_or(Rect::new(Point::ORIGIN, 0, 0)).grown(1);
    let format = if cycle.is_some() { PictureFormat::Gif } else { PictureFormat::Png };
    let (caption, mut look) = (object.name.clone().unwrap_or_default(), Look::default());
    (look.is_plain, look.has_grid, look.view, look.cycle) = (true, true, Some(view.into()), cycle);
    let scale = (THUMBNAIL_SIDE / view.width.max(view.height)).clamp(1, 8) as f64;
    let scene = Scene::of(object, settings)?.with_look(look);
    Ok(Picture { caption, format, bytes: show::encode(scene, format, Some(scale), THEME)? })
}

/// The pattern's file, and the name of its format.
fn source(pattern: &Pattern) -> Result<(&'static str, String)> {
    let is_small =
        pattern.cells.population() <= MAX_RLE_CELLS.into() && pattern.cells.points().is_ok();
    let (name, format) =
        if is_small { ("RLE", Format::Rle) } else { ("Macrocell", Format::Macrocell) };
    Ok((name, format.text(pattern, usize::MAX)?))
}
