//! Cuts the WebAssembly module in two, so that the page can show its opening pattern before it has all the code.
//!
//! The *first* part has the memory, the data, and every function that can be reached without entering one
//! that [`DEFERRED`] names. Each of those is left as a stub, which calls through a slot of a table. The *rest*
//! has all other functions. It imports what it needs from the first part, and fills the slots when it is
//! linked. No code is in both, and a call to an empty slot traps.

use anyhow::Result;
use rustc_hash::FxHashSet;
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, Function, FunctionBuilder, FunctionId,
    FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module, RefType, TableId, passes,
};

/// The paths of the code that a soup in a small world of B3/S23 never runs.
const DEFERRED: &str = include_str!("deferred.txt");
/// What the rest calls the first part, and the table of slots.
const FIRST: &str = "first";
const SLOTS: &str = "slots";

/// The first part, and the rest.
pub fn split(whole: &[u8]) -> Result<[Vec<u8>; 2]> {
    // Each copy has ids of its own, but with the same indices.
    let (mut trial, _) = with_stubs(whole)?;
    passes::gc::run(&mut trial);
    let mut rest = rest(whole, &trial.funcs.iter().map(|it| it.id().index()).collect())?;

    let wanted: FxHashSet<&str> = rest.imports.iter().map(|import| &*import.name).collect();
    let (mut first, slots) = with_stubs(whole)?;
    let mut items: Vec<ExportItem> = first.funcs.iter().map(|it| it.id().into()).collect();
    items.extend(first.tables.iter().map(|it| ExportItem::from(it.id())));
    items.extend(first.globals.iter().map(|it| ExportItem::from(it.id())));
    items.extend(first.memories.iter().map(|it| ExportItem::from(it.id())));
    for item in items.into_iter().filter(|&item| wanted.contains(&*link_name(item))) {
        first.exports.add(&link_name(item), item);
    }
    first.exports.add(SLOTS, slots);
    passes::gc::run(&mut first);
    Ok([first.emit_wasm(), rest.emit_wasm()])
}

/// The deferred functions, in the order of their slots.
fn deferred(module: &Module) -> Vec<FunctionId> {
    let paths: Vec<&str> =
        DEFERRED.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let is_deferred = |function: &&Function| {
        let name = function.name.as_deref().unwrap_or_default().trim_start_matches('<');
        matches!(function.kind, FunctionKind::Local(_))
            && paths.iter().any(|path| name.starts_with(path))
    };
    module.funcs.iter().filter(is_deferred).map(Function::id).collect()
}

fn with_stubs(whole: &[u8]) -> Result<(Module, TableId)> {
    let mut module = Module::from_buffer(whole)?;
    let deferred = deferred(&module);
    let slots = module.tables.add_local(false, deferred.len() as u64, None, RefType::FUNCREF);
    for (slot, id) in (0..).zip(deferred) {
        let signature = module.funcs.get(id).ty();
        let (parameters, results) = module.types.params_results(signature);
        let (parameters, results) = (parameters.to_vec(), results.to_vec());
        let arguments: Vec<_> = parameters.iter().map(|&kind| module.locals.add(kind)).collect();
        let mut stub = FunctionBuilder::new(&mut module.types, &parameters, &results);
        for &argument in &arguments {
            stub.func_body().local_get(argument);
        }
        stub.func_body().i32_const(slot).call_indirect(signature, slots);
        module.funcs.get_mut(id).kind = FunctionKind::Local(stub.local_func(arguments));
    }
    Ok((module, slots))
}

/// `in_first` has the indices of the first part's functions.
fn rest(whole: &[u8], in_first: &FxHashSet<usize>) -> Result<Module> {
    let mut module = Module::from_buffer(whole)?;
    let deferred = deferred(&module);
    let own: FxHashSet<FunctionId> = deferred.iter().copied().collect();
    (module.start, module.exports, module.imports) = Default::default();
    (module.data, module.elements) = Default::default();

    let imports = &mut module.imports;
    let mut import =
        |item: ExportItem, kind: ImportKind| imports.add(FIRST, &link_name(item), kind);
    for function in module.funcs.iter_mut() {
        let (id, ty) = (function.id(), function.ty());
        let is_shared = in_first.contains(&id.index()) && !own.contains(&id);
        if is_shared || matches!(function.kind, FunctionKind::Import(_)) {
            function.kind =
                FunctionKind::Import(ImportedFunction { import: import(id.into(), id.into()), ty });
        }
    }
    for table in module.tables.iter_mut() {
        table.import = Some(import(table.id().into(), table.id().into()));
        table.elem_segments.clear();
    }
    for memory in module.memories.iter_mut() {
        memory.import = Some(import(memory.id().into(), memory.id().into()));
        memory.data_segments.clear();
    }
    for id in module.globals.iter().map(walrus::Global::id).collect::<Vec<_>>() {
        module.globals.get_mut(id).kind = GlobalKind::Import(import(id.into(), id.into()));
    }

    let (table, _) =
        module.add_import_table(FIRST, SLOTS, false, deferred.len() as u64, None, RefType::FUNCREF);
    let at_start = ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(0)) };
    module.elements.add(at_start, ElementItems::Functions(deferred));
    passes::gc::run(&mut module);
    Ok(module)
}

/// The name under which the first part exports an item to the rest.
fn link_name(item: ExportItem) -> String {
    match item {
        ExportItem::Function(id) => id.index().to_string(),
        ExportItem::Table(id) => format!("table{}", id.index()),
        ExportItem::Memory(id) => format!("memory{}", id.index()),
        ExportItem::Global(id) => format!("global{}", id.index()),
        ExportItem::Tag(id) => format!("tag{}", id.index()),
    }
}
