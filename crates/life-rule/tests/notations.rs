//! Each notation, read and written.

use life_rule::{Binary, Form, Rule, RuleFiles};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_spelling_of_life() {
    let spellings = "B3/S23 b3s23 S23/B3 s23b3 23/3 B3/23 23/B3 3/S23 3B/23S B33/S32 B3_S23 B3/S2-3 \
                     23B3 3S23 B3acei3jknqry/S23 Life conway's-life";
    for text in spellings.split(' ').chain(["B3 / S23", "Game of Life"]) {
        assert_eq!(rule(text), Rule::LIFE, "{text}");
    }
}

#[test]
fn rules_print_in_the_canonical_spelling() {
    for (text, printed) in [
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("S23", "B/S23"),
        ("3/23", "B23/S3"),
        ("b2-as12", "B2-a/S12"),
        ("12/2-A", "B2-a/S12"),
        ("B2c2a/S", "B2ac/S"),
        ("B2-aceikn/S8", "B/S8"),
        ("B4aceijkn/S4aceijknq", "B4aceijkn/S4-rtwyz"),
        ("B1-c/S7e", "B1e/S7e"),
        ("34/2h", "B2/S34H"),
        ("b13s012v", "B13/S012V"),
        ("B06/S6H", "B06/S6H"),
        ("b2O3m56s2om4oh", "B2o3m56/S2-p4oH"),
        ("2-p4-mp/2o3m56H", "B2o3m56/S2-p4oH"),
        ("B2omp/S3p3oH", "B2/S3-mH"),
        ("g4b2os2m34h", "2m34/2o/4H"),
        ("B2o/S2m34H/4", "2m34/2o/4H"),
        ("hex life", "B2o3m56/S2-p4oH"),
        ("hexlife", "B3o/S234-o6H"),
        ("Hex Life History", "B2o3m56/S2-p4oHHistory"),
        ("1237/3 | b2s", "B3/S1237|B2/S"),
        ("Life|Seeds", "B3/S23|B2/S"),
        ("Hex Life|HexLife", "B2o3m56/S2-p4oH|B3o/S234-o6H"),
        ("B3/S23|B1/SV", "B3/S23|B1/SV"),
        ("Rule 30", "W30"),
        ("wolfram-110", "W110"),
        ("w030", "W30"),
        ("mapKSzhWP==", "MAPKSzhWA"),
        ("MAPQQDbJMtAARyBALqe8jhYow", "MAPQQDbJMtAARyBALqe8jhYow"),
        (LIFE_MAP, LIFE_MAP),
        ("day&NIGHT", "B3678/S34678"),
        ("B2/S345/4", "345/2/4"),
        ("S345/B2/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("G4/B2/S345", "345/2/4"),
        ("b2s345g4", "345/2/4"),
        ("B2-a/S12/3", "12/2-a/3"),
        ("//3", "//3"),
        ("34/2/4h", "34/2/4H"),
        ("23/3/2", "23/3/2"),
        ("MAPKSzhWA==/C3", "MAPKSzhWA/3"),
        ("MAPKSz/3A", "MAPKSz/3A"),
        ("b3/s23history", "LifeHistory"),
        ("B3/S23VSuper", "LifeVSuper"),
        ("HighLifeHistory", "B36/S23History"),
        ("StateInvestigator", "LifeInvestigator"),
        ("5,34,45,34,58", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("r5,c2,m1,s34..58,b34..45,nm", BOSCO),
        ("g3r2b3t4s5t6", "R2,C3,M1,S5..6,B3..4,NM"),
        ("R2,C2,S9,4-6,7,B,NM", "R2,C0,S4-7,9,B"),
        ("R1,C0,S2,B3,N@A5H", "R1,C0,S2,B3,N@A5H"),
        ("r1,c0,s2,b3,nw1a1b0c1d1", "R1,C0,S2,B3,NW1A1B0C1D1"),
        ("Conway++", "B3/S234c"),
        ("Conway++History", "B3/S234cHistory"),
        ("3-4 life", "B34/S34"),
        ("R1,C3,S2,B3,NW111909111,012L", "R1,C3,S2,B3,NW111909111,012L"),
        ("modJvN-32", "Hutton32"),
        ("jvn-29", "JvN29"),
    ] {
        assert_eq!(rule(text).to_string(), printed);
    }
    for (name, spelling) in Rule::NAMED {
        assert_eq!(rule(name).to_string(), *spelling);
    }
}

#[test]
fn a_rule_is_compiled_to_its_simplest_form() {
    for text in [LIFE_MAP, "AntiLife"] {
        assert_eq!(rule(text).compile().form, Form::Binary(Binary::Life), "{text}");
    }
    assert!(matches!(rule("B013568/S01").compile().form, Form::Binary(Binary::Totalistic(_))));
    for (text, alternates, is_isotropic) in [
        ("tlife", false, true),
        ("B0/S", true, true),
        ("B0/S6H", false, false),
        ("B1/SV", false, true),
        ("W30", false, false),
        ("Life|Seeds", true, true),
        ("Life|Life", false, true),
        ("Life|MAPVqkgZQ", true, false),
    ] {
        let compiled = rule(text).compile();
        assert_eq!(
            (compiled.alternates, compiled.is_isotropic),
            (alternates, is_isotropic),
            "{text}"
        );
    }
}

#[test]
fn weights_of_one_run_as_the_plain_neighbourhood_does() {
    let steps = |text| rule(text).range().unwrap().steps();
    for (weighted, plain) in [
        ("R1,C0,S2-3,B0,3,NW111101111,01", "R1,C0,S2-3,B0,3"),
        ("R1,C0,M1,S2..9,B3..3,NW111101111", "R1,C0,S2-8,B3"),
        ("R1,C0,M1,S9..9,B0..3,NW111101111", "R1,C0,S,B0-3"),
    ] {
        assert_eq!(steps(weighted), steps(plain), "{weighted}");
    }
}

#[test]
fn next_says_whether_any_arrangement_will_do() {
    let counts =
        |text, alive| (0..12).filter(|&count| rule(text).next(alive, count)).collect::<Vec<_>>();
    assert_eq!(counts("B3/S2-i34q", true), [2, 3, 4]);
    assert_eq!(counts("B026/S34H", false), [0, 2, 6]);
    assert_eq!(counts("B36/S23", false), [3, 6]);
}

#[test]
fn a_fault_has_its_place_and_its_cause() {
    for (text, offset, words) in [
        ("B2z/S23", 2, "character 3: 2 takes only the letters aceikn, and is followed by `z`"),
        ("B3 / S 2 z", 9, "character 10"),
        ("B0a/S", 2, "0 takes no letters"),
        ("B9/S23", 1, "a cell has only 8 neighbours"),
        ("B7/S2H", 1, "only 6"),
        ("B2/S5V", 4, "only 4"),
        ("B2a/S2H", 2, "2 takes only the letters omp"),
        ("B5o/S2H", 2, "5 takes no letters"),
        ("B2o/S2m", 2, "end in H"),
        ("B2e/S2V", 2, "takes no letters"),
        ("B3/S23 | B9/S", 10, "only 8"),
        ("B3/S23|", 7, "each side of the bar"),
        ("B3/S23|B2/S|B1/S", 11, "only two rules"),
        ("Jelly|Life", 0, "only two rules"),
        ("B3/S23|B02/S", 7, "cannot have B0"),
        ("B3/S23|B2/SH", 7, "hexagonal grid"),
        ("/2/3|/3/3", 0, "only rules of two states"),
        ("B3/S23|B2/SHistory", 7, "only rules of two states"),
        ("W30|W110", 0, "Wolfram rules cannot"),
        ("Life|B4/S34L", 5, "triangular"),
        ("rule 45", 5, "even"),
        ("W137", 1, "W110 is this rule with 0 and 1 exchanged"),
        ("W105", 1, "W150 gives the same rows"),
        ("30", 0, "Wolfram's rule 30 is W30"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 0, "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", 0, "Margolus"),
        ("Critters", 0, "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", 0, "PCA"),
        ("PCA_4", 0, "PCA (partitioned)"),
        ("B45/S23L", 0, "triangular"),
        ("B4X/S34LVHistory", 0, "triangular"),
        ("23/45/3LE", 0, "triangular"),
        ("b2s2lb/3", 0, "triangular"),
        ("B1/S12HT", 0, "tripod"),
        ("3D4,7/5,8", 0, "run 3D"),
        ("R1/T3/C3/NM", 0, "cyclic"),
        ("b3s23f0k4l5", 0, "BSFKL"),
        ("B22a/S", 2, "twice"),
        ("B2a2/S", 3, "twice"),
        ("B2-a2-c/S", 4, "twice"),
        ("B3/B3", 3, "one half must be B"),
        ("N3/S23", 0, "expected a number of neighbours, found `N`"),
        ("B3/S2é", 5, "found `é`"),
        ("B3/S2,3", 5, "found `,`"),
        ("3", 0, "which numbers are for birth"),
        ("3B", 0, "which numbers are for birth"),
        ("Life+", 0, "is unknown"),
        ("Seeds*", 0, "is unknown"),
        ("HighLife--", 0, "is unknown"),
        ("-Life", 0, "is unknown"),
        ("R1,C0,M1,S2..10,B3..3,NW111101111", 10, "at most 9"),
        ("W31", 1, "even"),
        ("W256", 1, "W254"),
        ("W3o", 2, "expected a digit"),
        ("MAPAAAA", 3, "here has 4"),
        ("MAPKSzhWA=", 9, "found `=`"),
        ("HihgLife", 0, "the nearest name is `HighLife`"),
        ("34 Lfie", 0, "the nearest name is `34 Life`"),
        ("Langtons-Loops", 0, "is unknown, and no file"),
        ("", 0, "is unknown, and no file"),
        ("3-State-Loop", 0, "no file `3-State-Loop.rule`"),
        ("./Two.rule", 0, "only its name, `Two`"),
        ("/2/257", 3, "from 2 to 256 states"),
        ("/02/3", 0, "cannot have B0"),
        ("g3b9s", 3, "only 8"),
        ("B0/S2History", 0, "B0 needs"),
        ("R501,C0,S1,B1", 1, "from 1 to 500"),
        ("R51,C0,S1,B1,NG", 1, "from 1 to 50"),
        ("R1,C0,M0,S2..9,B3..3,NM", 10, "at most 8"),
        ("R1,C0,S3-2,B3", 7, "3 is more than 2"),
        ("R1,C3,S2,B0", 10, "must stay empty"),
        ("R1,C0,S2,B3,NQ", 13, "a neighbourhood"),
        ("R1,C0,S2,B3,N@abc", 13, "takes 2 hexadecimal digits"),
        ("R1,C0,B3,S2", 5, "expected `,S`"),
    ] {
        let (at, error) = RuleFiles::default().read(text, None).unwrap_err();
        assert!(
            at == offset && error.message().contains(text) && error.message().contains(words),
            "{at} {error}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_refused_or_reads_back(text in "(MAP|rule|[BbSsWwgr])?[0-9aceiknzomplhvBSé/_=,| -]{0,9}|B([1-4]-?[omp]{0,2}){0,3}/SH( ?\\| ?[0-6é]{0,2}/[0-3][omp]?H)?|B([0-8]-?[ace]{0,2}){0,4}/S([2-6]-?[aikn]{0,3}){0,4}|R[1-3],C[0-4],(M[01],)?S[0-9,.-]{0,5},B[0-9,.-]{0,4}(,N[MLG2#@W][0-9a-f]{0,9}H?)?|[0-8]{0,2}/[0-8]{0,2}/[0-9]{0,3}[HV]?") {
        match RuleFiles::default().read(&text, None) {
            Ok(read) => prop_assert_eq!(rule(&read.to_string()), read),
            Err((offset, _)) => prop_assert!(text.is_char_boundary(offset)),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// A random table is as intricate as a base rule can be.
    #[test]
    fn any_base_rule_takes_more_states(map in "MAP[A-Z][A-Za-z0-9+/]{84}A") {
        for (suffix, states) in [("History", 7), ("Super", 26), ("Investigator", 21), ("/256", 256)] {
            prop_assert_eq!(rule(&format!("{map}{suffix}")).diagram().states(), states);
        }
    }
}
