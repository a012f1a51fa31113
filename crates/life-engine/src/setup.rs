//! What every engine is given, and which engines can run it.

use life_pattern::{Engine, Error, Pattern, World};
use life_rule::{Compiled, Rule};

use crate::kernel::Kernel;
use crate::last_rule;
use crate::settings::Settings;
use crate::states::ByteKernel;

/// StreamLife is left out of the browser, which has too little memory for the runs in which it pays.
pub const HAS_STREAMLIFE: bool = !cfg!(target_family = "wasm");

/// All that stays the same throughout a run.
#[derive(Clone)]
pub struct Setup {
    /// The rule as it was given, and in `rule` its compiled form.
    pub source: Rule,
    pub rule: Compiled,
    pub kernel: AnyKernel,
    pub world: World,
    pub settings: Settings,
}

/// A rule, ready to run on cells of a bit or of a byte each.
#[derive(Clone)]
pub enum AnyKernel {
    Bits(Kernel),
    Bytes(ByteKernel),
}

impl Setup {
    pub fn new(pattern: &Pattern, settings: Settings) -> Self {
        let source = pattern.rule;
        let (rule, kernel) =
            (last_rule::compiled(source), last_rule::kernel(source, settings.simd));
        let threads = if cfg!(feature = "threads") { settings.threads.max(1) } else { 1 };
        let settings = Settings { threads, ..settings };
        Self { source, rule, kernel, world: pattern.world.clone(), settings }
    }

    /// This setup for an engine that must leave so many bytes to another.
    pub fn less_memory(&self, bytes: u64) -> Self {
        let max_memory = self.settings.max_memory.saturating_sub(bytes);
        Self { settings: Settings { max_memory, ..self.settings }, ..self.clone() }
    }

    /// The most generations in one step. An engine copies the cells from across each edge, and then runs
    /// the copies along with the rest. Across a twisted edge they are mirrored or turned, and so evolve
    /// wrongly unless the rule is isotropic. They must then be copied again in every generation.
    pub fn max_stride(&self) -> usize {
        if self.world.is_twisted() && !self.rule.is_isotropic { 1 } else { usize::MAX }
    }

    /// Refuses an engine that cannot run this rule in this world, however much memory it has.
    pub fn check(&self, engine: Engine) -> Result<(), Error> {
        let Self { source, kernel, world, .. } = self;
        let (runs_rule, runs_world) = match engine {
            Engine::Dense => (matches!(kernel, AnyKernel::Bits(_)), world.rect().is_some()),
            Engine::HashLife => (source.range().is_none(), *world == World::PLANE),
            Engine::StreamLife => (self.streamlife_kernel().is_some(), *world == World::PLANE),
            Engine::Auto | Engine::Tiles => (true, true),
            _ => (false, true),
        };
        match (runs_rule, runs_world) {
            (true, true) => Ok(()),
            (_, false) => Err(Error::Engine { engine, world: world.clone() }),
            (false, _) => Err(self.wrong_rule(engine)),
        }
    }

    /// The error for an engine that cannot run this rule.
    pub fn wrong_rule(&self, engine: Engine) -> Error {
        Error::Rule { engine, rule: Box::new(self.source) }
    }

    /// The kernel, if StreamLife can use it: the rule has two states and range 1, and does not alternate.
    pub fn streamlife_kernel(&self) -> Option<&Kernel> {
        let AnyKernel::Bits(kernel) = &self.kernel else { return None };
        Some(kernel).filter(|_| HAS_STREAMLIFE && !kernel.alternates)
    }
}
