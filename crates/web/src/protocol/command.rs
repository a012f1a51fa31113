//! What the page asks of a session.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::census::{Batch, CensusForm};

/// What a session shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Life,
    Octopus,
    Bingo,
}

/// One request. Those from `Show` to `Board` are for the puzzles, and the rest for Life.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    Resize {
        width: u32,
        height: u32,
        /// The canvas's pixels to one CSS pixel.
        ratio: f64,
    },
    Style {
        dark: bool,
        /// Whether motion is reduced, so that nothing fades, glides or starts to play by itself.
        calm: bool,
    },
    Play,
    PlayBackwards,
    Pause,
    /// Pauses, and gives up whatever is being worked out.
    Cancel,
    Forward,
    Back,
    /// In steps a second.
    Speed {
        speed: f64,
    },
    /// A count as the command line takes it, such as `1e6`.
    GoTo {
        step: String,
    },
    /// To a place on the timeline, from 0 to 1.
    Scrub {
        to: f64,
    },
    Pan {
        by: [f64; 2],
        glide: bool,
    },
    Zoom {
        factor: f64,
        at: [f64; 2],
    },
    /// Zooms in on the nearest part of the pattern, within `reach` pixels if that is given.
    ZoomToPart {
        at: [f64; 2],
        reach: Option<f64>,
    },
    Fit,

    /// Shows the step that answers part 1 or 2.
    Show {
        part: usize,
    },
    /// Names the mistakes that give this answer to a part.
    Explain {
        part: usize,
        answer: String,
    },
    /// Finds the first wrong cell in the grids that a solution has printed.
    Check {
        output: String,
    },
    /// Keeps a board in view, by its number. No text lets it go.
    Board {
        board: String,
    },

    /// Shows the pen in the middle. An empty board is magnified until a cell has `cell` pixels.
    TakePen {
        cell: f64,
    },
    /// Moves the pen to a pixel, or puts it away.
    Point {
        at: Option<[f64; 2]>,
    },
    /// Moves the pen by so many cells.
    Nudge {
        by: [f64; 2],
    },
    /// Starts a stroke at a pixel, or else under the pen. One that starts on its own state erases.
    Press {
        at: Option<[f64; 2]>,
        state: u8,
    },
    /// Starts to frame a selection, or to move one or a stamp.
    Grab {
        at: [f64; 2],
    },
    /// Moves the selection by so many cells, or else the pen. To `extend` is to select with the pen.
    Shift {
        by: [i32; 2],
        extend: bool,
    },
    Edit {
        edit: Edit,
    },
    /// Whether a pattern that is picked or opened becomes a stamp, and does not replace the present one.
    Stamping {
        on: bool,
    },
    /// Goes on with the stroke or the grab.
    Drag {
        to: [f64; 2],
    },
    /// Takes back the stroke or the grab that is under way.
    CancelStroke,
    Undo,
    Redo,
    Clear,
    /// Loads a built-in pattern by its short name, and plays it.
    Classic {
        name: String,
    },
    /// Loads a soup in the shape of a heart, and plays it.
    Heart,
    /// Loads a soup, and plays it.
    Soup {
        soup: Soup,
        /// A world to fill in place of the one that the soup names.
        world: Option<WorldPlan>,
    },
    Rule {
        rule: String,
    },
    /// Turns one transition of an isotropic rule on or off. Without a letter, it is all with that count.
    Toggle {
        survival: bool,
        count: u32,
        letter: Option<char>,
    },
    /// Moves the pattern into another world.
    World {
        world: WorldPlan,
    },
    /// Whether a pattern that is loaded, and has no world of its own, goes into the present one.
    KeepWorld {
        keep: bool,
    },
    /// Steps back, and from the start of the timeline searches for a parent.
    Earlier,
    /// Searches for a parent of what is shown.
    Parent,
    /// Whether the pen marks cells as unknown, and does not draw.
    MarkingUnknown {
        on: bool,
    },
    /// Marks the dead cells that touch a live or an unknown one.
    Surround,
    ClearUnknown,
    /// Searches for the unknown cells that make a still life.
    Complete,
    /// Opens a word, and searches for a soup that turns into it.
    Word {
        word: String,
    },
    /// Opens the figure in an image, and searches for a soup that turns into it.
    Image {
        name: String,
        image: Image,
    },
    /// Marks every object that is like the selection.
    FindAlike,
    /// Goes to the next of the objects that are marked, or to the one before.
    NextMatch {
        back: bool,
    },
    /// Opens a board, and finds the first wrong cell in what a Life program has printed for it.
    CheckLife {
        exercise: Exercise,
    },
    /// Shows a map in place of the pattern, or else the pattern again.
    Map {
        kind: Option<MapChoice>,
    },
    /// Puts a label under the selection, or else under the cells that are in view.
    Label {
        text: String,
    },
    /// Removes the label that is nearest to the middle of the view.
    RemoveLabel,
    Analyse,
    /// Whether the objects in the picture are outlined and named.
    Outline {
        on: bool,
    },
    /// Goes to an object of the ash, or to the next of its kind.
    Find {
        apgcode: String,
    },
    /// Starts a census in the present rule.
    Census {
        form: CensusForm,
    },
    /// Goes on with the soups that the census still lacks.
    ResumeCensus,
    /// Opens one of each of the census's objects, in labelled rows.
    Sheet,
    /// Adds what a searcher has found to the census.
    Tally {
        batch: Batch,
    },
    /// Loads a soup of the census, and goes to the object with this code. Without one, it plays the soup.
    OpenSoup {
        seed: String,
        apgcode: Option<String>,
    },
    Save {
        format: FileFormat,
    },
    Share,
    /// Loads a share link's fragment.
    Follow {
        fragment: String,
    },
}

