//! A compiled function, with its part of the call-site table.

use std::mem::offset_of;

use cezve_assembly::arch::CHECKED_ENTRY;
use cezve_assembly::{Assembly, Fragment, Label, Place, Reference, Section};
use cezve_ir::{Function, MethodId, Origin, OriginData, Symbol};
use cezve_layout::sites::{CallSite, Frame};
use cranelift_codegen::ir::{ExternalName, LibCall};
use cranelift_codegen::{CompiledCode, FinalizedRelocTarget};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use crate::arch;
use crate::dwarf::Line;

pub struct Code {
    pub method: MethodId,
    fragment: Fragment,
    /// Where the function is entered.
    pub(crate) entry: usize,
    /// Where Cranelift's part starts, and how that must be aligned.
    pub(crate) body: usize,
    pub(crate) alignment: usize,
    /// The return address of the last call in each run of calls from one place.
    sites: Vec<(u32, Origin)>,
    /// A caller comes before what was inlined into it.
    frames: PrimaryMap<Origin, OriginData>,
    pub(crate) lines: Vec<Line>,
}

impl Code {
    pub(crate) fn new(function: &Function, compiled: &CompiledCode, labels: &[Label], checks_stack: bool) -> Code {
        let buffer = &compiled.buffer;
        let mut fragment = Fragment::default();
        if checks_stack {
            fragment.check_stack();
        }
        let body = fragment.bytes.len();
        fragment.bytes.extend_from_slice(buffer.data());
        fragment.references.extend(buffer.relocs().iter().map(|relocation| Reference {
            offset: body as u32 + relocation.offset,
            encoding: arch::encoding(relocation.kind),
            target: match &relocation.target {
                FinalizedRelocTarget::ExternalName(ExternalName::User(name)) => labels[name.index()],
                FinalizedRelocTarget::ExternalName(ExternalName::LibCall(call)) => Label::Named(library_name(*call)),
                other => unreachable!("nothing refers to {other:?}"),
            },
            addend: relocation.addend as i32,
        }));

        let mut code = Code {
            method: function.method,
            fragment,
            entry: if checks_stack { CHECKED_ENTRY } else { 0 },
            body,
            alignment: buffer.alignment as usize,
            sites: Vec::new(),
            frames: PrimaryMap::new(),
            lines: Vec::new(),
        };
        let (ranges, mut frames) = (buffer.get_srclocs_sorted(), SecondaryMap::new());
        for address in buffer.call_sites().map(|site| site.ret_addr) {
            let range = ranges.get(ranges.partition_point(|range| range.end < address));
            let Some(range) = range.filter(|range| !range.loc.is_default()) else { continue };
            let frame = code.frame(function, Origin::from_u32(range.loc.bits()), &mut frames);
            code.sites.pop_if(|(_, previous)| *previous == frame);
            code.sites.push((body as u32 + address, frame));
        }
        code
    }

    fn frame(
        &mut self,
        function: &Function,
        origin: Origin,
        known: &mut SecondaryMap<Origin, Option<Origin>>,
    ) -> Origin {
        known[origin].unwrap_or_else(|| {
            let data = function.origins[origin];
            let caller = data.caller.map(|caller| self.frame(function, caller, known));
            *known[origin].insert(self.frames.push(OriginData { caller, ..data }))
        })
    }

    /// The first line also covers the prologue.
    pub(crate) fn record_lines(&mut self, function: &Function, compiled: &CompiledCode) {
        for range in compiled.buffer.get_srclocs_sorted().iter().filter(|range| !range.loc.is_default()) {
            let OriginData { method, line: number, .. } = function.origins[Origin::from_u32(range.loc.bits())];
            let last = self.lines.last();
            if number > 0 && last.is_none_or(|last| (last.method, last.number) != (method, number)) {
                let offset = last.map_or(0, |_| self.body as u32 + range.start);
                self.lines.push(Line { offset, method, number });
            }
        }
    }

    pub(crate) fn length(&self) -> u32 {
        self.fragment.bytes.len() as u32
    }

    /// How many bytes it adds to the executable.
    pub fn size(&self) -> usize {
        self.fragment.bytes.len() + self.sites.len() * size_of::<CallSite>() + self.frames.len() * size_of::<Frame>()
    }

    /// Gives the place where it starts.
    pub fn add_to(&self, assembly: &mut Assembly) -> Place {
        assembly.align(Section::Text, self.alignment, self.body);
        let start = assembly.append_fragment(Section::Text, &self.fragment);
        assembly.define(Symbol::Method(self.method), start + self.entry, self.fragment.bytes.len() - self.entry);

        let frames = assembly.reserve(Section::Constants, self.frames.len() * size_of::<Frame>(), align_of::<Frame>());
        let place = |frame: Origin| -> Place { frames + frame.index() * size_of::<Frame>() };
        for (frame, data) in &self.frames {
            assembly.point_relative(place(frame) + offset_of!(Frame, method), Symbol::MethodInfo(data.method));
            if let Some(caller) = data.caller {
                assembly.point_relative(place(frame) + offset_of!(Frame, caller), place(caller));
            }
            assembly.write(place(frame) + offset_of!(Frame, line), &data.line.to_le_bytes());
            assembly.write(place(frame) + offset_of!(Frame, bci), &data.bci.to_le_bytes());
        }
        for &(address, frame) in &self.sites {
            let site = assembly.reserve(Section::Sites, size_of::<CallSite>(), align_of::<CallSite>());
            assembly.point_relative(site + offset_of!(CallSite, address), start + address as usize);
            assembly.point_relative(site + offset_of!(CallSite, frame), place(frame));
        }
        start
    }
}

/// An old processor leaves these operations to the C library.
fn library_name(call: LibCall) -> &'static str {
    match call {
        LibCall::CeilF32 => "ceilf",
        LibCall::CeilF64 => "ceil",
        LibCall::FloorF32 => "floorf",
        LibCall::FloorF64 => "floor",
        LibCall::NearestF32 => "nearbyintf",
        LibCall::NearestF64 => "nearbyint",
        LibCall::FmaF32 => "fmaf",
        LibCall::FmaF64 => "fma",
        other => unreachable!("no operation needs {other}"),
    }
}
