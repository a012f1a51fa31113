//! The names that people call rules by.

use crate::family::Family;
use crate::notation::marked;

/// Each name, and its rule in the canonical spelling.
pub const NAMED: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Banks-I", "B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78"),
    ("Bugs", "B3567/S15678"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("Goat Flock", "B2in3/S123a"),
    ("Hexagonal Life", "B2/S34H"),
    ("HighLife", "B36/S23"),
    ("HoneyLife", "B38/S238"),
    ("Iceballs", "B25678/S5678"),
    ("Just Friends", "B2-a/S12"),
    ("klife", "B34n/S23"),
    ("LeapLife", "B2n3/S23-q"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Salad", "B2i34c/S2-i3"),
    ("Seeds", "B2/S"),
    ("Serviettes", "B234/S"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    // Isotropic hexagonal.
    ("22da", "B2/S2-mH"),
    ("Hex Inverse Fire", "B2-m4-m56/S2m34m56H"),
    ("Hex Life", "B2o3m56/S2-p4oH"),
    ("HexLife", "B3o/S234-o6H"),
    ("Hexrule b2o", "B2o/S2m34H"),
    // Two that take turns.
    ("alternlife", "B13/S012345678|B/S15"),
    ("Dotlesslife", "B3/S23|B/S12345678"),
    ("Fizzler", "B13/S3|B/S345678"),
    ("Jelly", "B3/S135|B2/S5"),
    ("Phoenix", "B24/S|B35/S"),
    ("SparklessLife", "B3/S23|B/S1c2345678"),
    // Generations.
    ("Brian's Brain", "/2/3"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Star Wars", "345/2/4"),
    // Larger than Life.
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    // Those that have only a name.
    ("LifeHistory", "LifeHistory"),
    ("LifeSuper", "LifeSuper"),
    ("WireWorld", "WireWorld"),
    ("JvN29", "JvN29"),
    ("Nobili32", "Nobili32"),
    ("Hutton32", "Hutton32"),
];

/// Further names that are read, but that [`NAMED`] does not list.
const ALSO: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway++", "B3/S234c"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("StateInvestigator", "LifeInvestigator"),
    ("modJvN-32", "Hutton32"),
    ("JvN-32", "Nobili32"),
    ("Day and Night", "B3678/S34678"),
    ("comb395", "B3/S1237|B2/S"),
    ("comb625", "B3/S348|B2/S356"),
    ("Move", "B368/S245"),
    ("Persian Rug", "B234/S"),
];

/// The rule of this name, which may have a suffix, as `HighLifeHistory` does.
pub fn find(name: &str) -> Option<Family> {
    let with_suffix = || {
        let (base, marks) = marked::split(name.trim())?;
        let base = base.strip_suffix(['-', '_']).unwrap_or(base);
        Some(format!("{}{}", spelling(base)?, marks.suffix()))
    };
    Family::read(&spelling(name).map(String::from).or_else(with_suffix)?)?.ok()
}

/// The spelling of the rule of this name. Where two names differ only in their blanks, as `Hex Life`
/// and `HexLife` do, those must be right.
fn spelling(name: &str) -> Option<&'static str> {
    let simple = simplified(name);
    let mut alike: Vec<_> =
        NAMED.iter().chain(ALSO).filter(|(known, _)| simplified(known) == simple).collect();
    if alike.len() > 1 {
        alike.retain(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    }
    alike.first().map(|&&(_, rule)| rule)
}

/// The name that `name` is most like, if it could be a slip for that.
pub fn nearest(name: &str) -> Option<&'static str> {
    let name: String = simplified(name).chars().take(64).collect();
    let distance = |known: &str| strsim::osa_distance(&simplified(known), &name);
    let nearest =
        NAMED.iter().chain(ALSO).map(|&(known, _)| known).min_by_key(|known| distance(known));
    nearest.filter(|known| 5 * distance(known) <= 2 * name.len())
}

/// A name in lower case, without blanks and without the marks that only join its words. Any other
/// mark is a part of the name: `Conway++` is not `Conway`.
fn simplified(name: &str) -> String {
    let name: Vec<char> = name.to_lowercase().chars().filter(|c| !c.is_whitespace()).collect();
    let joins_words = |at: usize| {
        let beside = [at.wrapping_sub(1), at + 1].map(|at| name.get(at));
        "-_&'’./".contains(name[at])
            && beside.iter().all(|c| c.is_some_and(|c| c.is_alphanumeric()))
    };
    (0..name.len()).filter(|&at| !joins_words(at)).map(|at| name[at]).collect()
}