/// What can be done with a selection or a stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    SelectAll,
    Deselect,
    Copy,
    Cut,
    Delete,
    TurnLeft,
    TurnRight,
    FlipX,
    FlipY,
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, Tsify)]
pub enum MapChoice {
    Heat,
    Period,
}

/// An image that the browser has decoded.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Image {
    pub width: usize,
    /// Each has red in its lowest byte, and then green, blue and opacity.
    pub pixels: Vec<u32>,
}

/// What somebody's own Life program was given, and what it printed.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Exercise {
    pub board: String,
    pub edges: Edges,
    pub generations: String,
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
pub enum Edges {
    Dead,
    Wrapped,
}

/// A random pattern that fills a world.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Soup {
    pub place: SoupPlace,
    /// The side of its torus, or how far it reaches where the world has no end.
    pub side: String,
    pub percent: u8,
    pub seed: String,
    /// Whether its quarters mirror each other.
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub enum SoupPlace {
    #[serde(rename = "This world")]
    ThisWorld,
    Torus,
    Plane,
}

/// A world as the page's form has it. Each kind reads only the fields that it needs.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WorldPlan {
    pub kind: WorldKind,
    pub width: String,
    pub height: String,
    pub size: String,
    /// One of Golly's grids, such as `T160+20,100`.
    pub grid: String,
    /// The squares of a drawn shape, each by its column and row.
    pub tiles: Vec<[u8; 2]>,
    pub tile_side: String,
    pub wrap: bool,
    /// Whether it means the very shape that is in force, which the other fields may only come near.
    #[serde(default)]
    pub keeps_shape: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, Tsify)]
pub enum WorldKind {
    #[default]
    Plane,
    Torus,
    Box,
    Tube,
    Klein,
    Cross,
    Sphere,
    Other,
    Disc,
    Ring,
    Diamond,
    Triangle,
    Hexagon,
    Drawn,
}

/// A format to save in, by its file ending.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FileFormat {
    Rle,
    Mc,
    Gif,
    Png,
}
