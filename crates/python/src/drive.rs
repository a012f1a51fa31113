//! The one loop that drives every long job, and the keywords that all long calls take.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use life::{Job, Settings, Work};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::errors::{Error, Result};
use crate::numbers::Count;

/// The work between two reports of progress, and two checks for Ctrl-C: about 20 ms.
const SLICE: Work = 20_000_000;

/// `threads=`, `max_memory=` and `progress=`.
pub struct Options<'py> {
    pub py: Python<'py>,
    pub settings: Settings,
    /// The function that is told the share that is done, and a status line.
    progress: Option<Bound<'py, PyAny>>,
}

impl<'py> Options<'py> {
    pub fn new(py: Python<'py>, keywords: Option<&Bound<'py, PyDict>>) -> Result<Self> {
        // Asking the system takes longer than a short run.
        static DEFAULTS: LazyLock<Settings> = LazyLock::new(|| {
            let mut settings = Settings::default();
            settings.threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
            settings
        });
        let mut options = Self { py, settings: *DEFAULTS, progress: None };
        for (name, value) in keywords.into_iter().flatten() {
            options.set(name.extract()?, value)?;
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, value: Bound<'py, PyAny>) -> Result<()> {
        match name {
            "threads" | "max_memory" | "progress" if value.is_none() => {}
            "threads" => match value.extract::<Count<usize>>()?.0 {
                0 => return Err(Error::value("threads must be at least 1")),
                // More threads than cores gain nothing, and the system may refuse to start them.
                threads => self.settings.threads = threads.min(self.settings.threads),
            },
            "max_memory" => self.settings.max_memory = value.extract::<Count<u64>>()?.0,
            "progress" if value.is_callable() => self.progress = Some(value),
            "progress" if value.is_instance_of::<PyBool>() => {
                let line = || self.py.import("life._options")?.call_method0("ProgressLine");
                self.progress = value.is_truthy()?.then(line).transpose()?;
            }
            "progress" => {
                return Err(PyTypeError::new_err("progress must be a bool or a function").into());
            }
            _ => {
                let message = format!("unexpected keyword argument {}", text::quoted(name));
                return Err(PyTypeError::new_err(message).into());
            }
        }
        Ok(())
    }

    /// Does a job to its end. Other Python threads run meanwhile, and Ctrl-C stops it.
    pub fn finish<J: Job<Output: Send> + Send>(&self, mut job: J) -> Result<J::Output> {
        Ok(self.drive(&mut job, || true)?.expect("only the job itself can stop the loop"))
    }

    /// Does a job a slice at a time, until it ends or `goes_on` returns false.
    pub fn drive<J: Job<Output: Send> + Send>(
        &self,
        job: &mut J,
        goes_on: impl Fn() -> bool,
    ) -> Result<Option<J::Output>> {
        loop {
            let output = self.py.detach(|| job.resume(SLICE))?;
            let is_over = output.is_some() || !goes_on();
            if let Some(progress) = &self.progress {
                progress.call1((if is_over { 1.0 } else { job.done() }, job.status()))?;
            }
            if is_over {
                return Ok(output);
            }
            self.py.check_signals()?;
        }
    }
}
