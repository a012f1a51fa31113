//! From comments to commands, and back.
//!
//! A script is the words between `[[` and `]]`, which may be on different lines. The `[[` is a word of
//! its own, unlike a wiki link's. The `]]` need not be, so a matrix in a comment ends where it should.
//! A word that starts with a quote opens a string, and the first that ends with one closes it. Each
//! word knows its place, so a script can be changed without touching the text around it.

use std::borrow::Cow;
use std::ops::Range;

/// Words past this many are not read.
pub const MAX_WORDS: usize = 1 << 20;
/// A larger number is out of range. Up to here a float counts every cell.
const MAX_NUMBER: f64 = 1e15;

/// The commands whose first argument is a name, which may be spelt like a command.
const TAKE_NAME: [&str; 10] = [
    "COLOR",
    "COLOUR",
    "LINEAR",
    "BEZIER",
    "PASTEMODE",
    "PASTE",
    "RLE",
    "RECIPE",
    "THEME",
    "SHADER",
];
/// The words that are only ever arguments.
const OPTIONS: &str = "OFF FIXED EVERY INITIAL LEFT RIGHT CENTER RANDCELLS XT YT \
                       IDENTITY FLIP FLIPX FLIPY SWAPXY SWAPXYFLIP RCW RCCW";

/// The quotes that open a string, and those that close each. Phones and word processors curl them.
const QUOTES: [(char, &[char]); 2] = [('"', &['"']), ('“', &['”', '"'])];

/// A word or a string.
#[derive(Debug)]
pub struct Word<'a> {
    /// A string has its quotes, and one blank between its words.
    pub text: Cow<'a, str>,
    /// The number of a comment and a byte in it, for its start and for its end.
    pub place: Range<(usize, usize)>,
}

impl Word<'_> {
    /// Its value, if it is a decimal or a fraction such as `-1/3`, and is in range.
    pub fn number(&self) -> Option<f64> {
        self.any_number().filter(|number| number.abs() <= MAX_NUMBER)
    }

    /// The text between the quotes, if it is a string.
    pub fn string(&self) -> Option<&str> {
        let (rest, closing) = after_quote(&self.text)?;
        Some(rest.strip_suffix(closing).unwrap_or(rest))
    }

    /// Whether it is written as a number, in range or not.
    pub fn is_numeric(&self) -> bool {
        self.any_number().is_some()
    }

    fn any_number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((&self.text, "1"));
        let has_digit = above.contains(|c: char| c.is_ascii_digit());
        Some(above.parse::<f64>().ok().filter(|_| has_digit)? / below.parse::<f64>().ok()?)
    }

    /// Whether it could go on with the runs of an RLE, and is no command.
    fn is_runs(&self) -> bool {
        let is_symbol = |c| matches!(c, '0'..='9' | 'A'..='X' | 'b' | 'o'..='z' | '.' | '$' | '!');
        self.text.chars().all(is_symbol) && self.text.contains(|c: char| !c.is_ascii_uppercase())
    }
}

/// A command's name, and then its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a>(pub &'a [Word<'a>]);

impl<'a> Command<'a> {
    pub fn name(self) -> &'a str {
        &self.0[0].text
    }

    pub fn arguments(self) -> &'a [Word<'a>] {
        &self.0[1..]
    }

    /// The first `N` arguments, if they are all numbers.
    pub fn numbers<const N: usize>(self) -> Option<[f64; N]> {
        let mut numbers = [0.0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.arguments().get(index)?.number()?;
        }
        Some(numbers)
    }

    /// Whether it makes a label, or sets a part of the style that later ones have here.
    pub fn is_about_labels(self) -> bool {
        match self.name().strip_prefix("LABEL") {
            Some(ending) => {
                matches!(ending, "" | "SIZE" | "T" | "TRACK" | "VIEWDIST" | "ZOOMRANGE")
            }
            None => matches!(self.name(), "COLOR" | "COLOUR") && self.has("LABEL"),
        }
    }

    /// Whether a word such as `OFF` is among the arguments.
    pub fn has(self, option: &str) -> bool {
        self.arguments().iter().any(|word| word.text == option)
    }
}

