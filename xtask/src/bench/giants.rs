//! `life` against `bgolly` on the famous large patterns, which do not come with Golly.

use std::path::Path;

use super::golly::{bgolly_population, population};
use super::race::race;
use super::row::Row;
use crate::cargo;

/// Each is the file `NAME.mc.gz`, and runs for 2 to this power of generations.
const GIANTS: [(&str, u32); 6] = [
    ("gemini", 16),
    ("waterbear", 14),
    ("caterloopillar-c17", 14),
    ("caterpillar", 8),
    ("shieldbug", 12),
    ("pi", 30),
];

pub fn rows(folder: &Path) -> Vec<Row> {
    let on = |(threads, words, target): (&'static str, &str, f64)| {
        let rows = GIANTS.map(|(name, power)| {
            let file = folder.join(format!("{name}.mc.gz")).to_string_lossy().into_owned();
            let count = (1u64 << power).to_string();
            Row::new(
                format!("giants, {words}: {name}, 2^{power}"),
                "bgolly HashLife",
                1.0,
                move |_| {
                    let life = cargo::program("life")?;
                    let ours =
                        [&file, "-g", &count, "--threads", threads, "--json"].map(String::from);
                    let in_one_leap = ["-h", "-M", "6000", "-i", &count, "-m", &count, &file];
                    race(3, || population(&life, &ours), || bgolly_population(&in_one_leap))
                },
            )
        });
        Row::with_mean(rows.into(), &format!("giants, {words}: geometric mean"), target, |mean| {
            mean
        })
    };
    [("1", "one thread", 3.5), ("2", "two threads", 5.0)].into_iter().flat_map(on).collect()
}
