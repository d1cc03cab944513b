//! What reachable code leads to.

use cezve_ir::{Cfg, FieldId, Function, MethodId, Op, Terminator};
use cezve_linker::{Class, Implementation};

use super::Solver;
use super::assumptions::Assumption;
use crate::cause::Cause;

impl Solver<'_> {
    pub(super) fn reach_method(&mut self, id: MethodId, cause: Cause) {
        let is_nearer = self.approach(id, cause);
        if self.reached.methods[id].cause.is_some() {
            self.nearer_methods.extend((is_nearer && self.functions[id].is_some()).then_some(id));
        } else if !self.park(id, cause) {
            self.reached.methods[id].cause = self.reason(cause);
            self.reached.methods[id].is_queued = true;
            self.new_methods.push_back(id);
        }
    }

    pub(super) fn translate(&mut self, id: MethodId) {
        let method = self.entities.methods[id];
        self.reached.methods[id].is_queued = false;
        self.assumptions.translating = Some(id);
        // The interpreter finds the code of such a native in the libraries that are loaded by then.
        let is_foreign = matches!(method.implementation(), Implementation::Foreign);
        if is_foreign && !self.options.bound_natives.contains(&method) && !self.assume_closed() {
            self.entities.classes.insert(method.class);
            self.functions[id] = None;
            return self.suspect_callbacks(method, Cause::Code(id));
        }
        let function = cezve_frontend::translate(method, self);
        self.follow(&function);
        // A copy has no spare capacity, and leaves the buffers for the next translation to reuse.
        self.functions[id] = Some(function.clone());
    }

    pub(super) fn follow_again(&mut self) -> bool {
        let Some(id) = self.nearer_methods.pop_front() else { return false };
        if let Some(function) = self.functions[id].take() {
            self.follow(&function);
            self.functions[id] = Some(function);
        }
        true
    }

    fn follow(&mut self, function: &Function) {
        // Stack traces name the class of every frame.
        for origin in function.origins.values() {
            self.entities.classes.insert(self.entities.methods[origin.method].class);
        }
        let caller = self.entities.methods[function.method];
        let is_constructor = caller.name == "<init>";
        let constructed = function[function.entry].parameters.first().filter(|_| is_constructor);
        for block in Cfg::reverse_postorder(function) {
            let cause = if function[block].cold { Cause::ColdCode } else { Cause::Code }(function.method);
            for inst in function[block].insts.iter().map(|&inst| &function[inst]) {
                if let Op::Call(callee) | Op::CallVirtual(callee) = inst.op {
                    self.note_call(caller, self.entities.methods[callee]);
                    self.note_lookup(function, self.entities.methods[callee], &inst.args);
                }
                match inst.op {
                    Op::Object(object) => self.reach_object(self.entities.objects[object], cause),
                    Op::Initialise(class) => self.initialise_class(self.entities.classes[class], cause),
                    Op::New(class) | Op::NewArray(class) => self.instantiate(self.entities.classes[class], cause),
                    Op::GetField(field) => self.read(field, cause),
                    Op::PutField(field) if inst.args.len() == 2 && inst.args.first() == constructed => {
                        self.place(field)
                    }
                    Op::PutField(field) => self.write(field),
                    Op::Call(method) => self.call_directly(method, cause),
                    Op::CallVirtual(method) => self.call_virtually(method, cause),
                    Op::CallNative(native) => self.call_native(native, cause),
                    Op::CallAddress => self.turn_open(cause),
                    _ => {}
                }
            }
        }
    }

    fn call_directly(&mut self, id: MethodId, cause: Cause) {
        if self.reached.methods[id].cause.is_some() {
            return self.reach_method(id, cause);
        }
        let method = self.entities.methods[id];
        let class = self.entities.classes.insert(method.class);
        if method.is_static() || !self.reached.classes[class].subtypes.is_empty() {
            self.reach_method(id, cause);
        } else if self.approach(id, cause) | !std::mem::replace(&mut self.reached.methods[id].is_waiting, true) {
            self.reached.classes[class].waiting.push((id, cause));
        }
    }

    /// Gives a function to each method that is called but has nothing to be called on.
    pub(super) fn stub_waiting_methods(&mut self) {
        let is_stub = |id: &MethodId| self.reached.methods[*id].is_waiting && self.reached.methods[*id].cause.is_none();
        for (id, method) in self.entities.methods.iter().filter(|(id, _)| is_stub(id)) {
            let mut stub = Function::new(id, method.result_kind().map_or(cezve_ir::Ty::Void, Into::into));
            let entry = stub.entry;
            for kind in method.parameter_kinds() {
                stub.add_parameter(entry, kind.into());
            }
            stub[entry].terminator = Terminator::Unreachable;
            self.functions[id] = Some(stub);
        }
    }

    /// Initialises a class now, or else reaches what will do so at run time.
    pub(super) fn initialise_class(&mut self, class: &'static Class, cause: Cause) {
        if self.initialise_now(class) {
            return;
        }
        let id = self.entities.classes.insert(class);
        if self.reached.classes[id].deferral.is_some() {
            let initialiser = class.initialiser().and_then(|initialiser| self.entities.methods.get(initialiser));
            return initialiser.into_iter().for_each(|initialiser| self.reach_method(initialiser, cause));
        }
        self.reached.classes[id].deferral = Some(self.snapshot.deferral(class).map(|it| it.cause).unwrap_or_default());
        if !class.is_interface() {
            let has_defaults = |interface: &&Class| interface.ty.flags.contains(cezve_layout::TypeFlags::HAS_DEFAULTS);
            let parents = class.superclass.into_iter().chain(class.all_interfaces().filter(has_defaults));
            parents.for_each(|parent| self.initialise_class(parent, cause));
        }
        class.initialiser().into_iter().for_each(|initialiser| self.add_root(initialiser, cause));
    }

    pub(super) fn write(&mut self, field: FieldId) {
        if !std::mem::replace(&mut self.reached.fields[field].is_written, true) {
            self.place(field);
            self.refute(Assumption::Unwritten(self.entities.fields[field]));
        }
    }
}
