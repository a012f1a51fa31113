//! Each circuit on all 4096 states of twelve cells, against the rule's own table.

use fearless_simd::prelude::*;
use life_rule::{Binary, Compiled, Form, Rule};

use super::{Circuit, Job, Kernel, Lines, Method, ternary};

/// Gives the next state of the middle two of four lines, for each state of the twelve cells.
struct EveryState;

impl Job for EveryState {
    type Word<S: Simd> = S::u64s;
    type Output = Vec<[bool; 2]>;
    const LINES: Lines = Lines::Rows;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S::u64s>>(
        self,
        simd: S,
        mut method: Method<'_, C, S, S::u64s>,
    ) -> Self::Output {
        let (mut results, width) = (Vec::new(), 64 * S::u64s::LEN);
        for first in (0..1 << 12).step_by(width) {
            // The first cell is the highest bit of a state.
            let cell = |index: usize| {
                let bit = |state: usize| (state >> (11 - index) & 1) as u64;
                S::u64s::from_fn(simd, |lane| {
                    (0..64).map(|at| bit(first + 64 * lane + at) << at).sum()
                })
            };
            let next = match &mut method {
                Method::Circuits([circuit, _]) => {
                    let line = |start| circuit.sum(cell(start), cell(start + 1), cell(start + 2));
                    circuit.next([0, 3, 6, 9].map(line), [cell(4), cell(7)])
                }
                Method::Strips(strips) => {
                    for index in 0..12 {
                        strips.planes()[index % 3][index / 3] = cell(index);
                    }
                    *strips.step(0)
                }
            };
            results
                .extend((0..width).map(|at| next.map(|word| word[at / 64] >> (at % 64) & 1 == 1)));
        }
        results
    }
}

fn expected(lives: impl Fn(u16) -> bool) -> Vec<[bool; 2]> {
    (0..1 << 12).map(|state| [lives(state >> 3), lives(state & 511)]).collect()
}

fn by_count(rule: Rule) -> Vec<[bool; 2]> {
    let table: Vec<bool> =
        (0..512u16).map(|nine| rule.next(nine & 16 != 0, (nine & !16).count_ones())).collect();
    expected(|nine| table[usize::from(nine)])
}

fn check(rule: Rule, expected: &[[bool; 2]]) {
    for simd in crate::Simd::available() {
        let Compiled { form: Form::Binary(form), alternates, .. } = rule.compile() else {
            panic!()
        };
        let kernel = Kernel::new(&form, alternates, simd);
        assert!(kernel.run(false, EveryState) == expected, "{rule} on {simd}");
    }
}

#[test]
fn both_circuits_for_life_are_life() {
    let life = by_count(Rule::LIFE);
    check(Rule::LIFE, &life);
    let level = fearless_simd::Level::new();
    assert!(
        fearless_simd::dispatch!(level, simd => EveryState.run(simd, Method::Circuits([ternary::Life(simd); 2])))
            == life
    );
}

/// The circuit is linear in the rule, so the rules of one digit cover all the others.
#[test]
fn the_totalistic_circuit_is_any_such_rule() {
    let single = (1..=8).map(|n| format!("B{n}")).chain((0..=8).map(|n| format!("S{n}")));
    for rule in single.chain(["B36/S23".into(), "B12345678/S012345678".into()]) {
        let rule = rule.parse().unwrap();
        check(rule, &by_count(rule));
    }
}

#[test]
fn networks_and_lookups_are_the_table() {
    for rule in ["Snowflakes", "B2/S34H", "W30", "MAPQQDbJMtAARyBALqe8jhYow"] {
        let rule: Rule = rule.parse().unwrap();
        let Form::Binary(Binary::Table([table, _])) = rule.compile().form else {
            panic!("{rule} is totalistic")
        };
        check(rule, &expected(|nine| table.get(nine)));
    }
}
