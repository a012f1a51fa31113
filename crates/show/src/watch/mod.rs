//! The terminal player.
//!
//! Between two frames the player works on the step that is due, a small budget at a time, and
//! looks for keys in between, so they answer however heavy the step is.

mod canvas;
mod colours;
mod keys;
mod prompt;
mod save;
mod screen;
mod terminal;

use std::time::{Duration, Instant};

use anyhow::Result;
use shell::{Exit, signals};

use self::keys::Request;
pub use self::save::Saver;
use self::screen::Screen;
use self::terminal::Terminal;
use crate::args::{PlaybackFlags, check_step, failure};
use crate::{Playback, Scene, Work};

const FRAME_RATE: u32 = 60;
/// About a millisecond of work.
const BUDGET: Work = 1_000_000;
/// The longest that a picture at rest waits before it looks for a signal.
const IDLE_WAIT: Duration = Duration::from_millis(100);
/// How many of the latest frames `--time` reports on.
const TIMED_FRAMES: usize = 10_000;

/// The flags of `watch`.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None, next_help_heading = "Playing")]
pub struct WatchArgs {
    #[command(flatten)]
    playback: PlaybackFlags,

    /// Start paused
    #[arg(long)]
    paused: bool,
}

/// Plays a scene on the whole terminal until the viewer quits. Without a `saver`, a step can be saved
/// only as a picture.
///
/// # Errors
/// If there is no terminal, or the scene fails. The terminal is then as it was.
pub fn watch<S: Scene + 'static>(
    scene: S,
    saver: Option<&Saver<S>>,
    args: &WatchArgs,
    common: &shell::Common,
) -> Result<()> {
    let PlaybackFlags { from, speed, theme } = &args.playback;
    check_step("--from", from.as_ref(), &scene.script())?;
    let mut playback = Playback::new(scene, FRAME_RATE.into());
    playback.follow_script();
    speed.inspect(|&speed| playback.set_speed(speed));
    if args.paused {
        playback.pause();
    }
    if let Some(from) = from {
        playback.go_to(from.clone());
    }
    let screen = Screen::new(*theme, playback.scene().colours());
    let times =
        play(&mut playback, screen, |playback, name| save::save(playback, name, saver, *theme))?;
    if common.time {
        report(times);
    }
    Ok(())
}

/// Returns how long the latest frames took to draw and send.
fn play<S: Scene + 'static>(
    playback: &mut Playback<S>,
    mut screen: Screen,
    save: impl Fn(&mut Playback<S>, &str) -> Result<String>,
) -> Result<Vec<Duration>> {
    let mut terminal = Terminal::open()?;
    let mut times = std::collections::VecDeque::new();
    let mut last_frame = Instant::now();
    loop {
        let start = Instant::now();
        terminal.draw(|canvas| screen.draw(playback, canvas))?;
        times.truncate(TIMED_FRAMES - 1);
        times.push_front(start.elapsed());

        // A terminal that is slow to draw on must still leave time for the scene.
        let period = Duration::from_secs(1) / FRAME_RATE;
        let due = (start + period).max(Instant::now() + period / 2);
        let mut is_still = playback.is_still();
        playback.advance((start - last_frame).as_secs_f64());
        last_frame = start;
        loop {
            if signals::was_caught() {
                return Err(Exit::Interrupted.because("stopped by a signal"));
            }
            let is_working = playback.work(BUDGET).map_err(failure)?.is_underway();
            let spare = due.saturating_duration_since(Instant::now());
            let wait = if is_still { IDLE_WAIT } else { spare };
            if let Some(event) = terminal.event(if is_working { Duration::ZERO } else { wait })? {
                match keys::handle(&event, playback, &mut screen.overlay) {
                    Request::Interrupt => {
                        // A script that the signal ends must not find the terminal in raw mode.
                        drop(terminal);
                        signals::send_interrupt();
                        return Ok(times.into());
                    }
                    Request::Quit => return Ok(times.into()),
                    Request::Save(name) => {
                        let outcome = save(playback, &name);
                        screen.overlay.message =
                            Some(outcome.unwrap_or_else(|error| format!("{error:#}")));
                    }
                    Request::Redraw => {}
                }
                if is_still {
                    (is_still, last_frame) = (false, Instant::now());
                }
            }
            if !is_still && Instant::now() >= due {
                break;
            }
        }
    }
}

fn report(mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    let [median, most, all] = [50, 95, 100].map(at);
    let frames = text::plural(times.len(), "frame");
    shell::note(&format!("{frames}: median {median:.2} ms, 95% {most:.2} ms, slowest {all:.2} ms"));
}