/// The words of every script in the comments, up to [`MAX_WORDS`]. Each `]]` is among them, so that no
/// command takes an argument from the next block.
pub fn words(comments: &[String]) -> Vec<Word<'_>> {
    // The quotes that would close the last word, while it is an open string.
    let (mut words, mut is_in_script, mut closing) = (Vec::<Word<'_>>::new(), false, None);
    for (line, comment) in comments.iter().enumerate() {
        if !is_in_script && !opens_script(comment) {
            continue;
        }
        for whole in comment.split(is_blank).filter(|text| !text.is_empty()) {
            if words.len() >= MAX_WORDS {
                words.truncate(MAX_WORDS);
                return words;
            } else if !is_in_script || closing.is_none() && whole == "[[" {
                is_in_script = whole == "[[";
                continue;
            }
            let quotes = closing.or(after_quote(whole).map(|(_, quotes)| quotes));
            let end = whole
                .match_indices("]]")
                .map(|(at, _)| at)
                .find(|&at| quotes.is_none_or(|quotes| whole[..at].ends_with(quotes)));
            let (text, start) = (
                &whole[..end.unwrap_or(whole.len())],
                whole.as_ptr().addr() - comment.as_ptr().addr(),
            );
            let place = (line, start)..(line, start + text.len());
            let brackets = place.end..(line, place.end.1 + "]]".len());
            if let Some(string) = words.last_mut().filter(|_| closing.is_some()) {
                string.text.to_mut().extend([" ", text]);
                string.place.end = place.end;
            } else if !text.is_empty() {
                words.push(Word { text: text.into(), place });
            }
            (closing, is_in_script) = (quotes.filter(|&it| !text.ends_with(it)), end.is_none());
            words.extend(end.map(|_| Word { text: "]]".into(), place: brackets }));
        }
    }
    // A string that is never closed has swallowed whatever followed it.
    words.truncate(words.len() - usize::from(closing.is_some()));
    words
}

/// Whether a comment has `[[` as a word of its own.
pub fn opens_script(comment: &str) -> bool {
    comment.contains("[[") && comment.split(is_blank).any(|word| word == "[[")
}

fn is_blank(letter: char) -> bool {
    letter.is_ascii_whitespace() || letter == '{' || letter == '}'
}

/// What follows the quote that `text` starts with, and the quotes that close it.
fn after_quote(text: &str) -> Option<(&str, &'static [char])> {
    QUOTES.iter().find_map(|&(opening, closing)| Some((text.strip_prefix(opening)?, closing)))
}

/// The commands that the words make. One that is unknown takes the numbers after it.
pub fn commands<'a>(mut words: &'a [Word<'a>]) -> impl Iterator<Item = Command<'a>> + Clone {
    std::iter::from_fn(move || {
        let name = &*words.first()?.text;
        let is_argument = |index: usize| {
            let (word, before) = (&words[index], &words[index - 1]);
            match name {
                _ if word.text == "]]" || name == "]]" || before.string().is_some() => false,
                _ if index == 1 && TAKE_NAME.contains(&name) => true,
                "RLE" if index == 2 => true,
                "COLOR" | "COLOUR" if index == 2 && before.text == "LABEL" => true,
                "RLE" | "PASTE" if word.is_runs() && !before.text.ends_with('!') => true,
                "LABEL" | "TITLE" if word.string().is_some() => true,
                // It may name a recipe.
                "PASTET" if word.text.starts_with(char::is_lowercase) => true,
                _ => word.is_numeric() || OPTIONS.split(' ').any(|option| option == word.text),
            }
        };
        let length = (1..words.len()).find(|&index| !is_argument(index)).unwrap_or(words.len());
        Some(Command(words.split_off(..length)?))
    })
}

/// Changes to a script, which are given in the order of their places.
#[derive(Debug, Default)]
pub struct Edits(Vec<(usize, Range<usize>, String)>);

impl Edits {
    /// Writes other text in place of a word that is no string.
    pub fn replace(&mut self, word: &Word<'_>, text: impl Into<String>) {
        let Range { start: (line, start), end: (_, end) } = word.place;
        self.0.push((line, start..end, text.into()));
    }

    /// Writes another string in place of one that may span several of the `comments`.
    pub fn replace_string(&mut self, word: &Word<'_>, comments: &[String], mut string: String) {
        let Range { start: (first, start), end: (last, end) } = word.place;
        for (line, comment) in (first..=last).zip(&comments[first..]) {
            let start = if line == first { start } else { 0 };
            let end = if line == last { end } else { comment.len() };
            self.0.push((line, start..end, std::mem::take(&mut string)));
        }
    }

    /// Gives a word another value, to a millionth. One that has it already keeps its spelling.
    pub fn set(&mut self, word: &Word<'_>, value: f64) {
        if word.number().is_some_and(|own| (own - value).abs() > 1e-7) {
            // Adding zero drops the sign of a negative one.
            self.replace(word, ((value * 1e6).round() / 1e6 + 0.0).to_string());
        }
    }

    /// Ends the script before a command and starts it again after, so that its words are only a comment.
    pub fn disable(&mut self, Command(words): Command<'_>) {
        let ((first, start), (last, end)) =
            (words[0].place.start, words[words.len() - 1].place.end);
        self.0.extend([(first, start..start, "]] ".into()), (last, end..end, " [[".into())]);
    }

    /// Changes the comments that the words came from.
    pub fn apply(self, comments: &mut [String]) {
        for edits in self.0.chunk_by(|a, b| a.0 == b.0) {
            let (comment, mut new, mut done) = (&mut comments[edits[0].0], String::new(), 0);
            for (_, bytes, text) in edits {
                new.extend([&comment[done..bytes.start], text]);
                done = bytes.end;
            }
            new.push_str(&comment[done..]);
            *comment = new.replace(" [[]]", "").replace(" [[ ]]", "").replace("[[ ]] ", "");
        }
    }
}
