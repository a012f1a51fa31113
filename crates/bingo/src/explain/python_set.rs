//! The order in which Python walks a set of whole numbers.
//!
//! That is the order of their slots in its hash table. A number is its own hash. A search for a
//! free slot tries a short run of neighbours, and then jumps by the hash's higher bits.

/// The slots of a new table, and how many neighbours a search tries before it jumps.
const FIRST_SIZE: usize = 8;
const NEIGHBOURS: usize = 9;

/// The indices of the different `numbers`, in the order in which `set(numbers)` yields them.
pub fn order(numbers: &[u32]) -> Vec<usize> {
    let (mut table, mut used) = (vec![None; FIRST_SIZE], 0);
    for index in 0..numbers.len() {
        used += usize::from(insert(&mut table, numbers, index));
        // A table that is three fifths full grows to over four times its contents.
        if 5 * used >= 3 * (table.len() - 1) {
            let larger = vec![None; (4 * used + 1).next_power_of_two()];
            for index in std::mem::replace(&mut table, larger).into_iter().flatten() {
                insert(&mut table, numbers, index);
            }
        }
    }
    table.into_iter().flatten().collect()
}

/// Returns whether the number is new.
fn insert(table: &mut [Option<usize>], numbers: &[u32], index: usize) -> bool {
    let (number, mask) = (numbers[index], table.len() - 1);
    let (mut start, mut higher_bits) = (number as usize & mask, number as usize);
    loop {
        let end = if start + NEIGHBOURS <= mask { start + NEIGHBOURS } else { start };
        let mut run = table[start..=end].iter_mut();
        if let Some(slot) = run.find(|slot| slot.is_none_or(|other| numbers[other] == number)) {
            return *slot.get_or_insert(index) == index;
        }
        higher_bits >>= 5;
        start = (5 * start + 1 + higher_bits) & mask;
    }
}

#[cfg(test)]
mod tests {
    /// The right-hand sides are what Python 3.11 prints.
    #[test]
    fn numbers_come_out_as_in_python() {
        for (numbers, expected) in [
            (&[70, 61, 15, 29, 90][..], &[70, 15, 61, 90, 29][..]),
            (&[8, 16, 0, 8][..], &[8, 16, 0][..]),
            (&[31, 63, 95, 30, 62][..], &[95, 30, 31, 62, 63][..]),
            (&[64, 32, 96, 0, 1, 33, 7][..], &[64, 0, 32, 96, 1, 33, 7][..]),
        ] {
            let walked: Vec<u32> = super::order(numbers).iter().map(|&it| numbers[it]).collect();
            assert_eq!(walked, expected);
        }
    }
}
