//! Adding, turning, cropping and converting patterns; plots and pages.

use anyhow::Result;

use super::script::check;

#[test]
fn an_addition_runs_then_turns_then_moves() -> Result<()> {
    let script = r#"life --pattern glider -g 2 --transform rotate90 --transform flip-y -o part.cells > /dev/null 2>&1
        life --add part.cells@-7,1e9 -o - | cmp - <(life --add glider@-7,1e9:g2:rotate90:flip-y -o -)
        life --add 'eater 1@-7,1e12' --add '3o!@0,1e12' --json | grep -q '"population":10,.*"x":-7,"y":1000000000000,"width":10'"#;
    check(&format!("set -e; {script}"), 0, "")
}

#[test]
fn labels_go_through_an_addition_a_log_and_a_difference() -> Result<()> {
    let script = r#"printf '#C [[ ZOOM 4 LABEL 2 0 8 "end" ]]\n3o!' > part.rle
        printf '#C Mine. [[ X 1 ]]\n2o$2o!' > whole.rle
        life whole.rle --add part.rle@10,20:rotate90 -o whole.rle
        life whole.rle -g 2 --history log.jsonl
        life replay log.jsonl -o end.rle
        life diff end.rle block -o - | grep -q 'LABEL 10 22 8 "end"'"#;
    check(&format!("set -e; {script}"), 0, "but not other commands such as `ZOOM`")?;
    let sheet = r#"printf '#C [[ LABEL 0 0 8 "a" ]]\n3o!' | life sheet - -o sheet.rle"#;
    check(sheet, 0, "own labels are left out")
}

#[test]
fn an_addition_is_never_lost_or_run_in_a_rule_that_it_contradicts() -> Result<()> {
    check(
        "life blinker.rle --add block@2,0",
        2,
        "2 cells near (3, 0) would lie outside the world",
    )?;
    check("life blinker.rle --add replicator@0,0", 2, "is in B36/S23 and the rest in B3/S23")?;
    check("life --add glider@9,9 --add replicator@0,0 | grep -q B36/S23", 0, "")?;
    check("life --add glider@0,0:g1 --rule B013568/S01", 2, "the background blinks")?;
    check("life --add glidr@0,0", 2, "is no file, and no built-in pattern has that name (did")?;
    check("life --pattern blinker.rle", 2, "that is a file, so give it without --pattern")?;
    check("life blinker.rle -o a.PNG", 2, "for a picture, use `life render`")?;
    check("life --add glider", 2, "glider@10,-3")
}

#[test]
fn a_missing_file_that_looks_like_a_pattern_gets_advice() -> Result<()> {
    check("life 'bo$2bo$3o!'", 1, "use --pattern 'bo$2bo$3o!'")?;
    check("life xq4_153", 1, "use --pattern 'xq4_153'")?;
    check("life --pattern 'bo$2?o!'", 1, "--pattern:1:5")
}

#[test]
fn a_matrix_turns_with_its_world_and_a_crop_keeps_its_empty_rows() -> Result<()> {
    let matrix = r"printf '1100\n0000\n0001\n' > m.txt; life m.txt -o - --format txt";
    let equals = |flags: &str, rows: &str| {
        check(&format!("{matrix} {flags} | cmp - <(printf '{rows}')"), 0, "")
    };
    equals("--transform rotate90", r"001\n001\n000\n100\n")?;
    equals("--transform flip-x --world box", r"0011\n0000\n1000\n")?;
    equals("--crop -2,-1,3x2", r"110\n000\n")?;
    equals("--transform rotate90 --world 'K4*,3'", r"001\n001\n000\n100\n")?;
    check("life blinker.rle --world box -o m.csv", 0, "cannot hold the world (box:5x5)")
}

#[test]
fn a_matrix_of_any_shape_comes_back() -> Result<()> {
    let script = "for size in 1x1 1x7 7x1 300x300 70000x2; do for ending in txt csv json.gz; do
            life generate $size --seed 2 -o a.rle; life a.rle -o m.$ending > /dev/null
            cmp <(life a.rle --json) <(life m.$ending --json) && cmp <(life a.rle -o - --format lif 2>&1) <(life m.$ending -o - --format lif 2>&1) || exit 9
        done; done";
    check(script, 0, "")
}

