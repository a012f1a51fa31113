use grid::{Grid, Point, Rect};
use show::{Align, Frame, Hue, Theme};

/// Each pixel's level, as a digit.
fn levels(frame: &Frame) -> Vec<String> {
    let digit = |ink: &show::Ink| char::from(b".123456789"[(ink.level() * 9.0).round() as usize]);
    frame.pixels().rows().map(|row| row.iter().map(digit).collect()).collect()
}

fn two_by_two() -> Grid<show::Ink> {
    Grid::new(2, 2, [1.0, 2.0, 0.0, 9.0].map(|level| Hue::Sea.at(level / 9.0)).into())
}

#[test]
fn a_mosaic_is_cut_off_at_every_edge() {
    let mut frame = Frame::new(4, 3);
    frame.mosaic(&two_by_two(), [-1.0, -2.0], 3.0);
    assert_eq!(levels(&frame), ["1122", "..99", "..99"]);
    for corner in [[-1e9, 0.0], [1e9, 0.0], [0.0, 1e9]] {
        frame.clear();
        frame.mosaic(&two_by_two(), corner, 3.0);
        assert_eq!(levels(&frame), ["...."; 3]);
    }
}

#[test]
fn large_cells_stand_apart() {
    let mut frame = Frame::new(8, 5);
    frame.mosaic(&two_by_two(), [0.0, 0.0], 4.0);
    assert_eq!(levels(&frame), ["111.222.", "111.222.", "111.222.", "........", "....999."]);
}

#[test]
fn a_terminals_text_stays_text_and_is_whole_or_absent() {
    let mut frame = Frame::for_terminal(8, 2);
    let ink = Hue::Grey.at(1.0);
    frame.text(Rect::new(Point::new(1, 2), 6, 2), Align::Right, "4\x1b2", ink);
    frame.text(Rect::new(Point::new(0, 0), 2, 2), Align::Left, "123", ink);
    frame.text(Rect::new(Point::new(6, 0), 9, 2), Align::Left, "123", ink);
    let labels: Vec<_> = frame.labels().iter().map(|label| (label.at, &*label.text)).collect();
    assert_eq!(labels, [(Point::new(4, 1), "4?2")]);
    assert_eq!(levels(&frame), ["........"; 4]);
}

#[test]
fn a_pictures_text_shrinks_to_stay_in_its_box() {
    let rect = Rect::new(Point::new(10, 10), 40, 60);
    for text in ["8", "88", "888888"] {
        let mut frame = Frame::new(60, 80);
        frame.text(rect, Align::Centre, text, Hue::Grey.at(1.0));
        let inked: Vec<_> =
            frame.rect().points().filter(|&at| frame.pixels()[at].level() > 0.5).collect();
        assert!(inked.len() > 50 && inked.iter().all(|&at| rect.contains(at)), "{text}");
    }
}

#[test]
fn a_pictures_text_has_greek_letters_arrows_and_signs() {
    let drawn = |letter: char| {
        let mut frame = Frame::new(14, 32);
        frame.text(frame.rect(), Align::Left, &letter.to_string(), Hue::Grey.at(1.0));
        levels(&frame)
    };
    let letters = " ?×őłαβπΩ←→↑↓↔↖↗↘↙≤≥≠≈∞…";
    let pictures: std::collections::BTreeSet<_> = letters.chars().map(drawn).collect();
    assert_eq!(pictures.len(), letters.chars().count());
    assert_eq!(['—', '”', '⇒', '\u{a0}', '💀'].map(drawn), ['-', '"', '→', ' ', '?'].map(drawn));
}

#[test]
fn painting_gives_each_pixel_its_themes_colour() {
    let mut frame = Frame::new(2, 1);
    frame.fill(Rect::new(Point::new(1, 0), 5, 5), Hue::Fire.at(1.0));
    let mut rgba = [0; 8];
    frame.paint(&Theme::Light.palette(), &mut rgba);
    assert_eq!(rgba, [0xff, 0xff, 0xff, 0xff, 0xa3, 0x12, 0x0f, 0xff]);
}
