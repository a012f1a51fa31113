//! Golly's numbered states, as dead and alive.

use text::Error;

/// The states that a file's own rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    /// Dead and alive.
    Two,
    /// Those of `LifeHistory`, in which the odd ones live.
    History,
    /// Those of a rule that cannot be run, for which the caller has given another.
    Unknown,
}

impl States {
    /// The states of the rule with this name.
    pub fn of(rule: &str, can_run: bool) -> Self {
        match can_run {
            _ if rule.replace([' ', '\t'], "").eq_ignore_ascii_case("LifeHistory") => Self::History,
            true => Self::Two,
            false => Self::Unknown,
        }
    }

    /// Whether a cell in this state lives.
    pub fn is_alive(self, state: u32) -> Result<bool, Error> {
        match (state, self) {
            (0 | 1, _) | (2..=5, Self::History) => Ok(state % 2 == 1),
            (6, Self::History) => {
                Err(Error::new("this is a LifeHistory wall, which plain Life does not have"))
            }
            _ => Err(Error::new(format!(
                "this cell is in state {state}, but the rule has only dead and alive"
            ))),
        }
    }
}
