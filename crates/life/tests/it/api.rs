//! The public types, by the names that a user has for them. The compiler checks their traits.

use std::fmt::Debug;

use life::*;

const fn is_value<T: Clone + Debug + Send + Sync>() {}
const fn is_machine<T: Debug + Send + Sync>() {}
const fn is_error<T: std::error::Error + Send + Sync>() {}

const _: () = {
    is_value::<(Pattern, Cells, Position, Bounds, Rule, World, WorldChoice, Shape, Classic)>();
    is_value::<(Settings, Engine, Simd, Format, ReadOptions, Change, Replay, Fate)>();
    is_value::<(Grid<f32>, Point, Rect, BigInt, BigUint, InputErrorKind, Note)>();
    is_machine::<(Universe, Timeline, Analysis, show::Playback<Scene>)>();
    is_error::<Error>();
    is_error::<InputError>();
};
