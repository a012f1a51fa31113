//! `life rules`: the rules that have names, and how to write any other.

use anyhow::Result;
use life::Rule;

const NOTATIONS: &str = "\
Case, spaces and hyphens in a name do not matter, except between Hex Life and HexLife.
Any other rule is written out:

B36/S23                      born with 3 or 6 neighbours, survives with 2 or 3; also b36s23 or 23/36
B3/S2-i34q                   letters choose among the arrangements of so many neighbours
B2/S34H                      six neighbours, on a hexagonal grid
B2o3m56/S2-p4oH              the letters o, m and p choose among the arrangements of those six
B13/S012V                    four neighbours
W30                          one of Wolfram's one-dimensional rules, with an even number up to 254; also `rule 30`
B3/S1237|B2/S                two rules that take turns, the first in even generations; put it in quotes
MAP...                       any table, in base 64
345/2/4                      Generations: survival, birth and the number of states; also B2/S345/C4
B36/S23History               a rule with marks; also Super and Investigator
R5,C0,M1,S34..58,B34..45,NM  Larger than Life, to range 500
R2,C0,S4-7,9,B4,NB           HROT
NAME                         the file NAME.rule: beside the pattern, in --rules DIR, or in Golly";

pub fn run() -> Result<()> {
    let width = Rule::NAMED.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    shell::print(|out, _| {
        for (name, rule) in Rule::NAMED {
            writeln!(out, "{name:width$}  {rule}")?;
        }
        Ok(writeln!(out, "\n{NOTATIONS}")?)
    })
}
