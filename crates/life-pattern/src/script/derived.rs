//! The name, the author and the comments of a pattern that is made from another.

use super::commands::{Edits, opens_script, words};
use super::label::{quoted, unquoted};
use crate::Pattern;

impl Pattern {
    /// Takes out the name and the author. A script that shows them, as `#N` or `#O`, gets them spelt out.
    ///
    /// ```
    /// # use life_pattern::Pattern;
    /// let mut pattern: Pattern = "#O Ada\n#C [[ LABEL 0 3 8 \"by #O\" ]]\n3o!".parse()?;
    /// assert_eq!(pattern.take_credits(), [None, Some("Ada".into())]);
    /// assert_eq!(pattern.labels()[0].text, "by Ada");
    /// # Ok::<(), text::Error>(())
    /// ```
    pub fn take_credits(&mut self) -> [Option<String>; 2] {
        let mut edits = Edits::default();
        for word in words(&self.comments) {
            if let Some(string) = word.string().filter(|it| it.contains("#N") || it.contains("#O"))
            {
                let (text, counts) = unquoted(string, self);
                edits.replace_string(&word, &self.comments, quoted(&text, &counts));
            }
        }
        edits.apply(&mut self.comments);
        [self.name.take(), self.author.take()]
    }

    /// Drops the name, the author, and each comment that holds no part of a script.
    #[doc(hidden)]
    pub fn keep_only_script(&mut self) {
        self.take_credits();
        let mut is_kept: Vec<_> = self.comments.iter().map(|it| opens_script(it)).collect();
        for word in words(&self.comments) {
            is_kept[word.place.start.0..=word.place.end.0].fill(true);
        }
        let mut is_kept = is_kept.into_iter();
        self.comments.retain(|_| is_kept.next() == Some(true));
    }

    /// Whether it has each comment of an `original`, in order. Their script may have been rewritten for it.
    #[doc(hidden)]
    pub fn has_comments_of(&self, original: &Self) -> bool {
        let has_all = |comments: &[String]| {
            let mut own = self.comments.iter();
            comments.iter().all(|comment| own.any(|it| it == comment))
        };
        has_all(&original.comments)
            || self.anchor.as_ref().is_some_and(|anchor| has_all(&original.comments_for(anchor)))
    }
}
