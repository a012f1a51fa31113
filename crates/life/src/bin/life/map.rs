//! `life render --map`.

use anyhow::Result;
use life::{Error, InputErrorKind, Look, MapKind, MapOptions, Mapping, Pattern};
use shell::{Common, Exit};
use show::RenderArgs;

use crate::drive::finish;
use crate::source::Source;

pub fn kind(text: &str) -> Result<MapKind, &'static str> {
    match text {
        "heat" => Ok(MapKind::Heat),
        "period" => Ok(MapKind::Period),
        _ => Err("expected heat or period"),
    }
}

pub fn render(
    pattern: &Pattern,
    kind: MapKind,
    look: Look,
    source: &Source,
    args: &RenderArgs,
    common: &Common,
) -> Result<()> {
    if args.format().is_film() {
        return Err(
            Exit::Usage.because("a map is one picture, and no film: name a .png or an .svg")
        );
    }
    let (mut args, mut options) = (args.clone(), MapOptions::default());
    (options.from, options.to) = args.take_range();
    options.view.clone_from(&look.view);
    let advice = match kind {
        MapKind::Heat => "--from and --to choose the generations",
        _ => "try --map heat, or name a period with --from, --to and --view",
    };
    let mapping = Mapping::new(pattern.clone(), kind, options, source.settings(common));
    let map = mapping.map_err(Into::into).and_then(finish).map_err(|error| {
        let fault = match error.downcast_ref() {
            Some(Error::Input(fault)) => fault,
            Some(Error::Memory(_)) => return error.context("map a smaller --view"),
            _ => return error,
        };
        let exit = if fault.kind() == InputErrorKind::Limit { Exit::Limit } else { Exit::Usage };
        exit.because(format!("{fault}; {advice}"))
    })?;
    show::render(map.with_look(look), &args, common)
}
