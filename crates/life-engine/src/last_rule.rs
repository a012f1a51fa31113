//! Each thread keeps the last rule that it compiled.
//!
//! Compiling a rule can take far longer than a short run, and a loop over many patterns nearly always
//! stays in one rule.

use std::cell::RefCell;

use life_rule::{Compiled, Form, Rule};

use crate::Simd;
use crate::kernel::Kernel;
use crate::setup::AnyKernel;
use crate::states::ByteKernel;

thread_local! {
    static COMPILED: RefCell<Option<(Rule, Compiled)>> = const { RefCell::new(None) };
    static KERNEL: RefCell<Option<((Rule, Simd), AnyKernel)>> = const { RefCell::new(None) };
}

/// A rule's compiled form.
pub fn compiled(rule: Rule) -> Compiled {
    COMPILED.with_borrow_mut(|last| recall(last, rule, || rule.compile()))
}

/// A rule, ready to run on an instruction set.
pub fn kernel(rule: Rule, simd: Simd) -> AnyKernel {
    let build = || match compiled(rule) {
        Compiled { form: Form::Binary(form), alternates, .. } => {
            AnyKernel::Bits(Kernel::new(&form, alternates, simd))
        }
        Compiled { form, .. } => AnyKernel::Bytes(ByteKernel::new(rule, &form, simd)),
    };
    KERNEL.with_borrow_mut(|last| recall(last, (rule, simd), build))
}

fn recall<K: PartialEq, V: Clone>(
    last: &mut Option<(K, V)>,
    key: K,
    make: impl FnOnce() -> V,
) -> V {
    last.take_if(|(known, _)| *known != key);
    last.get_or_insert_with(|| (key, make())).1.clone()
}
