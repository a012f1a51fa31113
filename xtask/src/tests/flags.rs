//! Every verb and flag that users rely on. This list may grow, but nothing in it may change.

use anyhow::Result;

use super::{PROGRAMS, command, folder, run};

const COMMON: &str = "-h/--help --time --threads= --max-input=1G";
const WATCH: &str = "[INPUT] --from= --speed= --theme=dark --paused";
const RENDER: &str = "[INPUT] -o/--output= --from= --to= --at= --speed= --theme=dark \
                      --size= --scale= --no-caption --max-frames=15,000";
const GENERATE: &str = "--seed= -o/--output=-";
const MAIN: &str = "[INPUT] --json -V/--version watch render generate help";
const SOURCE: &str = "--pattern= --text= --fit= --invert --add= --soup= --symmetry=C1 --rule= --rules= --member= --world= --shape= --wrap --engine=auto --simd= \
                      --max-memory=";
const RUN: &str = "-g/--generations= -o/--output= --history= --stats= --every= --check= --out-dir= --force [MORE]... analyze census search replay patterns rules plot describe sheet";
const TEST: &str = "--test= --timeout=10";
const RESULT: &str = "--format= --transform= --crop=";
const OBJECTS: &str = "--rewind= objects find diff collide";
const SAVE: &str = "-o/--output= --format= --force --json";
const LIST: &str = "[INPUT] [MORE]... -g/--generations= --count";
const ANALYZE: &str = "[INPUT] [MORE]... --max-generations= --json";
const SEARCH: &str =
    "-o/--output= --format= --force --json --smallest --largest --all --count --timeout= --solver=";
const REGION: &str = "[TEMPLATE] --box= --rule= --rules= --symmetry=C1 --max-memory=";

/// A line of help, as `-s/--long=default`. The sign marks a flag that takes a value.
fn entry(line: &str) -> Option<String> {
    let (usage, about) = line.trim_start().split_once("  ")?;
    let (name, value) = usage.split_once(" <").map_or((usage, ""), |(name, _)| (name, "="));
    let default = about.split_once("[default: ").and_then(|(_, rest)| rest.split(']').next());
    // Any other is described, and not a value.
    let default = default.filter(|default| !default.contains(' ') && *default != "all");
    Some(format!("{}{value}{}", name.replace(", ", "/"), default.unwrap_or_default()))
}