#[test]
fn a_folder_of_results_replaces_no_input_and_no_other_result() -> Result<()> {
    let copies = "cp blinker.rle a.rle; cp blinker.rle b.rle; gzip -c a.rle > a.mc.gz";
    let script = format!(
        "{copies}; life b.rle a.rle a.mc.gz --out-dir out; code=$?; test ! -e out && exit $code"
    );
    check(&script, 2, "`a.rle` and `a.mc.gz` would both be saved as `out/a.rle`")?;
    check("life blinker.rle old.rle --out-dir .", 2, "would replace the input")?;
    check("life blinker.rle old.rle -o out.rle", 2, "cannot be used with")
}

#[test]
fn there_may_be_more_inputs_than_open_files() -> Result<()> {
    let script = "for n in {1..60}; do cp blinker.rle $n.in; done; ulimit -n 30
        life *.in --out-dir out --json | wc -l | grep -qx 60 && life analyze *.in --json | grep -c oscillator | grep -qx 60";
    check(script, 0, "")
}

#[test]
fn a_file_that_fails_is_named_and_passed_over() -> Result<()> {
    let script = "life --pattern acorn -o a.rle > /dev/null; set -o pipefail
        life analyze a.rle blinker.rle --max-generations 9 | grep -c '^blinker.rle: oscillator'";
    check(script, 1, "a.rle: reached the limit of 9 generations")
}

#[test]
fn statistics_leap_only_to_whole_strides() -> Result<()> {
    let script = r"life --pattern gosper-gun -g 70 --stats s.csv --every 30 | grep -q 'Generation: 70' &&
        cmp s.csv <(printf 'generation,population,born,died\n0,36,,\n30,41,,\n60,46,,\n')";
    check(script, 0, "")
}

#[test]
fn a_files_words_stay_text_in_a_page_and_a_plot() -> Result<()> {
    let script = r"printf '#N <b>&\n#O <i>\n#C </pre><script>\n3o!' > a.rle; set -e
        life describe a.rle -o page > /dev/null; life describe a.rle -o page > /dev/null; life plot a.rle -o a.svg
        cat page/index.html a.svg | grep -c '<b>\|<i>\|<script' | grep -qx 0
        grep -q '&lt;/pre&gt;&lt;script&gt;' page/index.html; grep -q '&lt;b&gt;&amp;' a.svg
        grep -q xp2_7 page/index.html; grep -q data:image/svg page/index.html; grep -q 'data:image/gif' page/index.html";
    check(script, 0, "")
}

#[test]
fn a_hauls_words_stay_text_in_its_page_and_its_sheet() -> Result<()> {
    let script = r"set -e; life census --soups 3 --seed '<b>' -o h.json > /dev/null
        sed -i 's/xs6_696/zz_<i>/; s/^{\(.format.:.life-census.\),\(.*\)}$/{\2,\1}/' h.json
        life describe h.json -o page > /dev/null
        grep -c '<b>0\|<i>' page/index.html | grep -qx 0; grep -q '&lt;b&gt;0' page/index.html
        grep -q 'zz_&lt;i&gt;' page/index.html; grep -q 'period 2' page/index.html
        printf '#N <i>\n3o!' > a.rle; life sheet a.rle block -o a.svg; grep -q '&lt;i&gt;' a.svg
        life sheet h.json -o a.png";
    check(script, 0, "left out")
}

#[test]
fn a_sheet_refuses_mixed_rules_unfit_flags_and_to_replace_an_input() -> Result<()> {
    check("life sheet glider b36s23/xq4_153 -o a.rle", 2, "--rule puts all in one")?;
    check("life sheet glider -o a.png --format rle", 2, "--format is for a pattern")?;
    check("life sheet glider -o a.rle --theme light", 2, "--theme is for a picture")?;
    check("life sheet glider --rule B3/S23:T9,9 -o a.rle", 2, "leave out the grid")?;
    check(
        "life census --soups 1 --seed a -o h.json; (echo; cat h.json) | life describe - -o d --max-generations 9",
        2,
        "and this is a haul",
    )?;
    check("life sheet glider blinker.rle -o blinker.rle", 2, "is also an input")?;
    check(
        "life census --soups 1 --seed a -o h.json; life sheet glider -o h.json",
        2,
        "would lose a haul",
    )
}

#[test]
fn a_page_does_not_replace_someone_elses() -> Result<()> {
    check("ln old.rle index.html; life describe blinker.rle -o .", 2, "is some other page")
}

#[test]
fn a_conversion_goes_on_when_nobody_reads_its_reports() -> Result<()> {
    check(
        "for n in {1..30}; do cp blinker.rle $n.in; done; life *.in --out-dir out | true; ls out | wc -l | grep -qx 30",
        0,
        "",
    )
}
