//! Makes each panic trap where it happens.
//!
//! In the browser a panic has nowhere to print, and ends in a trap anyway. Without the calls, the code that
//! puts their messages together can be dropped.

use rustc_hash::FxHashSet;
use walrus::ir::{Instr, InstrLocId, Unreachable, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, LocalFunction, Module};

/// Parts of the names of the standard library's functions that only panic.
const NAMES: [&str; 7] = [
    "::panicking::",
    "_fail",
    "::panic_",
    "::handle_error",
    "::handle_alloc_error",
    "::capacity_overflow",
    "::rust_oom",
];

pub fn trap(module: &mut Module) {
    let panics = module.funcs.iter_local().filter(|&(id, function)| {
        let name = module.funcs.get(id).name.as_deref().unwrap_or_default();
        ["core", "alloc", "std"].iter().any(|library| name.starts_with(library))
            && NAMES.iter().any(|part| name.contains(part))
            && is_straight_to_trap(function)
    });
    let mut trapper = Trapper(panics.map(|(id, _)| id).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut trapper, function, function.entry_block());
    }
}

/// Whether it has no branch, and so cannot return before the trap that it ends in.
fn is_straight_to_trap(function: &LocalFunction) -> bool {
    let body = function.block(function.entry_block());
    let branches = |it: &Instr| it.is_block() || it.is_loop() || it.is_if_else() || it.is_br_if();
    body.last().is_some_and(|(last, _)| last.is_unreachable())
        && !body.iter().any(|(it, _)| branches(it))
}

/// Replaces each call to these functions.
struct Trapper(FxHashSet<FunctionId>);

impl VisitorMut for Trapper {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
        if matches!(instruction, Instr::Call(call) if self.0.contains(&call.func)) {
            *instruction = Unreachable {}.into();
        }
    }
}