#[test]
fn each_verb_has_these_flags_and_an_example() -> Result<()> {
    for (verb, lists) in [
        (
            "octopus",
            vec![
                MAIN,
                "-p/--part= --steps=100 --max-steps= --trace --at= --check= --explain= -o/--output=",
                TEST,
            ],
        ),
        ("octopus watch", vec![WATCH]),
        ("octopus render", vec![RENDER]),
        ("octopus generate", vec![GENERATE, "<WxH>"]),
        (
            "bingo",
            vec![MAIN, "-p/--part= --ranking --trace --explain= --board= --at= -o/--output=", TEST],
        ),
        ("bingo watch", vec![WATCH]),
        ("bingo render", vec![RENDER]),
        ("bingo generate", vec![GENERATE, "--boards= --size=5x5"]),
        ("life", vec![MAIN, SOURCE, RUN, RESULT, OBJECTS, TEST, "--size="]),
        ("life watch", vec![WATCH, SOURCE]),
        ("life render", vec![RENDER, SOURCE, "--loop --plain --grid --view= --to-view= --map="]),
        (
            "life plot",
            vec![
                SOURCE,
                "[INPUT] -g/--generations=2000 -o/--output= --log[=<AXES>] --size=800x480 --theme=dark",
            ],
        ),
        ("life describe", vec![SOURCE, "[INPUT] -o/--output= --max-generations="]),
        (
            "life sheet",
            vec![
                "<INPUT>... -o/--output= --format= --force --theme=dark --rule= --rules= --max-memory=",
            ],
        ),
        ("life generate", vec![GENERATE, "<WxH> --density=0.5"]),
        ("life analyze", vec![SOURCE, ANALYZE]),
        ("life analyse", vec![SOURCE, ANALYZE]),
        (
            "life census",
            vec![SOURCE, "[INPUT] --json --soups= --seed= --shard= -o/--output= --resume --merge="],
        ),
        ("life objects", vec![SOURCE, SAVE, LIST, "--only= --without= --at="]),
        ("life find", vec![SOURCE, SAVE, LIST, "<P> --exact --replace="]),
        ("life diff", vec![SAVE, "<A> <B> --rule= --rules= --max-memory="]),
        (
            "life collide",
            vec![
                SAVE,
                "<A> <B> [C] --rule= --rules= --max-memory= --makes= --first --max-gap=8 --shard= --count",
            ],
        ),
        ("life search", vec!["parent still oscillator ship help"]),
        (
            "life search parent",
            vec![SEARCH, SOURCE, "[INPUT] -g/--generations=1 --margin= --soup-symmetry=C1"],
        ),
        ("life search still", vec![SEARCH, REGION]),
        ("life search oscillator", vec![SEARCH, REGION, "--period="]),
        ("life search ship", vec![SEARCH, REGION, "--period= --move= --speed="]),
        ("life patterns", vec![]),
        ("life rules", vec![]),
        ("life replay", vec![RESULT, "<LOG> --at= -o/--output= --json --max-memory="]),
    ] {
        let help = |flag, columns| {
            let output = command(&format!("{verb} {flag}")).env("COLUMNS", columns).output()?;
            anyhow::Ok(String::from_utf8(output.stdout)?)
        };
        let fits = |line: &str| line.chars().count() <= 80;
        assert!(help("--help", "80")?.lines().all(fits), "{verb}");
        // At this width each flag has one line.
        let help = help("--help", "1000")?;
        let (table, _examples) = help.split_once("\nExample").expect(verb);
        let mut found: Vec<_> = table.lines().filter_map(entry).collect();
        let lists = lists.into_iter().chain([COMMON]);
        let mut pinned: Vec<_> = lists.flat_map(str::split_whitespace).collect();
        found.sort_unstable();
        pinned.sort_unstable();
        assert_eq!(found, pinned, "{verb}");
    }
    Ok(())
}

#[test]
fn a_verb_out_of_place_is_not_taken_for_a_file() -> Result<()> {
    let folder = folder()?;
    let late = PROGRAMS.map(|program| format!("{program} --threads 1 generate 3x3 --seed 1"));
    let others = ["life -g 3 analyze", "life blinker.rle watch", "life --json analyse blinker.rle"];
    for line in late.iter().map(String::as_str).chain(others) {
        let (exit, said) = run(folder.path(), line)?;
        assert!(exit == 2 && said.contains("must come first"), "{line}: {said}");
    }
    // As a flag's value, and as a file that exists, it is only a name.
    for line in ["life -h watch", "life -g 1 --stats replay", "life -o a.rle"] {
        assert_eq!(run(folder.path(), line)?.0, 0, "{line}");
    }
    std::fs::rename(folder.path().join("a.rle"), folder.path().join("watch"))?;
    assert_eq!(run(folder.path(), "life -g 1 watch")?.0, 0);
    Ok(())
}

#[test]
fn a_mistyped_verb_gets_a_suggestion() -> Result<()> {
    let folder = folder()?;
    for (line, verb) in [
        ("life anlyze blinker.rle", "analyze"),
        ("life -g 3 Replay", "replay"),
        ("octopus wtach fuse.txt --paused", "watch"),
        ("bingo gen --boards 1", "generate"),
    ] {
        let (exit, said) = run(folder.path(), line)?;
        assert!(exit == 2 && said.contains(&format!("did you mean `{verb}`")), "{line}: {said}");
    }
    for line in ["life glider", "octopus watch.txt"] {
        assert!(run(folder.path(), line)?.1.contains("cannot read"), "{line}");
    }
    Ok(())
}

#[test]
fn a_negative_value_is_blamed_on_its_flag() -> Result<()> {
    let folder = folder()?;
    for line in ["life -g -1", "octopus --steps -1", "bingo generate --seed -1"] {
        let (exit, said) = run(folder.path(), line)?;
        assert!(exit == 2 && said.contains("invalid value '-1' for"), "{line}: {said}");
    }
    Ok(())
}
