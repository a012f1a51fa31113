//! The flags that every program has, and values as people type them.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

/// The heading in `--help` of the flags that look for a bug in the user's program.
pub const DEBUGGING: &str = "Debugging your own program";

/// The flags that every program has.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Resources")]
pub struct Common {
    /// Report how long each stage took, on standard error
    #[arg(long, global = true)]
    pub time: bool,

    /// Use at most N threads [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,

    /// Refuse an input that is larger than this once it is unpacked
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    #[arg(default_value = "1G")]
    pub max_input: u64,
}

impl Common {
    /// How many threads to use at most: one for each core, or fewer if the flag says so.
    pub fn threads(&self) -> usize {
        // Asking the system takes longer than running a small file.
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        self.threads.unwrap_or(*CORES).min(*CORES).get()
    }
}

/// Reads a count such as `1,000`, `1e6` or `2^20`.
///
/// # Errors
/// If it is not a count, or does not fit in 64 bits.
pub fn count(text: &str) -> Result<u64, String> {
    let count = text::count(text).map_err(|error| error.to_string())?;
    u64::try_from(count).map_err(|_| format!("the most is {}", text::grouped(u64::MAX)))
}

/// Reads a count for which the program has a limit of its own. One that does not fit in 64 bits is
/// read as the largest that does, so that it meets that limit and not a second one.
///
/// # Errors
/// If it is not a count.
pub fn capped_count(text: &str) -> Result<u64, String> {
    match text::count(text) {
        Err(error) if error.kind() != text::ErrorKind::Limit => Err(error.to_string()),
        count => Ok(count.ok().and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX)),
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = usize::try_from(capped_count(text)?).unwrap_or(usize::MAX);
    NonZeroUsize::new(count).ok_or_else(|| "the least is 1".into())
}

/// Reads two counts of at least 1, such as `40x30`.
///
/// # Errors
/// If it is anything else.
pub fn size(text: &str) -> Result<(u64, u64), String> {
    let (first, second) =
        text.split_once(['x', 'X', '×']).ok_or("expected a size such as 40x30")?;
    match (count(first)?, count(second)?) {
        (0, _) | (_, 0) => Err("each side is at least 1".into()),
        size => Ok(size),
    }
}

/// Reads a number of bytes such as `4096`, `16M` or `1.5GiB`. The units are powers of 1024.
///
/// # Errors
/// If it is anything else, or does not fit in 64 bits.
pub fn bytes(text: &str) -> Result<u64, String> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    // The number may be spelled as any count is.
    let plain =
        count(number).map_or(text.into(), |count| format!("{count}{}", &text[number.len()..]));
    parse_size::Config::new().with_binary().parse_size(plain).map_err(|error| match error {
        parse_size::Error::PosOverflow => "that is more than any machine has".into(),
        _ => "expected a size such as 500M or 2G".into(),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn sizes_in_bytes() {
        let sizes = ["512", "2^10", "16M", "16 mb", "1.5GiB"].map(|text| bytes(text).unwrap());
        assert_eq!(sizes, [512, 1024, 16 << 20, 16 << 20, 3 << 29]);
        assert!(["", "M", "1X", "-1G", "1e18T"].iter().all(|text| bytes(text).is_err()));
    }

    #[test]
    fn threads_are_a_count_of_at_least_one() {
        assert_eq!(threads("2^3").map(NonZeroUsize::get), Ok(8));
        assert_eq!(threads("0"), Err("the least is 1".into()));
    }

    #[test]
    fn sizes_in_cells() {
        assert_eq!(size("1e3x2^4"), Ok((1000, 16)));
        assert!(["7", "0x3", "3x", "1x1e20"].iter().all(|text| size(text).is_err()));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_is_read_or_refused(text in "([0-9]{1,3}|[_,.e^x× KG\x1b]|\\PC){0,5}") {
            for error in [count(&text).err(), size(&text).err(), bytes(&text).err()] {
                prop_assert!(!error.unwrap_or_default().contains(char::is_control));
            }
            if let Ok(number) = count(&text) {
                prop_assert_eq!((capped_count(&text), bytes(&text)), (Ok(number), Ok(number)));
                prop_assert_eq!(bytes(&format!("{text}K")).ok(), number.checked_mul(1024));
                prop_assert_eq!(size(&format!("{text}x1")).ok(), (number > 0).then_some((number, 1)));
            }
        }
    }
}
