//! A rectangle of digits.

use grid::Grid;

use crate::{Error, Note, Source, has_word, plural};

impl Source<'_> {
    /// Reads a rectangle of digits up to `largest`, packed or separated by spaces, tabs, commas or
    /// semicolons. A title above it is skipped, with a note.
    ///
    /// # Errors
    /// If the text is anything else, or if the title looks like a damaged first row.
    pub fn digits(&self, largest: u8) -> Result<(Grid<u8>, Option<Note>), Error> {
        let titles = self.lines().take_while(|line| !is_packed(line, largest) && has_word(line));
        let mut rows = self.lines().skip(titles.clone().count());
        let Some(first) = rows.next() else {
            return Err(self.error(self.as_str().trim_ascii_start(), "found no rows of digits"));
        };
        let mut cells = Vec::with_capacity(self.as_str().len());
        self.push_row(first, largest, &mut cells)?;
        let width = cells.len();
        if let Some(title) = titles.clone().find(|title| hides_row(title, width)) {
            let cause =
                "this is neither a title nor a row: it has letters, and most of a row's digits";
            return Err(self.error(title, cause));
        }

        let (mut above, mut double_spaced) = (first, None);
        for row in rows {
            let start = cells.len();
            self.push_row(row, largest, &mut cells)?;
            if cells.len() - start != width {
                return Err(self.ragged(row, cells.len() - start, width));
            }
            let gap = &self.as_str()[self.offset(above) + above.len()..self.offset(row)];
            let spaced = gap.len() > 1 && gap.matches('\n').count() > 1;
            if *double_spaced.get_or_insert(spaced) != spaced {
                let after_gap = if spaced { row } else { above };
                return Err(
                    self.error(after_gap, "an empty line above this row splits the grid in two")
                );
            }
            above = row;
        }
        let note = titles.clone().next().map(|title| self.skipped_title(title));
        Ok((Grid::new(width, cells.len() / width, cells), note))
    }

    fn push_row(&self, row: &str, largest: u8, cells: &mut Vec<u8>) -> Result<(), Error> {
        if is_packed(row, largest) {
            cells.extend(row.bytes().map(|digit| digit - b'0'));
            return Ok(());
        }
        let expected = |found: &str| self.expected(&format!("a digit from 0 to {largest}"), found);
        let is_stray = |c: char| c.to_digit(10).is_none_or(|digit| digit > largest.into());
        if let Some(stray) = row.matches(|c| is_stray(c) && !" \t,;".contains(c)).next() {
            return Err(expected(stray));
        }
        // A spreadsheet pads a row with separators.
        let fields = row.trim_end_matches([',', ';', ' ', '\t']);
        if is_packed(fields, largest) && !fields.is_empty() {
            return self.push_row(fields, largest, cells);
        }
        for field in fields.split([',', ';']) {
            if field.trim_ascii().is_empty() {
                return Err(self.error(field, "a digit is missing here"));
            }
            for value in field.split_ascii_whitespace() {
                let &[digit] = value.as_bytes() else { return Err(expected(value)) };
                cells.push(digit - b'0');
            }
        }
        Ok(())
    }

    fn ragged(&self, row: &str, found: usize, width: usize) -> Error {
        let extra = row.matches(|c: char| c.is_ascii_digit()).nth(width);
        self.error(
            extra.unwrap_or(&row[row.len()..]),
            format!("this row has {}, but the first has {width}", plural(found, "digit")),
        )
    }
}

fn is_packed(row: &str, largest: u8) -> bool {
    row.bytes().fold(true, |packed, byte| packed & (byte.wrapping_sub(b'0') <= largest))
}

/// Whether a title holds over half of a row's digits, so that skipping it may drop a row.
fn hides_row(title: &str, width: usize) -> bool {
    2 * title.bytes().filter(u8::is_ascii_digit).count() > width
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str) -> Result<(Grid<u8>, Option<Note>), Error> {
        Source::new(text)?.digits(9)
    }

    #[test]
    fn every_separator_gives_the_same_grid() {
        for text in
            ["123\n456", "1 2 3\n4\t5\t6", "1,2,3,\n4; 5; 6", "123\n\n456", "Day 4\n123\n456"]
        {
            assert_eq!(read(text).unwrap().0, Grid::new(3, 2, vec![1, 2, 3, 4, 5, 6]), "{text:?}");
        }
    }

    #[test]
    fn faults_are_placed() {
        for (text, start) in [
            ("123\n45", "f:2:3: this row has 2 digits, but the first has 3"),
            ("123\n4567", "f:2:4: this row has 4 digits"),
            ("1 2 3\n4 10 6", "f:2:3: expected a digit from 0 to 9, found `10`"),
            ("1,,3\n4,5,6", "f:1:3: a digit is missing"),
            (",,,", "f:1:1: a digit is missing"),
            ("OO345\n12345", "f:1:1: this is neither a title nor a row"),
            ("12\n34\n\n56\n78", "f:4:1: an empty line"),
            ("12\n\n34\n56", "f:3:1: an empty line"),
            ("only words", "f:1:1: found no rows"),
        ] {
            let report = read(text).unwrap_err().in_file("f");
            assert!(report.starts_with(start), "{report}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_digit_is_lost_or_made_up(text in "[0-9 ,;\t\r\n\u{a0}]{0,12}") {
            if let Ok((grid, _)) = read(&text) {
                let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|d| d - b'0').collect();
                prop_assert_eq!(grid.cells(), digits);
            }
        }
    }
}
