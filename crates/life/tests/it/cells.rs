//! The quadtree against a plain set.

use life::{BigInt, Cells, Point, Position, Rect, Turn};
use proptest::prelude::*;

use crate::model::Set;
use crate::{points, seeded};

/// Some points, and the same as cells whose tree lies at an odd offset.
fn sets() -> impl Strategy<Value = (Set, Cells)> {
    let point = |reach: i64| (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y));
    let set = prop_oneof![Just(9), Just(150), Just(1 << 40)]
        .prop_flat_map(move |reach| prop::collection::btree_set(point(reach), 0..80));
    (set, point(200)).prop_map(|(set, offset)| {
        let cells: Cells = set.iter().map(|&cell| cell - offset).collect();
        (set, cells.moved(&offset.into()))
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn counts_and_bounds((set, cells) in sets()) {
        prop_assert_eq!(cells.points().unwrap().collect::<Vec<_>>(), set.iter().copied().collect::<Vec<_>>());
        prop_assert_eq!(cells.population(), set.len().into());
        let span = |axis: fn(&Point) -> i64| set.iter().map(axis).min().zip(set.iter().map(axis).max());
        let expected = span(|p| p.x).zip(span(|p| p.y)).map(|((left, right), (top, bottom))| {
            Rect::new(Point::new(left, top), right - left + 1, bottom - top + 1)
        });
        prop_assert_eq!(cells.bounds().map(|bounds| bounds.to_rect().unwrap()), expected);
    }

    #[test]
    fn unions_and_differences((a, ours) in sets(), (b, theirs) in sets()) {
        prop_assert_eq!(points(&ours.with(&theirs).unwrap()), &a | &b);
        prop_assert_eq!(points(&ours.without(&theirs).unwrap()), &a - &b);
        prop_assert_eq!(points(&ours.within(&theirs).unwrap()), &a & &b);
        prop_assert_eq!(ours == theirs, a == b);
        prop_assert_eq!(ours == ours.moved(&Point::new(0, 1).into()), a.is_empty());
        prop_assert_eq!(ours, a.into_iter().collect::<Cells>());
    }

    #[test]
    fn single_cells((set, cells) in sets()) {
        for point in set.iter().flat_map(|&cell| Rect::new(cell, 1, 1).grown(1).points()) {
            prop_assert_eq!(cells.get(&point.into()), set.contains(&point));
        }
    }

    #[test]
    fn crops((set, cells) in sets(), x in -170..20i64, y in -170..20i64, width in 0..300i64, height in prop_oneof![0..300i64, Just(128), Just(1 << 41)]) {
        let rect = Rect::new(Point::new(x, y), width, height);
        let expected: Set = set.into_iter().filter(|&cell| rect.contains(cell)).collect();
        prop_assert_eq!(points(&cells.crop(&rect.into()).unwrap()), expected);
    }

    #[test]
    fn turns((set, cells) in sets()) {
        for (turn, [xx, xy, yx, yy]) in [
            (Turn::Rotate90, [0, -1, 1, 0]),
            (Turn::Rotate180, [-1, 0, 0, -1]),
            (Turn::Rotate270, [0, 1, -1, 0]),
            (Turn::FlipX, [-1, 0, 0, 1]),
            (Turn::FlipY, [1, 0, 0, -1]),
        ] {
            let expected: Set = set.iter().map(|&Point { x, y }| Point::new(xx * x + xy * y, yx * x + yy * y)).collect();
            prop_assert_eq!(points(&cells.turned(turn)), expected);
        }
    }

    #[test]
    fn pictures((set, cells) in sets(), x in -170..20i64, y in -170..20i64, zoom in 0..=6u32) {
        let picture = cells.density(&Point::new(x, y).into(), zoom, 37, 21);
        for pixel in picture.rect().points() {
            let square = Rect::new(Point::new(x, y) + pixel * (1 << zoom), 1 << zoom, 1 << zoom);
            let count = set.iter().filter(|&&cell| square.contains(cell)).count();
            prop_assert_eq!(picture[pixel].to_bits(), (count as f32 / (1 << (2 * zoom)) as f32).to_bits());
        }
    }
}

#[test]
fn a_lone_cell_shows_from_any_distance() {
    let far = BigInt::from(1) << 500u32;
    let cell = Cells::from_iter([Point::ORIGIN]).moved(&Position { x: far.clone(), y: -far });
    let corner = Position { x: BigInt::from(-1) << 502u32, y: BigInt::from(-1) << 502u32 };
    let picture = cell.density(&corner, 500, 8, 8);
    let lit: Vec<_> = picture.rect().points().filter(|&pixel| picture[pixel] > 0.0).collect();
    assert_eq!(lit, [Point::new(5, 3)]);
}

#[test]
fn any_points_can_be_collected() {
    let cells: Cells = [i64::MIN, i64::MAX].map(|far| Point::new(far, far)).into_iter().collect();
    let bounds = cells.bounds().unwrap();
    assert_eq!((bounds.corner.y, bounds.height), (i64::MIN.into(), (1u128 << 64).into()));
}
