//! Drawing a scene at any scale.
//!
//! Only at an even scale, which is a whole number or a power of two, do all cells get the same pixels.
//! At any other the scene is drawn twice, at the even scales on either side. Each pixel takes the mean
//! of what it covers in each of those pictures, and the two are mixed by how near their scales are. So
//! a zoom has no moiré, and whatever differs from one even scale to the next fades in.
//!
//! ```text
//! at 1      █·█·       ╮
//! at 2      ██··██··   ╯ at 1.5    █▒·█▒·
//! ```
//!
//! Means are taken of light, not of sRGB, or a line would dim whenever it lay across two pixels.

use std::ops::Range;

use grid::Grid;

use crate::camera::even_scales;
use crate::figure::Figure;
use crate::{Frame, Ink, Palette, Scene, Theme, View};

/// Light is rounded to so many steps of each of red, green and blue, to look up its ink.
const STEPS: usize = 64;

/// Red, green and blue, less the background's. The fourth makes it a vector.
type Light = [f32; 4];

pub struct Resampler {
    palette: Palette,
    lights: [Light; 256],
    /// The nearest ink to each colour that has been met.
    nearest: Vec<Option<Ink>>,
}

/// The scene at an even scale.
struct Layer {
    frame: Frame,
    /// Its pixels to one of the picture's.
    ratio: f64,
    /// Where the picture's top-left corner is in it.
    corner: [f64; 2],
    weight: f32,
}

impl Resampler {
    /// Inks are mixed as the dark theme shows them. Each has the same place in the light one.
    pub fn new(own_colours: &[[u8; 3]]) -> Self {
        let palette = Theme::Dark.palette_with(own_colours);
        let light =
            |[red, green, blue]: [u8; 3]| [red, green, blue, 0].map(|it| f32::from(it).powi(2));
        let lights = palette.map(|colour| add(light(colour), light(palette[0]), -1.0));
        let mut nearest = vec![None; STEPS.pow(3)];
        for index in (0..=u8::MAX).rev() {
            nearest[slot(palette[usize::from(index)])] = Some(Ink::from_index(index));
        }
        Self { palette, lights, nearest }
    }

    /// Does what [`Scene::draw`] does, at any scale.
    pub fn draw(&mut self, scene: &mut dyn Scene, frame: &mut Frame, view: &View, phase: f32) {
        let [lower, upper] = even_scales(view.scale);
        if lower >= view.scale {
            return scene.draw(frame, view, phase);
        }
        let is_of_shapes = frame.shapes.is_some();
        let mut layer =
            |scale, weight| Layer::new(scene, view, phase, (scale, weight), is_of_shapes);
        if let Some(shapes) = &mut frame.shapes {
            let Layer { frame, ratio, corner, .. } = layer(upper, 1.0);
            let part = Figure::Scaled(frame.shapes.unwrap_or_default(), ratio.recip(), corner);
            return shapes.push((part, Ink::NONE));
        }
        let part = ((view.scale - lower) / (upper - lower)).min(1.0) as f32;
        let weights = [(lower, 1.0 - part), (upper, part)].into_iter().filter(|it| it.1 > 0.0);
        let layers: Vec<Layer> = weights.map(|(scale, weight)| layer(scale, weight)).collect();
        self.mix(&layers, &mut frame.pixels);
    }

    fn mix(&mut self, layers: &[Layer], picture: &mut Grid<Ink>) {
        let width = picture.width();
        let columns: Vec<Vec<_>> =
            layers.iter().map(|layer| (0..width).map(|x| layer.shares(0, x)).collect()).collect();
        let (mut line, mut sums) = (Vec::new(), Vec::new());
        for (y, row) in picture.cells_mut().chunks_mut(width).enumerate() {
            sums.clear();
            for (layer, columns) in layers.iter().zip(&columns) {
                if !self.mean_of_rows(layer, y, &mut line) {
                    continue;
                }
                sums.resize(width, Light::default());
                for (sum, (pixels, shares)) in sums.iter_mut().zip(columns) {
                    let covered = line[pixels.clone()].iter().zip(shares);
                    *sum = covered.fold(*sum, |sum, (&light, &share)| add(sum, light, share));
                }
            }
            for (pixel, sum) in row.iter_mut().zip(&sums) {
                if sum.iter().any(|&light| light != 0.0) {
                    *pixel = self.ink(*sum);
                }
            }
        }
    }

