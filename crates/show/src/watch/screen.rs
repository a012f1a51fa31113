//! What the player shows: the scene, a status line under it, and the keys on request.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use super::colours::Colours;
use super::keys::HELP;
use crate::{Frame, Hue, Ink, Playback, Scene, Theme, brief};

const SPARKLINE_WIDTH: usize = 16;
/// After this many frames without its step, the status line says that it is being worked on.
const PATIENCE: usize = 15;

pub struct Screen {
    pub shows_help: bool,
    colours: Colours,
    frames_waited: usize,
}

impl Screen {
    pub fn new(theme: Theme) -> Self {
        Self { shows_help: false, colours: Colours::detect(theme), frames_waited: 0 }
    }

    pub fn draw(&mut self, playback: &mut Playback<dyn Scene>, buffer: &mut Buffer) {
        let area = buffer.area;
        let Some(rows) = area.height.checked_sub(1).filter(|_| area.width > 0) else { return };
        let mut frame = Frame::for_terminal(area.width.into(), rows.into());
        playback.draw(&mut frame);
        self.frames_waited = if playback.is_working() { self.frames_waited + 1 } else { 0 };

        self.picture(&frame, buffer);
        self.status_line(playback, Rect::new(0, rows, area.width, 1), buffer);
        if self.shows_help {
            self.help(area, buffer);
        }
    }

    fn picture(&self, frame: &Frame, buffer: &mut Buffer) {
        let width = frame.pixels().width();
        let lines = frame.pixels().cells().chunks(2 * width);
        for (cells, line) in buffer.content.chunks_mut(width).zip(lines) {
            for (x, cell) in cells.iter_mut().enumerate() {
                let (symbol, style) = self.colours.pixels(line[x], line[width + x]);
                cell.set_symbol(symbol).set_style(style);
            }
        }
        for label in frame.labels() {
            for (x, letter) in (label.at.x..).zip(label.text.chars()) {
                let paper = frame.pixels()[grid::Point::new(x, 2 * label.at.y)];
                let style = self.colours.letters(label.ink, paper);
                buffer[(x as u16, label.at.y as u16)].set_char(letter).set_style(style);
            }
        }
    }

    /// The step and the counts on the left, the controls on the right. As the terminal narrows,
    /// the least important parts go.
    fn status_line(&self, playback: &Playback<dyn Scene>, area: Rect, buffer: &mut Buffer) {
        let status = playback.scene().status();
        let state = match playback {
            _ if self.frames_waited > PATIENCE => "working",
            _ if playback.is_playing() => "playing",
            _ if playback.is_still() => "paused",
            _ => "moving",
        };
        let controls = format!("{state} {}  ? keys ", speed(playback.speed()));
        let step = format!("{} {}", status.noun, brief(playback.scene().step()));
        let mut counts = status.counts.into_iter().map(|count| (count, Hue::Grey.at(0.8)));

        let mut parts = vec![(step, Hue::Grey.at(1.0))];
        parts.extend(status.news.map(|news| (news, Hue::Fire.at(0.8))));
        parts.extend(counts.next());
        parts.extend(sparkline(&status.trend).map(|line| (line, Hue::Leaf.at(0.7))));
        parts.extend(counts);

        let mut line = Line::default();
        for (text, ink) in parts {
            let part = Span::styled(format!(" {text} "), self.on_panel(ink));
            let fits = line.width() + part.width() + controls.len() < area.width.into();
            if fits || line.width() == 0 {
                line.push_span(part);
            }
        }
        buffer.set_style(area, self.on_panel(Hue::Grey.at(0.6)));
        if line.width() + controls.len() <= area.width.into() {
            Line::raw(controls).right_aligned().render(area, buffer);
        }
        line.render(area, buffer);
    }

    fn help(&self, screen: Rect, buffer: &mut Buffer) {
        let lines = HELP.map(|(keys, action)| {
            let keys = Span::styled(format!("{keys:>11}  "), self.on_panel(Hue::Fire.at(0.8)));
            Line::from_iter([keys, action.into()])
        });
        let size = [37, lines.len() as u16 + 2].map(Constraint::Length);
        let area = screen.centered(size[0], size[1]);
        let block = Block::bordered().border_type(BorderType::Rounded).title(" Keys ");
        Clear.render(area, buffer);
        Paragraph::new(lines.to_vec())
            .block(block.padding(Padding::horizontal(2)))
            .style(self.on_panel(Hue::Grey.at(0.8)))
            .render(area, buffer);
    }

    fn on_panel(&self, ink: Ink) -> Style {
        self.colours.letters(ink, Hue::Grey.at(0.15))
    }
}

fn speed(speed: f64) -> String {
    match speed {
        ..10.0 => format!("{}/s", (speed * 100.0).round() / 100.0),
        ..1e6 => format!("{}/s", text::grouped(speed.round())),
        _ => format!("{speed:.1e}/s"),
    }
}

/// Bars from the least value to the greatest, each for an equal share of `values`.
fn sparkline(values: &[f64]) -> Option<String> {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let least = values.iter().copied().reduce(f64::min)?;
    let range = values.iter().copied().reduce(f64::max)? - least;
    let bars = values.chunks(values.len().div_ceil(SPARKLINE_WIDTH)).map(|share| {
        let mean = share.iter().sum::<f64>() / share.len() as f64;
        BARS[(((mean - least) / range * 7.0).round() as usize).min(7)]
    });
    Some(format!("{:SPARKLINE_WIDTH$}", bars.collect::<String>()))
}
