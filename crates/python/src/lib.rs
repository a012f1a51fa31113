//! `life._core`, the compiled part of the Python package. It converts arguments, calls `life`, and
//! converts the result.
//!
//! The rest is in `python/life/`: `_arrays.py` turns any NumPy array into bytes, `_records.py` turns the
//! library's JSON into objects, and `_core.pyi` has the types of what is here. A doc comment on an item
//! that Python sees is its docstring, and the examples in it are run as doctests.

#![cfg(feature = "extension")]
#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands arguments over by value")]

mod boards;
mod drive;
mod errors;
mod numbers;
mod pattern;
mod read;
mod search;
mod study;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::boards::{count_boards, states, step, step_boards};
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::read::{load, names, unpickle_v1};
    #[pymodule_export]
    use crate::search::periodic;
    #[pymodule_export]
    use crate::study::{census, collide, soup};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python has this name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