    /// Sets `line` to the weighted mean of a layer's rows under row `y`, and tells whether any is lit.
    fn mean_of_rows(&self, layer: &Layer, y: usize, line: &mut Vec<Light>) -> bool {
        let ((rows, shares), pixels) = (layer.shares(1, y), layer.frame.pixels());
        line.clear();
        for (row, share) in rows.zip(shares) {
            let row = &pixels.cells()[row * pixels.width()..][..pixels.width()];
            if row.iter().fold(0, |any, ink| any | ink.index()) != 0 {
                line.resize(row.len(), Light::default());
                for (sum, ink) in line.iter_mut().zip(row) {
                    *sum = add(*sum, self.lights[usize::from(ink.index())], share * layer.weight);
                }
            }
        }
        !line.is_empty()
    }

    fn ink(&mut self, light: Light) -> Ink {
        let palette = &self.palette;
        let colour = [0, 1, 2]
            .map(|at| ((light[at] + f32::from(palette[0][at]).powi(2)).sqrt() + 0.5) as u8);
        *self.nearest[slot(colour)].get_or_insert_with(|| {
            // The eye is keenest for green, and least keen for blue.
            let distance = |&index: &u8| {
                let [red, green, blue] = [0, 1, 2].map(|at| {
                    u32::from(palette[usize::from(index)][at].abs_diff(colour[at])).pow(2)
                });
                2 * red + 7 * green + blue
            };
            Ink::from_index((0..u8::MAX).min_by_key(distance).unwrap_or_default())
        })
    }
}

impl Layer {
    fn new(
        scene: &mut dyn Scene,
        view: &View,
        phase: f32,
        (scale, weight): (f64, f32),
        is_of_shapes: bool,
    ) -> Self {
        let ratio = scale / view.scale;
        let size = view.size.map(|side| (side * ratio).ceil() + 4.0);
        let mut frame = Frame::new(size[0] as usize, size[1] as usize);
        frame.shapes = is_of_shapes.then(Vec::new);
        // The view grows by under two pixels, which moves the cells' edges onto the pixels' edges.
        let mut own = View { scale, size, ..view.clone() };
        let edge = own.blocks().pixel;
        own.size = [0, 1].map(|axis| size[axis] + 2.0 * (-edge[axis]).rem_euclid(1.0));
        scene.draw(&mut frame, &own, phase);
        let corner = [0, 1].map(|axis| (own.size[axis] - view.size[axis] * ratio) / 2.0);
        Self { frame, ratio, corner, weight }
    }

    /// Along an axis: its pixels under one of the picture's, and the share of each. The ratio is at
    /// most 2, so they are at most three.
    fn shares(&self, axis: usize, pixel: usize) -> (Range<usize>, [f32; 3]) {
        let start = self.corner[axis] + pixel as f64 * self.ratio;
        let (first, end) = (start.floor(), start + self.ratio);
        let covered = |at: f64| ((end.min(at + 1.0) - start.max(at)).max(0.0) / self.ratio) as f32;
        (first as usize..end.ceil() as usize, [first, first + 1.0, first + 2.0].map(covered))
    }
}

#[inline]
fn add(sum: Light, light: Light, share: f32) -> Light {
    std::array::from_fn(|at| sum[at] + share * light[at])
}

/// Where a colour is in the table of nearest inks.
#[inline]
fn slot(colour: [u8; 3]) -> usize {
    colour.iter().fold(0, |slot, &value| slot * STEPS + usize::from(value) * STEPS / 256)
}
