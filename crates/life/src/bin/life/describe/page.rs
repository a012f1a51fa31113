//! The page that `life describe` writes. Its template escapes all text, and it has no script.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use life::{Facts, Fate, Objects, Pattern};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use shell::Exit;
use show::PictureFormat;
use text::{grouped, printable};

/// The name of the program that made the page, by which a later run knows it.
const GENERATOR: &str = "life describe";
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub struct Page {
    pub title: String,
    pub pattern: Pattern,
    pub fate: Fate,
    pub facts: Facts,
    pub pictures: Vec<Picture>,
    pub plot: Picture,
    pub objects: Vec<(Objects, Option<Picture>)>,
    /// The name of a format, and the pattern in it.
    pub source: (&'static str, String),
}

pub struct Picture {
    pub caption: String,
    pub format: PictureFormat,
    pub bytes: Vec<u8>,
}

/// Refuses to replace a page that something else has written: the user named only its folder.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let (Ok(file), mut start) = (std::fs::File::open(path), Vec::new()) else { return Ok(()) };
    file.take(200).read_to_end(&mut start)?;
    if String::from_utf8_lossy(&start).contains(GENERATOR) {
        return Ok(());
    }
    let name = text::quoted(&path.to_string_lossy());
    Err(Exit::Usage.because(format!("-o: {name} is some other page; name another folder")))
}

/// A whole page, with its title as its first heading.
pub fn document(title: &str, content: &Markup) -> String {
    let title = printable(title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(GENERATOR);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { h1 { (title) } (content) } }
        }
    };
    page.into_string() + "\n"
}

impl Page {
    pub fn html(&self) -> String {
        let comments = &self.pattern.comments;
        let content = html! {
            p.fate { (self.fate.summary(&self.facts)) }
            div.summary {
                div { @for picture in &self.pictures {
                    figure { (picture.image()) figcaption { (picture.caption) } }
                } }
                (self.fact_box())
            }
            @if !comments.is_empty() {
                h2 { "Comments" }
                pre.comments { @for line in comments { (printable(line)) "\n" } }
            }
            h2 { "Population" }
            (self.plot.image())
            @if !self.objects.is_empty() { (self.object_table()) }
            h2 { (self.source.0) }
            pre.source tabindex="0" { (self.source.1) }
        };
        document(&self.title, &content)
    }

    fn fact_box(&self) -> Markup {
        let Pattern { author, rule, world, .. } = &self.pattern;
        let own = [
            ("Found by", author.as_deref().map(|author| printable(author).into_owned())),
            ("Rule", Some(rule.to_string())),
            ("World", Some(world.to_string())),
            ("Live cells", Some(grouped(self.pattern.population()))),
        ];
        let own = own.into_iter().filter_map(|(label, value)| Some((label, value?)));
        // The objects have a table of their own.
        let found = self.facts.lines().filter(|(label, _)| *label != "Objects");
        html! { dl { @for (label, value) in own.chain(found) { dt { (label) } dd { (value) } } } }
    }

    fn object_table(&self) -> Markup {
        let heading = match self.fate {
            Fate::Grows { .. } => "Made in each period",
            Fate::Settles { .. } => "Ash",
            _ => "Objects",
        };
        html! {
            h2 { (heading) }
            table {
                tr { th.count { "Count" } th { "Object" } th { "Name" } th { "apgcode" } }
                @for (objects, picture) in &self.objects { tr {
                    td.count { (grouped(objects.count)) }
                    td { @if let Some(picture) = picture { (picture.image()) } }
                    td {
                        (objects.name.unwrap_or_default())
                        @if let Some(direction) = objects.direction { " to the " (direction) }
                    }
                    td { code { (objects.apgcode) } }
                } }
            }
        }
    }
}

impl Picture {
    pub fn image(&self) -> Markup {
        let kind = match self.format {
            PictureFormat::Gif => "gif",
            PictureFormat::Png => "png",
            PictureFormat::Svg => "svg+xml",
            PictureFormat::Video => "x-yuv4mpeg",
        };
        html! {
            img src={ "data:image/" (kind) ";base64," (BASE64_STANDARD.encode(&self.bytes)) } alt=(self.caption);
        }
    }
}
