//! The verbs for objects, many patterns on standard input, and a log on standard output.

use anyhow::Result;

use super::script::check;

#[test]
fn a_match_says_how_to_add_it() -> Result<()> {
    let script = r#"set -e; life --add lwss@5,-9:g1:flip-y:rotate90 -o a.rle > /dev/null
        read x y phase turn < <(life find lwss a.rle | sed -n 2p)
        life --add "lwss@$x,$y:g$phase:$turn" -o b.rle > /dev/null
        life diff a.rle b.rle --json | grep -q '"same":true'"#;
    check(script, 0, "")
}

#[test]
fn a_puffer_is_lifted_out_of_its_trail() -> Result<()> {
    let script = r#"set -e; life --add switch-engine@0,0 --add block@90,90 --add glider@-90,0 -o all.rle > /dev/null
        life objects all.rle --only changing -o engine.rle > /dev/null
        life diff switch-engine engine.rle --json | grep -q '"same":true'
        [ "$(life objects all.rle --without ships --at -99,0,999x91 --count)" = 2 ]"#;
    check(script, 0, "")
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() -> Result<()> {
    check("life collide block blinker", 1, "can never meet")?;
    check("life collide glider acorn", 1, "the second object is no still life")?;
    check("life collide glider glider --makes pi", 1, "still changing")?;
    check("life objects --pattern brians-brain", 1, "two states and range 1")?;
    check("life objects blinker.rle --only acorn", 2, "is no still life")?;
    check("life find glider --pattern gosper-gun -g 3e12", 3, "100,000,000,000 matches")?;
    check("life find glider --pattern glider --world 'K9*,9'", 1, "across the edges")?;
    check("life find replicator blinker.rle", 2, "is in B36/S23 and the rest in B3/S23")?;
    check("life objects blinker.rle --only block -o blinker.rle", 2, "would lose some of its cells")
}

#[test]
fn standard_input_may_hold_many_patterns() -> Result<()> {
    let piped = r"printf 'glider\nxs4_33\n3o!\n' | life";
    check(&format!("[ $({piped} - -g 1 --json | grep -c '<stdin>#') = 3 ]"), 0, "")?;
    check(&format!("{piped} find block - --count | grep -qx '<stdin>#2: 1'"), 0, "")?;
    check(r"printf 'glider\nblock\n2?o!\n' | life analyze -", 1, "1 of 3 patterns failed")?;
    let script = "(cat blinker.rle; life --pattern glider -o -) | life - -o - > /dev/null";
    check(script, 0, "only the first was read")
}

#[test]
fn stats_can_be_printed() -> Result<()> {
    let script = "life blinker.rle -g 2 --stats s.csv > /dev/null; life blinker.rle -g 2 --stats - | cmp - s.csv";
    check(script, 0, "")?;
    check("set -o pipefail; life --pattern acorn -g 1e12 --stats - | head -1", 0, "")?;
    check("life blinker.rle --stats - --json", 2, "prints its log alone")
}
