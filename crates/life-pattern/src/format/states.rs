//! The states that a file may use.

use text::Error;

use crate::Rule;

/// What becomes of the numbered states in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct States {
    /// How many the rule has that will be run.
    pub count: u16,
    /// Whether the file's own rule is known to have only two, so that a capital may be a slip.
    pub is_binary: bool,
    /// Whether a file in a History or a Super rule is run in a rule of two states.
    drops_marks: bool,
}

impl States {
    /// For a file in its `own` rule, if that is known, which will be run in `rule`.
    pub fn new(own: Option<Rule>, rule: Rule) -> Self {
        Self {
            count: rule.states(),
            is_binary: own.is_some_and(|own| own.states() == 2),
            drops_marks: rule.states() == 2 && own.and_then(Rule::unmarked).is_some(),
        }
    }

    /// The state of a cell that the file has in this one.
    #[inline]
    pub fn admit(self, state: u32) -> Result<u8, Error> {
        match state {
            _ if state < self.count.into() => Ok(state as u8),
            6 if self.drops_marks => {
                Err(Error::new("this is a wall, which a rule of two states does not have"))
            }
            ..=25 if self.drops_marks => Ok(state as u8 % 2),
            _ if self.count == 2 => Err(Error::new(format!(
                "this cell is in state {state}, but the rule has only dead and alive"
            ))),
            _ => Err(Error::new(format!(
                "this cell is in state {state}, but the rule's last is {}",
                self.count - 1
            ))),
        }
    }
}
