//! Seeded random inputs.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use text::{Error, grouped};

/// The most numbers that [`generate`] puts on all boards together.
pub const MAX_GENERATED: u64 = 1_000_000_000;

/// The most numbers that [`generate`] puts on one board.
pub const MAX_GENERATED_BOARD: u64 = 1_000_000;

/// The text of a random game: the draws, and then a board at a time. A seed gives the same game on
/// every machine and in every release.
///
/// As in the puzzle, there are four times as many numbers as a board holds, each is drawn once, and
/// none stands twice on a board.
///
/// # Errors
/// If the game would be empty, is past a limit, or would be read back as another.
pub fn generate(
    boards: u64,
    (rows, columns): (u64, u64),
    seed: u64,
) -> Result<impl ExactSizeIterator<Item = String>, Error> {
    check(boards, rows, columns)?;
    let (cells, columns) = ((rows * columns) as usize, columns as usize);
    let mut random = Pcg32::seed_from_u64(seed);
    let mut pool: Vec<u32> = (0..4 * cells as u32).collect();
    let width = (pool.len() - 1).to_string().len();
    // Each number, padded, is written out only once.
    let padded = pool.iter().fold(String::new(), |all, number| all + &format!("{number:width$}"));
    let pieces = 1 + boards as usize;
    Ok((0..pieces).map(move |board| {
        if board == 0 {
            let draws = deal(&mut pool, 4 * cells, &mut random).iter().map(u32::to_string);
            return draws.collect::<Vec<_>>().join(",") + "\n";
        }
        let mut text = String::with_capacity(1 + cells * (width + 1)) + "\n";
        for row in deal(&mut pool, cells, &mut random).chunks(columns) {
            for &number in row {
                text.push_str(&padded[number as usize * width..][..width]);
                text.push(' ');
            }
            text.pop();
            text.push('\n');
        }
        text
    }))
}

fn check(boards: u64, rows: u64, columns: u64) -> Result<(), Error> {
    let over = |what, limit| {
        Err(Error::limit(format!("{what} over the limit of {} numbers", grouped(limit))))
    };
    let cells = rows.saturating_mul(columns);
    if boards == 0 || cells == 0 {
        Err(Error::new("a game has at least one board, with at least one number"))
    } else if cells > MAX_GENERATED_BOARD {
        over("each board is", MAX_GENERATED_BOARD)
    } else if boards.saturating_mul(cells) > MAX_GENERATED {
        over("the boards are", MAX_GENERATED)
    } else if boards == 1 && rows > columns && rows.is_multiple_of(columns) {
        let squares = rows / columns;
        Err(Error::new(format!(
            "a lone board of {rows}x{columns} would be read back as {squares} square boards"
        )))
    } else {
        Ok(())
    }
}

/// The start of a Fisher-Yates shuffle.
fn deal<'a>(pool: &'a mut [u32], count: usize, random: &mut Pcg32) -> &'a [u32] {
    for index in 0..count {
        let offset = (u64::from(random.next_u32()) * (pool.len() - index) as u64) >> 32;
        pool.swap(index, index + offset as usize);
    }
    &pool[..count]
}
