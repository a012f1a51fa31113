//! However the player ends, the terminal is as it was, and any message can be read.

use std::env;
use std::path::Path;

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use show::{BigUint, Frame, InputError, Scene, Script, Seek, Status, View};

use super::watch::{says, start};
use crate::pty::{self, Terminal};

/// Lets `end` end a paused player. Gives the exit code, and what is left on the screen.
fn check(
    mut terminal: Terminal,
    end: impl FnOnce(&Terminal) -> Result<()>,
) -> Result<(i32, String)> {
    let modes = |terminal: &mut Terminal| -> Result<_> {
        let cooked = LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        let is_raw = !tcgetattr(&*terminal.pty)?.local_modes.contains(cooked);
        Ok([is_raw, terminal.screen().alternate_screen(), terminal.screen().hide_cursor()])
    };
    terminal.wait_for(says("paused"))?;
    assert_eq!(modes(&mut terminal)?, [true; 3]);
    end(&terminal)?;
    let exit = terminal.finish()?.code().unwrap_or(-1);
    assert_eq!(modes(&mut terminal)?, [false; 3]);
    assert_eq!(terminal.screen().bgcolor(), vt100::Color::Default);
    Ok((exit, terminal.screen().contents()))
}

fn player() -> Result<Terminal> {
    start(Path::new("."), "octopus watch --paused", &[])
}

#[test]
fn after_quit_escape_and_ctrl_c() -> Result<()> {
    for key in ["q", "\x1b", "\x03"] {
        let (exit, left) = check(player()?, |terminal| terminal.press(key))?;
        assert!(exit == 0 && left.starts_with("note: running the built-in example"), "{left}");
    }
    Ok(())
}

#[test]
fn after_a_signal() -> Result<()> {
    for signal in [Signal::INT, Signal::TERM] {
        let send =
            |terminal: &Terminal| Ok(kill_process(Pid::from_child(&terminal.child), signal)?);
        assert_eq!(check(player()?, send)?.0, 130);
    }
    Ok(())
}

/// No real scene panics, so this test runs itself again, as the player of one that does.
#[test]
fn after_an_error_and_a_panic() -> Result<()> {
    #[derive(clap::Parser)]
    struct Cli {
        #[command(flatten)]
        args: show::WatchArgs,
        #[command(flatten)]
        common: shell::Common,
    }

    if let Ok(fault) = env::var("FAULT") {
        let Cli { args, common } = clap::Parser::parse_from(["faulty", "--paused"]);
        return show::watch(Faulty { panics: fault == "panic" }, &args, &common);
    }
    for (fault, message) in [("error", "the scene gave up"), ("panic", "the scene broke")] {
        let command =
            pty::command(env::current_exe()?).env("FAULT", fault).env("RUST_BACKTRACE", "0");
        let command = command.args(["after_an_error_and_a_panic", "--nocapture"]);
        let (exit, left) =
            check(Terminal::start(command, 80, 50)?, |terminal| terminal.press("."))?;
        assert!(exit != 0 && left.contains(message), "{left}");
    }
    Ok(())
}

struct Faulty {
    panics: bool,
}

impl Scene for Faulty {
    fn script(&self) -> Script {
        Script::new(0u8, 1.0)
    }

    fn step(&self) -> BigUint {
        BigUint::ZERO
    }

    fn seek(&mut self, _: &BigUint, _: u64) -> Result<Seek, InputError> {
        assert!(!self.panics, "the scene broke");
        Err(InputError::limit("the scene gave up"))
    }

    fn draw(&mut self, _: &mut Frame, _: &View, _: f32) {}

    fn status(&self) -> Status {
        Status::new("step")
    }
}
