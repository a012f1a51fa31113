//! Which format a text is in, by its content.

use text::{Error, Source, has_word};

use super::{Draft, apgcode, life105, life106, macrocell, matrix, plaintext, rle};

type Reader = fn(&mut Draft<'_>) -> Result<(), Error>;

pub fn reader(source: &Source<'_>) -> Result<Reader, Error> {
    let first = source.as_str().trim_ascii_start();
    let refuse = |cause: &str| Err(source.error(first, cause));
    match first.as_bytes() {
        [b'[', b'M', ..] => return Ok(macrocell::read),
        [b'{', ..] if first.lines().next().is_some_and(|line| line.contains("life-history")) => {
            return refuse("this is a history log, not a pattern: open it with `life replay`");
        }
        _ if first.starts_with("#MCell") => {
            return refuse(
                "this is the MCell format, which life does not read: save it as RLE in Golly",
            );
        }
        _ if rle::header(source).is_some() => return Ok(rle::read),
        [b'!', ..] => return Ok(plaintext::read),
        _ if plaintext::is_of_hashes(source) => return Ok(plaintext::read),
        _ => {}
    }
    let mut remarks = source.lines().take_while(|line| line.starts_with('#'));
    let mut body = source.lines().filter(|line| !line.starts_with('#'));
    let line = body.clone().next().unwrap_or_default();
    let is_xlife = remarks.any(|remark| {
        remark == "#N" || ["#Life", "#P", "#R ", "#r "].iter().any(|tag| remark.starts_with(tag))
    });
    // A line of nothing but `o` and counts may be RLE or a picture, so a later one decides.
    let telling = body.clone().find(|line| !is_made_of(line, "o")).unwrap_or_default();
    let runs = telling.split('!').next().unwrap_or_default();

    Ok(if apgcode::is_one(line) {
        apgcode::read
    } else if telling.contains(['$', 'b', '!']) && is_made_of(runs, "bo$.A") {
        rle::read
    } else if life106::is_pair(line) && (is_xlife || is_list_of_pairs(body.clone())) {
        life106::read
    } else if is_xlife {
        life105::read
    } else if line.starts_with('[') || line.starts_with(['0', '1']) && is_made_of(line, ".,;") {
        matrix::read
    } else if line.contains(['.', 'O', 'o', '*'])
        && (!has_word(&line.replace(['O', 'o'], ".")) || line.starts_with('.'))
    {
        plaintext::read
    } else if body
        .find(|line| !has_word(line) || line.starts_with('['))
        .is_some_and(|line| line.starts_with(['0', '1', '[']) || is_made_of(line, ",;"))
    {
        matrix::read
    } else if line.is_empty() {
        return refuse("there are comments here, but no cells");
    } else {
        return Err(source.error(
            line,
            "this is no pattern that life knows: it reads RLE, plaintext, Life 1.05 and 1.06, \
             macrocell, apgcodes, and matrices of 0 and 1",
        ));
    })
}

/// Whether a line has only digits, blanks and the `allowed` characters.
fn is_made_of(line: &str, allowed: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || " \t".contains(c) || allowed.contains(c))
}

/// Whether these lines are coordinates, and not a matrix of two columns.
fn is_list_of_pairs<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_cell = |word| matches!(word, "0" | "1");
    lines.clone().all(life106::is_pair)
        && !lines.all(|line| line.split_ascii_whitespace().all(is_cell))
}
