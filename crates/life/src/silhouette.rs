//! An image as a pattern.

use crate::{Cells, Grid, Pattern, Point, Rect};

/// The least difference from the background, out of 255, that is more than a photograph's noise.
const LEAST_CONTRAST: u8 = 24;

/// What stands out from an image's background, as live cells on the plane. It is scaled down, in proportion,
/// until it fits in `room`. Each pixel is red, green, blue and opacity.
///
/// The background is the median colour of the image's border. So a logo may be dark on light, light on dark, or
/// of any colour on a transparent ground. Of an icon that is drawn on a plate, the plate is left out.
///
/// ```
/// use life::Grid;
///
/// let (gold, blue) = ([255, 200, 0, 255], [0, 0, 90, 255]);
/// let flag = Grid::from_fn(90, 50, |at| if (20..26).contains(&at.y) && at.x < 60 { gold } else { blue });
/// assert_eq!(life::silhouette(&flag, (20, 20)).population(), 40u8.into());
/// ```
pub fn silhouette(image: &Grid<[u8; 4]>, room: (u64, u64)) -> Pattern {
    // A transparent pixel may have any colour, which must not count.
    let image = image.map(|&[red, green, blue, opacity]| {
        let seen = |channel| (u16::from(channel) * u16::from(opacity) / 255) as u8;
        [seen(red), seen(green), seen(blue), opacity]
    });
    let whole = Figure::new(&image, background(&image), |_| true);
    let Figure { contrast, threshold, pixels, rect } = whole.emblem(&image).unwrap_or(whole);
    let Some(Rect { corner, width, height }) = rect else { return Pattern::default() };
    let cropped = Grid::from_fn(width as usize, height as usize, |at| contrast[corner + at]);
    let small = scaled_down(&cropped, room);
    let above = |threshold| small.rect().points().filter(|&at| small[at] > threshold).collect();
    let solid: Vec<_> = above(threshold);
    // Lines that are thinner than a cell fade as they are scaled down. Most of the figure must stay.
    let is_thin = 2 * solid.len() * cropped.cells().len() < pixels.len() * small.cells().len();
    let cells = if is_thin { above(half_mean(small.cells(), 0)) } else { solid };
    cells.into_iter().collect::<Cells>().into()
}

/// The pixels whose contrast with a background is above a threshold.
struct Figure {
    contrast: Grid<u8>,
    threshold: u8,
    pixels: Vec<Point>,
    rect: Option<Rect>,
}

impl Figure {
    /// The figure among the pixels that `count`.
    fn new(image: &Grid<[u8; 4]>, background: [u8; 4], counts: impl Fn(Point) -> bool) -> Self {
        let contrast = Grid::from_fn(image.width(), image.height(), |at| {
            let differences = (0..4).map(|it| image[at][it].abs_diff(background[it]));
            differences.max().filter(|_| counts(at)).unwrap_or(0)
        });
        let threshold = half_mean(contrast.cells(), LEAST_CONTRAST);
        let pixels: Vec<_> = image.rect().points().filter(|&at| contrast[at] > threshold).collect();
        let rect = pixels.iter().map(|&at| Rect::new(at, 1, 1)).reduce(Rect::union);
        Self { contrast, threshold, pixels, rect }
    }

    /// What is drawn on this figure, if it is a plate like that of an app's icon. A plate fills three quarters of
    /// its rectangle, as a disc does, and an emblem covers a twentieth of it or more.
    fn emblem(&self, image: &Grid<[u8; 4]>) -> Option<Self> {
        self.rect.filter(|it| 4 * self.pixels.len() as i64 >= 3 * it.width * it.height)?;
        let plate = median(self.pixels.iter().map(|&at| image[at]).collect());
        // The plate's rim is blended with what is outside it.
        let is_inside = |at: Point| {
            at.neighbours().all(|it| self.contrast.get(it).is_some_and(|&it| it > self.threshold))
        };
        Some(Self::new(image, plate, is_inside))
            .filter(|it| 20 * it.pixels.len() >= self.pixels.len())
    }
}

/// Shades that are scaled down, in proportion, until they fit in `room`. Each is the mean of those that it covers.
pub(crate) fn scaled_down(shades: &Grid<u8>, room: (u64, u64)) -> Grid<u8> {
    let sides = [shades.width(), shades.height()];
    let scale = (room.0 as f64 / sides[0] as f64).min(room.1 as f64 / sides[1] as f64).min(1.0);
    let size = sides.map(|side| ((side as f64 * scale).round() as usize).max(1));
    // Edges are rounded to the nearest pixel, so that no side is favoured.
    let edge = |axis: usize, at: i64| {
        (at * sides[axis] as i64 + size[axis] as i64 / 2) / size[axis] as i64
    };
    Grid::from_fn(size[0], size[1], |Point { x, y }| {
        let corner = Point::new(edge(0, x), edge(1, y));
        let covered = Rect::new(corner, edge(0, x + 1) - corner.x, edge(1, y + 1) - corner.y);
        let (sum, area) = (
            covered.points().map(|at| i64::from(shades[at])).sum::<i64>(),
            covered.width * covered.height,
        );
        ((sum + area / 2) / area) as u8
    })
}

/// The median colour of the border. If a quarter of the border is transparent, as around a logo that
/// touches its edges, the background is too.
fn background(image: &Grid<[u8; 4]>) -> [u8; 4] {
    let inside = image.rect().grown(-1);
    let border = image.rect().points().filter(|&at| !inside.contains(at));
    let border: Vec<_> = border.map(|at| image[at]).collect();
    if 4 * border.iter().filter(|pixel| pixel[3] == 0).count() >= border.len() {
        return [0; 4];
    }
    median(border)
}

/// The median of each channel.
fn median(mut pixels: Vec<[u8; 4]>) -> [u8; 4] {
    let middle = pixels.len() / 2;
    [0, 1, 2, 3].map(|it| pixels.select_nth_unstable_by_key(middle, |pixel| pixel[it]).1[it])
}

/// Half the mean of the contrasts above `least`, or else `least` if that is more.
fn half_mean(contrast: &[u8], least: u8) -> u8 {
    let figure = contrast.iter().filter(|&&it| it > least);
    let (sum, count) = figure.fold((0, 0), |(sum, count), &it| (sum + u64::from(it), count + 1));
    least.max((sum / (2 * count).max(1)) as u8)
}
