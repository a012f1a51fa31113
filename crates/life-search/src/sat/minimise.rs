//! Short clauses that say what a table does: its prime implicates.
//!
//! The ten cells of a constraint can be filled in 1,024 ways, of which the table forbids half. A *cube* is all the
//! ways in which the sum of each group of cells lies in some range. If the table forbids them all, one clause does so
//! too. A cube is *prime* if none of its ranges can be widened.

use std::array;

/// The least and the most sum of each group, of which there are at most ten.
pub type Cube = [[u8; 2]; 10];

/// A set of the 1,024 ways.
type Ways = [u64; 16];

const NONE: Ways = [0; 16];

fn ways(has: impl Fn(usize) -> bool) -> Ways {
    array::from_fn(|word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum())
}

fn both(first: &Ways, second: &Ways) -> Ways {
    array::from_fn(|word| first[word] & second[word])
}

fn sum(way: usize, group: usize) -> u8 {
    (way & group).count_ones() as u8
}

/// All the prime cubes. Each group is a set of up to three cells, as bits, and the table must depend only on their sums.
pub fn primes(table: &[bool; 512], groups: &[usize]) -> Vec<Cube> {
    primes_with_ways(table, groups).into_iter().map(|(cube, _)| cube).collect()
}

/// A few prime cubes that together forbid all that the table does, chosen greedily.
pub fn cover(table: &[bool; 512], groups: &[usize]) -> Vec<Cube> {
    let (mut primes, mut chosen) = (primes_with_ways(table, groups), Vec::new());
    let size = |(_, ways): &&(Cube, Ways)| ways.iter().map(|word| word.count_ones()).sum::<u32>();
    while let Some((cube, covered)) = primes.iter().max_by_key(size).copied() {
        chosen.push(cube);
        primes.retain_mut(|(_, left)| {
            *left = both(left, &covered.map(|word| !word));
            *left != NONE
        });
    }
    chosen
}

fn primes_with_ways(table: &[bool; 512], groups: &[usize]) -> Vec<(Cube, Ways)> {
    let is_allowed = |way: usize| table[way % 512] == (way >= 512);
    let allowed = ways(is_allowed);
    // For each group, the ways in which its sum is below 0, below 1, and so on.
    let below =
        |&group| (0..=sum(!0, group) + 1).map(|it| ways(|way| sum(way, group) < it)).collect();
    let below: Vec<Vec<Ways>> = groups.iter().map(below).collect();
    let members = |cube: &Cube| {
        let ranges = cube.iter().zip(&below);
        ranges.fold([!0; 16], |all, (range, below)| {
            let [least, most] = range.map(usize::from);
            array::from_fn(|word| all[word] & !below[least][word] & below[most + 1][word])
        })
    };

    let point = |way| array::from_fn(|index| [groups.get(index).map_or(0, |&it| sum(way, it)); 2]);
    let mut cubes: Vec<Cube> = (0..1024).filter(|&way| !is_allowed(way)).map(point).collect();
    let mut primes = Vec::new();
    while !cubes.is_empty() {
        cubes.sort_unstable_by_key(|cube| {
            cube.as_flattened().iter().fold(0, |key, &it| key << 2 | u64::from(it))
        });
        cubes.dedup();
        for mut cube in std::mem::take(&mut cubes) {
            let before = cubes.len();
            for (index, &group) in groups.iter().enumerate() {
                let range @ [least, most] = cube[index];
                for wider in
                    [[least.saturating_sub(1), most], [least, sum(!0, group).min(most + 1)]]
                {
                    cube[index] = wider;
                    if wider != range && both(&members(&cube), &allowed) == NONE {
                        cubes.push(cube);
                    }
                }
                cube[index] = range;
            }
            if cubes.len() == before {
                primes.push((cube, members(&cube)));
            }
        }
    }
    primes
}
