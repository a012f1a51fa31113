//! `watch` and `render`, of a pattern or of a history log.

use std::path::Path;

use anyhow::Result;
use life::{
    Bounds, Error, Fate, Look, Loop, LoopSearch, MapKind, Pattern, Replay, Scene, Settings,
};
use shell::{Common, Exit, Input, Progress};
use show::Scene as _;

use crate::analyze::analyse;
use crate::drive::finish;
use crate::save::Destination;
use crate::source::Source;
use crate::{map, place};

/// The flags of `render` that only `life` has.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Picture")]
pub struct LookFlags {
    /// Film one seamless period of an oscillator, a ship, a gun or a puffer
    #[arg(long = "loop", conflicts_with_all = ["from", "to", "at"])]
    is_loop: bool,

    /// Flat colours, no trails, and one frame for each generation
    #[arg(long)]
    plain: bool,

    /// Draw lines between the cells, from a scale of 4 up
    #[arg(long)]
    grid: bool,

    /// Show these cells, and no others
    #[arg(long, value_name = "x,y,WxH", value_parser = place::rectangle, allow_hyphen_values = true)]
    view: Option<Bounds>,

    /// Zoom at a steady rate to these cells, from --view or the whole pattern
    #[arg(long, value_name = "x,y,WxH", value_parser = place::rectangle, allow_hyphen_values = true, conflicts_with_all = ["is_loop", "scale"])]
    to_view: Option<Bounds>,

    /// Colour each cell by how often it changes (heat), or by its own period; --from and --to choose the generations
    #[arg(long, value_name = "heat|period", value_parser = map::kind, conflicts_with_all = ["is_loop", "at", "to_view"])]
    map: Option<MapKind>,
}

pub fn watch(source: &Source, args: &show::WatchArgs, common: &Common) -> Result<()> {
    let saver = show::Saver { ending: "rle", write: save };
    show::watch(scene(source, common)?, Some(&saver), args, common)
}

fn save(scene: &Scene, path: &Path) -> Result<Option<String>> {
    let warnings = Destination::new(path, None)?.save_quietly(&scene.pattern())?;
    Ok(warnings.first().map(|warning| warning.message.clone()))
}

pub fn render(
    source: &Source,
    args: &show::RenderArgs,
    flags: &LookFlags,
    common: &Common,
) -> Result<()> {
    let (mut scene, mut look) = (scene(source, common)?, Look::default());
    (look.is_plain, look.has_grid, look.view) = (flags.plain, flags.grid, flags.view.clone());
    if let Some(kind) = flags.map {
        return map::render(scene.timeline().start(), kind, look, source, args, common);
    }
    if let Some(view) = &flags.to_view {
        if !args.format().is_film() {
            return Err(
                Exit::Usage.because("--to-view needs a film: -o FILE.gif, or -o - for ffmpeg")
            );
        }
        look.to_view = Some((view.clone(), args.steps(&scene.script())?));
    }
    if flags.is_loop {
        // A loop is of the pattern, and may lie past the end of a log.
        let (start, settings) = (scene.timeline().start().clone(), source.settings(common));
        look.cycle = Some(find_loop(&start, settings, look.view.take())?);
        scene = Scene::of(start, settings)?;
    }
    show::render(scene.with_look(look), args, common)
}

fn find_loop(pattern: &Pattern, settings: Settings, view: Option<Bounds>) -> Result<Loop> {
    let findings = analyse(pattern.clone(), settings, None)?;
    let found = finish(LoopSearch::new(pattern, settings, &findings, view)?)?;
    let fate = findings.fate.summary(&findings.facts);
    found.ok_or_else(|| match findings.fate {
        _ if findings.facts.is_out_of_memory => Error::Memory(settings.max_memory).into(),
        Fate::Dies { .. } | Fate::Settles { .. } => Exit::Usage.because(format!(
            "--loop needs an oscillator, a ship, a gun or a puffer, but this {fate}; --to films it"
        )),
        _ => Exit::Limit.because(format!("--loop found no view that repeats: {fate}")),
    })
}

fn scene(source: &Source, common: &Common) -> Result<Scene> {
    let (settings, mut input) = (source.settings(common), source.open(common)?);
    if !Replay::is_log(&input.peek()?) {
        return Ok(Scene::of(source.read(input, &settings, common)?, settings)?);
    }
    if source.rule.is_some() || source.world.is_some() || source.shape.is_some() {
        return Err(Exit::Usage.because("a history log has its own rule and world"));
    }
    if !source.add.is_empty() {
        return Err(Exit::Usage.because("nothing can be added to a history log"));
    }
    let [first, last] = ends_of_log(&mut input, settings.max_memory)?;
    Progress::during("checking", || Scene::of_log(first, last, settings)).map_err(|error| {
        match error {
            Error::Input(fault) => input.locate(&fault),
            other => other.into(),
        }
    })
}

fn ends_of_log(input: &mut Input, max_memory: u64) -> Result<[Pattern; 2]> {
    let (mut replay, mut first) = (Replay::within(max_memory), None);
    input.stream(|line| {
        replay.feed(line)?;
        if first.is_none() && replay.generation().is_some() {
            first = Some(replay.pattern(max_memory)?.0);
        }
        Ok(true)
    })?;
    let (last, cut) = replay.pattern(max_memory).map_err(|error| input.locate(&error))?;
    input.tell(&cut);
    Ok([first.expect("a log that has a last generation has a first"), last])
}
