//! What the Life community calls the commonest objects of B3/S23, after LifeWiki and Catagolue.

use life_rule::Rule;

/// The hundred commonest still lifes and eater 2, and then oscillators, ships and what grows.
const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs6_696", "beehive"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs14_69bqic", "paperclip"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs9_4aar", "hat"),
    ("xs10_35ako", "very long ship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs12_raar", "mirrored table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs8_312ko", "canoe"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs10_32qr", "block on table"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs10_69ar", "loop"),
    ("xs7_3lo", "long snake"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs14_39e0e93", "cis-mirrored bookend"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs14_6is079c", "cis-rotated bookend"),
    ("xs11_g0s453z11", "elevener"),
    ("xs20_3lkkl3z32w23", "mirrored dock"),
    ("xs12_330f96", "block on cap"),
    ("xs11_ggm952z1", "trans-loaf with tail"),
    ("xs10_358gkc", "cis-shillelagh"),
    ("xs14_69e0eic", "trans-mirrored bun"),
    ("xs12_330fho", "trans-block on long bookend"),
    ("xs10_g0s252z11", "tub with nine"),
    ("xs10_0drz32", "broken snake"),
    ("xs14_39e0eic", "trans-bookend and bun"),
    ("xs12_178c453", "eater head siamese eater tail"),
    ("xs12_178br", "block on cover"),
    ("xs15_j1u06a4z11", "cis-boat on dock"),
    ("xs12_3hu066", "cis-block on long bookend"),
    ("xs8_31248c", "very long snake"),
    ("xs10_3215ac", "boat with long tail"),
    ("xs9_312453", "long shillelagh"),
    ("xs13_g88m96z121", "beehive at loaf"),
    ("xs15_259e0eic", "trans-bun and wing"),
    ("xs10_3542ac", "long integral"),
    ("xs9_25a84c", "tub with long tail"),
    ("xs14_39e0e96", "cis-bookend and bun"),
    ("xs8_32qk", "hook with tail"),
    ("xs11_69lic", "loaf siamese loaf"),
    ("xs9_g0g853z11", "long canoe"),
    ("xs11_178jd", "eleven loop"),
    ("xs13_4a960ui", "cis-loaf on table"),
    ("xs11_178kic", "cis-loaf with tail"),
    ("xs16_69bob96", "symmetric scorpion"),
    ("xs10_1784ko", "claw with tail"),
    ("xs15_3lkm96z01", "bee hat"),
    ("xs18_69is0si96", "cis-mirrored dove"),
    ("xs14_g8o0e96z121", "trans-rotated bun"),
    ("xs16_259e0e952", "cis-mirrored wing"),
    ("xs13_69e0mq", "trans-snake on bun"),
    ("xs12_256o8a6", "boat tie eater tail"),
    ("xs12_2egm93", "snorkel loop"),
    ("xs12_6960ui", "beehive on table"),
    ("xs11_2530f9", "cis-boat on table"),
    ("xs10_ggka52z1", "trans-barge with tail"),
    ("xs15_3lk453z121", "trans-boat on dock"),
    ("xs14_6960uic", "beehive on cap"),
    ("xs12_o4q552z01", "beehive at beehive"),
    ("xs13_0g8o653z121", "long boat tie ship"),
    ("xs13_2530f96", "cis-boat on cap"),
    ("xs12_2egm96", "beehive with hooked tail"),
    ("xs11_g0s253z11", "trans-boat with nine"),
    ("xs15_4a9raic", "15-bent-paperclip"),
    ("xs12_0ggm96z32", "beehive with nine"),
    ("xs10_g8ka52z01", "very long barge"),
    ("xs11_ggka53z1", "trans-long boat with tail"),
    ("xs15_259e0e96", "cis-bun and wing"),
    ("xs11_2ege13", "hungry hat"),
    ("xs11_2560ui", "trans-boat on table"),
    ("xs19_4aar0rbzx121", "eater 2"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp2_g8gid1e8z1226", "great on-off"),
    ("xp2_rhewehr", "spark coil"),
    ("xp4_37bkic", "mold"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp2_882030kgz010602", "phoenix"),
    ("xp3_4hh186z07", "caterer"),
    ("xp3_695qc8zx33", "jam"),
    ("xp3_s471174sz11744711", "cross"),
    ("xp4_ssj3744zw3", "mazing"),
    ("xp4_gg0g88bbgz11078c9a7066zy033", "pinwheel"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp5_3pmwmp3zx11", "fumarole"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp7_0g88b5oz1255kk3033zy011", "burloaferimeter"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp8_4b23021eaz57840c4d2", "Kok's galaxy"),
    ("xp9_32acxca23zy0cuczggkcxckggz1y51", "worker bee"),
    ("xp12_032acy0oge2z0g8ow77ggz23y21226", "dinner table"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp16_om999e0e999mozx8kc0ck8", "Rich's p16"),
    ("xp30_oox8k2s3zy3103y531e8", "buckaroo"),
    ("xp30_w33z8kqrqk8zzzw33", "queen bee shuttle"),
    ("xp46_66w33y133w66zzzx3547x7453zzy033", "twin bees shuttle"),
    ("xp100_178cyao8gy0ccy0g8oyac871zye1m31y5322z0g8oyae972xooy079dyao8gz23yzy532", "centinal"),
    ("xp138_w8gw259r84z79431y1go4iszx42rik8w12", "Gabriel's p138"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xq3_16614e8o4aa82cc2", "25P3H1V0.1"),
    ("xq3_3u0228mc53bgzof0882d6koq1", "turtle"),
    ("xq3_mhqkzarahh0heezdhb5", "dart"),
    ("xq3_07gg2u3t0t3u2gg7zcinjq9630369qjniczw1y71", "brain"),
    ("xq3_0keh2ze1k8z7th322az01hs5logzx1221", "wasp"),
    ("xq4_027deee6z4eqscc6", "sidecar"),
    ("xq4_0oorxroozdjio404oijd", "x66"),
    ("xq4_8444sx5889ezhwh4rrez24447xk22ie", "hivenudger"),
    ("xq4_gx18nj88gz662p6401w1eck0gzy0112e68y16jv8zy51675c6", "big glider"),
    ("xq4_y1e3a1zg8w80e705d4q2cz111d8b", "Orion"),
    ("xq4_bh1cgzw1020msze28aehnfzxopp1zw62", "swan"),
    ("xq4_3518ow8c4624zwgc2e0kt288zw33", "Canada goose"),
    ("xq4_go217z1b6koox84szy323", "crab"),
    ("xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421", "spider"),
    ("xq5_88xgxtih8z11dmhmdw111", "30P5H2V0"),
    ("xq6_03m0m3y03m0m3zw3gn3aaaa3ng3zwu97y279uz22qggy2ggq22zxq03q22q30qzxdidy0did", "dragon"),
    ("xq7_7dfxg88gxfd7zw123u2222u321", "weekender"),
    (
        "xq7_ggg0774wguez1130g06mgcc403ju4y1ooz03331oo31gy112w62ec0ac4zy213111igzy4cc0j6mzy831",
        "lobster",
    ),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq10_ss1w1ssz0gommogz0r1gg1rzw5445", "fireship"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
    ("xq12_fh1i0i1hfzw8sms8zxfjf", "Schick engine"),
    ("xq16_gcbgzvgg826frc", "Coe ship"),
    ("xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5", "ecologist"),
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// Groups of objects that often form together.
const CONSTELLATIONS: &[(&str, &str)] = &[
    ("xp2_s01110szw222", "traffic light"),
    ("xs24_y1696z2552wgw2552zy1343", "honey farm"),
    ("xs16_0ggydgj3zop1yd11", "blockade"),
    ("xs24_g8o653wggz11wokc321", "fleet"),
    ("xs28_g88m952g8gz1218kid221", "bakery"),
    ("xp2_ggg07y270gggzy0ey2e", "interchange"),
    ("xs8_rr", "bi-block"),
];

/// The name of the object or constellation with this apgcode, if it has one. In another rule than Life the
/// same cells may do something else, and be called so.
pub fn name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let mut named = NAMES.iter().chain(CONSTELLATIONS);
    named.find(|&&(code, _)| code == apgcode && rule == Rule::LIFE).map(|&(_, name)| name)
}

/// The apgcode and the name of each named object and constellation of Life.
pub fn named_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.iter().chain(CONSTELLATIONS).copied().filter(|(code, _)| code.starts_with('x'))
}

#[cfg(test)]
mod tests {
    use life_pattern::Pattern;

    use super::NAMES;
    use crate::objects::{Cycle, ListStepper, Object};

    #[test]
    fn each_is_one_object_with_just_that_code() {
        for &(code, name) in NAMES.iter().filter(|(code, _)| code.starts_with('x')) {
            let Pattern { cells, rule, .. } = code.parse().unwrap();
            let stepper = ListStepper::new(rule).unwrap();
            let cycle = Cycle::find(&cells.points().unwrap().collect::<Vec<_>>(), &stepper, 199)
                .expect(name);
            let codes: Vec<_> =
                Object::all_in(cycle, &stepper).into_iter().map(|it| it.apgcode).collect();
            assert_eq!(codes, [code], "{name}");
        }
    }
}
