//! `cargo xtask bench`: races against baselines, with the answers checked.
//!
//! A machine's speed drifts, so only a ratio counts, and only from runs that take turns. Each
//! subject has a file of [`Row`](row::Row)s, and [`race`] knows how to measure one.

mod choice;
#[cfg(unix)]
mod frames;
mod giants;
mod golly;
mod limit;
mod long_runs;
mod machine;
mod plain;
mod puzzles;
mod python;
mod race;
mod row;
mod rules;
mod threads;
mod worlds;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub fn run(filter: &str, giants: Option<&Path>) -> Result<()> {
    let subjects = [
        puzzles::rows(),
        golly::rows(),
        giants.map(giants::rows).unwrap_or_default(),
        rules::rows(),
        worlds::rows(),
        long_runs::rows(),
        choice::rows(),
        threads::rows(),
        python::rows(),
        #[cfg(unix)]
        frames::rows(),
    ];
    let rows: Vec<_> =
        subjects.into_iter().flatten().filter(|row| row.name.contains(filter)).collect();
    ensure!(!rows.is_empty(), "no row holds `{filter}`");
    let name_width = rows.iter().map(|row| row.name.chars().count()).fold(8, usize::max);
    let baseline_width = rows.iter().map(|row| row.baseline.chars().count()).fold(7, usize::max);
    let print = |[name, baseline, ours, theirs, ratio, target, remarks]: [&str; 7]| {
        let line = format!(
            "{name:name_width$}  {baseline:baseline_width$}  \
             {ours:>9}  {theirs:>9}  {ratio:>8}  {target:>8}  {remarks}"
        );
        println!("{}", line.trim_end());
    };

    println!("{}\n", machine::describe());
    print(["Workload", "Against", "Ours", "Theirs", "Ratio", "Target", ""]);
    let mut missed = 0;
    for row in &rows {
        let (name, baseline, target) = (&row.name, row.baseline, &row.target);
        let race = row.run(tempfile::tempdir()?.path()).with_context(|| name.clone())?;
        let is_met = race.ratio() >= *target && race.fits_in_memory();
        missed += usize::from(!is_met);
        let [ours, theirs] = [race.ours, race.baseline].map(|cost| format!("{:.1?}", cost.time));
        let [ratio, target] = [race.ratio(), *target].map(|ratio| format!("{ratio:.2}×"));
        let remarks = format!("{:6}  {}", if is_met { "met" } else { "MISSED" }, race.memory());
        print([name, baseline, &ours, &theirs, &ratio, &target, &remarks]);
    }
    ensure!(missed == 0, "{missed} of {} targets were missed", rows.len());
    Ok(())
}
