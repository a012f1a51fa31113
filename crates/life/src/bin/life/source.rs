//! The flags that say which pattern to run, where, and on what.

use std::path::PathBuf;

use life::census::Symmetry;
use life::{Engine, Settings, Simd};
use shell::Common;

use crate::add::Addition;
use crate::load::Piped;
use crate::{memory, patterns};

const PATTERN: &str = "Other patterns and worlds";

/// Which pattern to run, where, and on what.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Source {
    /// A pattern file in any format, or - for standard input [default: a built-in example]
    #[arg(help_heading = None)]
    pub input: Option<PathBuf>,

    /// Use a built-in name, an apgcode or RLE in place of a file; see `life patterns`
    #[arg(long, value_name = "PATTERN", value_parser = patterns::text, conflicts_with = "input", help_heading = None)]
    pub pattern: Option<String>,

    /// Use this rule in place of the file's, such as HighLife, 345/2/4 or B3/S23:T30,20; see `life rules`
    #[arg(long, value_name = "RULE", help_heading = None)]
    pub rule: Option<String>,

    /// Choose the edges: plane (none), torus (wrapped) or box (dead); also torus:WxH, box:WxH, or a Golly grid such as K30*,20
    #[arg(long, value_name = "WORLD", help_heading = None)]
    pub world: Option<String>,

    /// Add the file or pattern P with its top left corner at x,y; :gN runs it first, and :TURN turns it; may be repeated
    #[arg(long, value_name = "P@x,y[:gN][:TURN]", help_heading = PATTERN)]
    pub add: Vec<Addition>,

    /// Use these letters, as live cells, in place of a file
    #[arg(long, value_name = "WORDS", conflicts_with_all = ["input", "pattern", "soup"], help_heading = PATTERN)]
    pub text: Option<String>,

    /// Scale an image (PNG, GIF, JPEG or Netpbm) down until it fits in this size
    #[arg(long, value_name = "WxH", value_parser = shell::size, help_heading = PATTERN)]
    pub fit: Option<(u64, u64)>,

    /// Make an image's light pixels the live cells
    #[arg(long, help_heading = PATTERN)]
    pub invert: bool,

    /// Use the census soup with this seed, such as mine182, in place of a file
    #[arg(long, value_name = "SEED", conflicts_with_all = ["input", "pattern"], help_heading = PATTERN)]
    pub soup: Option<String>,

    /// The symmetry of a census soup, such as `C2_4` or `D8_1`; an unknown name lists them
    #[arg(long, value_name = "NAME", default_value = "C1", conflicts_with_all = ["input", "pattern"], help_heading = PATTERN)]
    pub symmetry: Symmetry,

    /// Make the world this shape: disc:D, ring:D,d, diamond:D, triangle:N, hexagon:N, or the live cells of a file
    #[arg(long, value_name = "SHAPE", conflicts_with = "world", help_heading = PATTERN)]
    pub shape: Option<PathBuf>,

    /// Make the edges of the --shape wrap around
    #[arg(long, requires = "shape", conflicts_with = "world", help_heading = PATTERN)]
    pub wrap: bool,

    /// Look for rule files in this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder, help_heading = PATTERN)]
    pub rules: Vec<PathBuf>,

    /// Pick this file from a zip archive
    #[arg(long, value_name = "NAME", requires = "input", help_heading = PATTERN)]
    pub member: Option<String>,

    /// Use at most this much memory, such as 500M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = shell::bytes, help_heading = "Resources")]
    pub max_memory: Option<u64>,

    /// Use this algorithm: auto, dense, tiles, hashlife or streamlife; the result is the same
    #[arg(long, value_name = "ENGINE", default_value = "auto", help_heading = "Resources")]
    pub engine: Engine,

    /// Use this instruction set, or `portable` for none [default: the best]
    #[arg(long, value_name = "LEVEL", help_heading = "Resources")]
    pub simd: Option<Simd>,

    /// One of the patterns on standard input, which has been read already.
    #[arg(skip)]
    pub piped: Option<Piped>,
}

impl Source {
    /// The settings for this machine, as the flags limit them.
    pub fn settings(&self, common: &Common) -> Settings {
        let mut settings = Settings::default();
        settings.engine = self.engine;
        settings.simd = self.simd.unwrap_or_default();
        settings.threads = common.threads();
        settings.max_memory = self.max_memory.unwrap_or_else(memory::default_limit);
        settings
    }
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
