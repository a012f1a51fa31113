//! A SAT solver that is another program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use life_search::{Cnf, Reply, Solver};
use tempfile::NamedTempFile;
use text::quoted;

use crate::InputError;

/// How long to wait before each look at whether the program has ended.
const PAUSE: Duration = Duration::from_millis(2);

/// The solver that a command line starts. No shell runs it.
pub fn solver(command: &str) -> Result<Box<dyn Solver>, InputError> {
    let words = shlex::split(command).filter(|words| !words.is_empty());
    let words = words
        .ok_or_else(|| InputError::new("the solver's command is empty, or has an open quote"))?;
    Ok(Box::new(External { words, running: None }))
}

struct External {
    words: Vec<String>,
    running: Option<Running>,
}

/// The program at work. Its outputs go to files, so that it never waits for a reader.
struct Running {
    child: Child,
    output: File,
    complaints: File,
    _formula: NamedTempFile,
}

impl Solver for External {
    fn solve(&mut self, formula: &Cnf) -> Result<Reply, String> {
        self.poll(formula).map_err(|error| format!("{}: {error}", quoted(&self.words[0])))
    }
}

impl External {
    fn poll(&mut self, formula: &Cnf) -> io::Result<Reply> {
        let mut running = self.running.take().map_or_else(|| self.start(formula), Ok)?;
        thread::sleep(PAUSE);
        let Some(status) = running.child.try_wait()? else {
            self.running = Some(running);
            return Ok(Reply::Working);
        };
        running.reply(formula.variables(), status)
    }

    fn start(&self, formula: &Cnf) -> io::Result<Running> {
        let file = NamedTempFile::with_suffix(".cnf")?;
        let mut out = BufWriter::new(file.as_file());
        write!(out, "{formula}").and_then(|()| out.flush())?;
        drop(out);
        let (output, complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).arg(file.path());
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(complaints.try_clone()?);
        Ok(Running { child: command.spawn()?, output, complaints, _formula: file })
    }
}

impl Running {
    /// Reads a line `s SATISFIABLE` with lines of literals after `v`, or a line `s UNSATISFIABLE`.
    fn reply(&mut self, variables: usize, status: ExitStatus) -> io::Result<Reply> {
        let (mut model, mut is_satisfiable) = (vec![false; variables + 1], false);
        for line in lines(&self.output)? {
            match line?.trim().split_once(' ') {
                Some(("s", "UNSATISFIABLE")) => return Ok(Reply::Unsatisfiable),
                Some(("s", "SATISFIABLE")) => is_satisfiable = true,
                Some(("v", literals)) => {
                    let alive =
                        literals.split_whitespace().filter_map(|it| it.parse::<usize>().ok());
                    alive.filter(|&it| it <= variables).for_each(|it| model[it] = true);
                }
                _ => {}
            }
        }
        if is_satisfiable {
            return Ok(Reply::Model(model));
        }
        let said = lines(&self.complaints)?
            .next()
            .transpose()?
            .map(|line| format!(", and said {}", quoted(&line)));
        let said = said.unwrap_or_default();
        Err(io::Error::other(format!(
            "it ended ({status}) with no line `s SATISFIABLE` or `s UNSATISFIABLE`{said}"
        )))
    }
}

fn lines(mut file: &File) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    file.rewind()?;
    Ok(BufReader::new(file)
        .split(b'\n')
        .map(|line| Ok(String::from_utf8_lossy(&line?).into_owned())))
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
