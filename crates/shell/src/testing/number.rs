//! The answer in the output of a puzzle's solution.

use text::quoted;

/// The last number in a program's output. It may be written as `1656`, `1,656` or `1656.0`.
///
/// # Errors
/// If there is no number, or the last one is not whole.
pub fn last_number(output: &str) -> Result<i64, String> {
    let output = text::without_escapes(output);
    let end = output.rfind(|c: char| c.is_ascii_digit()).ok_or("it printed no number")? + 1;
    let mut start = start_of_digits(&output[..end]);
    // Each of these takes in the digits before a mark: of an exponent, a fraction, and thousands.
    for mark in ["e+", "e-", "."] {
        start = before_mark(&output[..start], mark).unwrap_or(start);
    }
    while output[start..end].split([',', '.']).next().is_some_and(|group| group.len() == 3)
        && let Some(group) = before_mark(&output[..start], ",")
        && start - group <= "000,".len()
    {
        start = group;
    }
    let is_sign = |rest: &str| !rest.ends_with(|c: char| c.is_alphanumeric() || c == '-');
    start -= usize::from(output[..start].strip_suffix('-').is_some_and(is_sign));

    let number = &output[start..end];
    let plain = number.replace(',', "");
    // A number past 64 bits is read as the nearest one that fits. Both are wrong answers.
    let whole = plain.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i64);
    (plain.parse().ok().or(whole))
        .ok_or_else(|| format!("the last number that it printed, {}, is not whole", quoted(number)))
}

fn start_of_digits(text: &str) -> usize {
    text.trim_end_matches(|c: char| c.is_ascii_digit()).len()
}

/// If the text ends in digits and then this mark, where those digits start.
fn before_mark(text: &str, mark: &str) -> Option<usize> {
    let rest = text.strip_suffix(mark)?;
    Some(start_of_digits(rest)).filter(|&start| start < rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_may_be_printed_in_any_usual_way() {
        for output in [
            "1656",
            "Part 1: 1656.\r\n",
            "Day 11 --1656--",
            "part-1656",
            "\x1b[1;32m1656\x1b[0m\n",
            "(195, np.int64(1656))",
            "[195,1656]",
            "1,656 flashes",
            "1656.0",
            "1.656e+03",
            "答え…1656",
        ] {
            assert_eq!(last_number(output), Ok(1656), "{output}");
        }
        let others = ["1656,195", "x = -1", "1,234,567", "18446744073709551615"];
        assert_eq!(others.map(last_number), [195, -1, 1_234_567, i64::MAX].map(Ok));
    }

    #[test]
    fn a_time_is_no_answer() {
        assert!(last_number("1656\nin 0.25 s").unwrap_err().contains("`0.25`"));
        assert!(last_number("None\n").unwrap_err().contains("no number"));
    }
}
