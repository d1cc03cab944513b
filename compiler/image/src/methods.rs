//! What stands for a method besides its compiled code: thunks, and its description.

use std::mem::offset_of;

use cezve_assembly::arch::Prompt;
use cezve_assembly::{Fragment, Label, Section};
use cezve_ir::{MethodId, Symbol, WholeProgram};
use cezve_layout::sites::MethodInfo;
use cezve_layout::{DISPATCH_LATE_SYMBOL, INTERPRET_SYMBOL, LINK_NATIVE_SYMBOL, NativeLink};
use cezve_linker::Implementation;
use cezve_lower::{Dispatch, Placement, slot_offset};

use crate::writer::Writer;

impl Writer<'_> {
    /// Defines a symbol of a method, unless it is defined already or is compiled code.
    pub fn method_symbol(&mut self, symbol: Symbol) {
        match symbol {
            _ if self.assembly.definition(symbol).is_some() => {}
            Symbol::MethodInfo(method) => self.method_info(method),
            Symbol::Method(method) if !self.layout.is_compiled[method] && self.is_jni(method) => {
                self.native_link(method)
            }
            Symbol::Method(method) if !self.layout.is_compiled[method] => {
                self.thunk(symbol, method, INTERPRET_SYMBOL, Fragment::default());
            }
            Symbol::LateDispatch(method) => {
                let (mut code, first_late) = (Fragment::default(), self.layout.type_id(self.layout.first_late_class()));
                match self.layout.dispatch(method) {
                    Dispatch::Nowhere => {}
                    Dispatch::Slot(slot) => code.dispatch_unless_late(first_late, Prompt::Table(slot_offset(slot))),
                    Dispatch::Direct(target) => {
                        self.method_symbol(Symbol::Method(target));
                        code.dispatch_unless_late(first_late, Prompt::Direct(Symbol::Method(target)));
                    }
                }
                self.thunk(symbol, method, DISPATCH_LATE_SYMBOL, code);
            }
            _ => {}
        }
    }

    fn is_jni(&self, method: MethodId) -> bool {
        self.analysis.is_open() && matches!(self.analysis.methods[method].implementation(), Implementation::Foreign)
    }

    fn native_link(&mut self, method: MethodId) {
        self.method_symbol(Symbol::MethodInfo(method));
        let link = self.table::<NativeLink>(1);
        self.assembly.point(link + offset_of!(NativeLink, entry), Label::Named(LINK_NATIVE_SYMBOL));
        self.assembly.point(link + offset_of!(NativeLink, method), Symbol::MethodInfo(method));
        let mut code = Fragment::default();
        code.enter_native(link);
        self.define_thunk(Symbol::Method(method), &code);
    }

    /// Ends `code` with a jump to the interpreter, which a closed program never gets to.
    fn thunk(&mut self, symbol: Symbol, method: MethodId, routine: &'static str, mut code: Fragment) {
        if self.analysis.is_open() {
            self.method_symbol(Symbol::MethodInfo(method));
            code.enter_runtime(routine, Symbol::MethodInfo(method));
        } else {
            code.trap();
        }
        self.define_thunk(symbol, &code);
    }

    fn define_thunk(&mut self, symbol: Symbol, code: &Fragment) {
        let start = self.assembly.append_fragment(Section::Thunks, code);
        self.assembly.define(symbol, start, code.bytes.len());
    }

    fn method_info(&mut self, id: MethodId) {
        let description = self.analysis.methods[id].description();
        let at = self.assembly.reserve(Section::Constants, size_of::<MethodInfo>(), align_of::<MethodInfo>());
        self.assembly.define(Symbol::MethodInfo(id), at, size_of::<MethodInfo>());
        self.type_id(at + offset_of!(MethodInfo, class), self.layout.renumbered(description.class));
        self.assembly.write(at + offset_of!(MethodInfo, index), &description.index.to_le_bytes());
        self.assembly.write(at + offset_of!(MethodInfo, flags), &description.flags.bits().to_le_bytes());
        let texts =
            [(offset_of!(MethodInfo, name), Some(description.name)), (offset_of!(MethodInfo, file), description.file)];
        for (offset, text) in texts {
            if let Some(text) = text {
                let text = self.constant(&[text.as_bytes(), &[0]].concat(), 1);
                self.assembly.point_relative(at + offset, text);
            }
        }
    }
}
