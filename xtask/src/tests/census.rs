//! A haul outlives a kill, and is never replaced by accident.

use anyhow::Result;

use super::script::check;

#[test]
fn a_haul_that_is_stopped_goes_on_to_the_same_result() -> Result<()> {
    let script = "life census --soups 9000 --seed k_ --json > whole
        life census --soups 1e9 --seed k_ --threads 1 --shard 1/1000000 -o part.json > /dev/null
        timeout 0.2 life census --soups 9000 --seed k_ -o part.json --resume > /dev/null 2>&1
        life census --soups 9000 --seed k_ -o part.json --resume --json | sed s/1000000000/9000/ | cmp - whole";
    check(script, 0, "")
}

#[test]
fn a_haul_is_not_replaced_or_mixed_with_another() -> Result<()> {
    let first = "life census --soups 3 --seed a -o h.json > /dev/null";
    check(&format!("{first}; life census --soups 3 --seed a -o h.json"), 2, "--resume")?;
    check(&format!("{first}; life census --soups 3 --seed b -o h.json --resume"), 1, "the seed `a`")
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_shards_of_which_one_is_killed() -> Result<()> {
    // A shard takes over ten times as long as it is given before the kill.
    let script = "shard='life census --soups 100000 --seed k_ --threads 1 --shard {}/4 -o {}.json --resume'
        parallel --joblog jobs \"if [ {} = 3 ] && mkdir once; then timeout -s KILL 0.05 $shard; else $shard; fi\" ::: 1 2 3 4 > /dev/null
        life census --merge ?.json > /dev/null
        parallel --joblog jobs --retry-failed > /dev/null 2>&1
        life census --soups 100000 --seed k_ --json > whole
        life census --merge ?.json --json | cmp - whole";
    check(script, 0, "to 74,999 are missing")
}

#[test]
fn a_shard_goes_on_only_within_its_own_share() -> Result<()> {
    let shard = |soups| {
        format!("life census --soups {soups} --seed k --shard 2/2 -o s.json --resume > /dev/null")
    };
    check(&format!("{}; {}", shard(10), shard(20)), 2, "keep their size")
}

#[test]
fn a_haul_is_read_as_the_json_that_it_is() -> Result<()> {
    let save = "life census --soups 5 --seed $'a\\xc2\\xa0b' -o h.json > /dev/null";
    check(
        &format!("{save}; life census --soups 9 --seed 'a b' -o h.json --resume"),
        1,
        "the seed",
    )?;
    check(
        &format!(
            "{save}; sed 's/[][,]/&\\n/g' h.json | life census --merge - --json | cmp - h.json"
        ),
        0,
        "",
    )?;
    check(&format!("{save}; sed s/xp2_7/xs4_33/ h.json | life census --merge -"), 1, "two rows")?;
    check("life census blinker.rle --world plane --json | life census --merge -", 1, "no haul")
}
