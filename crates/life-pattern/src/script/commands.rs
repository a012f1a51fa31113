//! From comments to commands, and back.
//!
//! A script is the words between `[[` and `]]`, which may be on different lines. A word that starts
//! with `"` opens a string, and the first that ends with one closes it. Each word knows its place, so
//! a script can be changed without touching the text around it.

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
        let rest = self.text.strip_prefix('"')?;
        Some(rest.strip_suffix('"').unwrap_or(rest))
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

    /// Whether a word such as `OFF` is among the arguments.
    pub fn has(self, option: &str) -> bool {
        self.arguments().iter().any(|word| word.text == option)
    }
}

/// The words of every script in the comments, up to [`MAX_WORDS`]. Each `]]` is among them, so that no
/// command takes an argument from the next block.
pub fn words(comments: &[String]) -> Vec<Word<'_>> {
    let is_blank = |c: char| c.is_ascii_whitespace() || c == '{' || c == '}';
    let (mut words, mut is_in_script, mut is_in_string) = (Vec::<Word<'_>>::new(), false, false);
    for (line, comment) in comments.iter().enumerate() {
        if !is_in_script && !comment.contains("[[") {
            continue;
        }
        for text in comment.split(is_blank).filter(|text| !text.is_empty()) {
            let start = text.as_ptr().addr() - comment.as_ptr().addr();
            let place = (line, start)..(line, start + text.len());
            if words.len() == MAX_WORDS {
                return words;
            } else if let Some(string) = words.last_mut().filter(|_| is_in_string) {
                string.text.to_mut().extend([" ", text]);
                (string.place.end, is_in_string) = (place.end, !text.ends_with('"'));
            } else if text == "[[" {
                is_in_script = true;
            } else if is_in_script {
                is_in_script = text != "]]";
                is_in_string = text.starts_with('"') && !text.ends_with('"');
                words.push(Word { text: text.into(), place });
            }
        }
    }
    // A string that is never closed has swallowed whatever followed it.
    words.truncate(words.len() - usize::from(is_in_string));
    words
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
            *comment = new.replace(" [[ ]]", "").replace("[[ ]] ", "");
        }
    }
}
