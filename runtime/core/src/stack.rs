//! The Java frames of the current thread: compiled ones through frame pointers, interpreted ones through their own chain.

use std::cell::Cell;
use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, Ordering};

use cezve_layout::TypeId;
use cezve_layout::sites::{self, CallSite, MethodFlags, Relative};

use crate::arch::MachineFrame;
use crate::{Context, Ref, arch};

/// How a stack trace shows an interpreted method.
pub struct MethodDescription {
    pub class: TypeId,
    pub name: &'static str,
    pub file: Option<&'static str>,
    pub index: u16,
    pub flags: MethodFlags,
}

/// It lies on the machine stack, so its address orders it among the compiled frames.
pub struct InterpretedFrame {
    pub caller: *const InterpretedFrame,
    pub method: &'static MethodDescription,
    /// The line in the high half, and the bytecode offset in the low one.
    pub position: Cell<u32>,
}

/// One method in progress.
#[derive(Clone, Copy)]
pub struct Frame {
    pub class: TypeId,
    pub name: &'static str,
    pub file: Option<&'static str>,
    /// Its place among the class linker's methods of the class.
    pub index: u16,
    pub flags: MethodFlags,
    /// Zero where it is unknown.
    pub line: u16,
    pub bci: Option<u16>,
}

/// A machine frame of Java code, which is cheap to record and is looked up later.
#[derive(Clone, Copy)]
enum Place {
    Compiled(usize),
    Interpreted(&'static MethodDescription, u32),
}

/// Marks the first of the two words that record an interpreted frame.
const INTERPRETED: u64 = 1 << 63;

// The compiler's own process has no such sections.
std::arch::global_asm!(
    ".weak __start_cezve_text, __stop_cezve_text, __start_cezve_sites, __stop_cezve_sites
     .pushsection .data.rel.ro, \"aw\"
     .balign 8
     .globl cezve_code_bounds
     .hidden cezve_code_bounds
     cezve_code_bounds: .quad __start_cezve_text, __stop_cezve_text, __start_cezve_sites, __stop_cezve_sites
     .popsection"
);

#[repr(C)]
struct CodeBounds {
    text_start: usize,
    text_end: usize,
    sites_start: *const CallSite,
    sites_end: *const CallSite,
}

unsafe extern "C" {
    safe static cezve_code_bounds: CodeBounds;
}

// SAFETY: it never changes.
unsafe impl Sync for CodeBounds {}

fn site_of(return_address: usize) -> Option<&'static sites::Frame> {
    let CodeBounds { sites_start, sites_end, .. } = cezve_code_bounds;
    // SAFETY: the section holds nothing but call sites, and is there wherever compiled code is.
    let all = unsafe { std::slice::from_raw_parts(sites_start, sites_end.offset_from_unsigned(sites_start)) };
    let address = |site: &CallSite| site.address.get().map_or(0, |code| std::ptr::from_ref(code).addr());
    // A search of the whole table misses the processor's caches, and the same few calls are asked about again and again.
    static LATEST: [AtomicU32; 512] = [const { AtomicU32::new(0) }; 512];
    let latest = &LATEST[return_address % LATEST.len()];
    let mut index = latest.load(Ordering::Relaxed) as usize;
    let is_below = |index: usize| all.get(index).is_some_and(|site| address(site) < return_address);
    if is_below(index) || !is_below(index.wrapping_sub(1)) {
        index = all.partition_point(|site| address(site) < return_address);
        latest.store(index as u32, Ordering::Relaxed);
    }
    all.get(index)?.frame.get()
}

pub(crate) fn text(pointer: &'static Relative<u8>) -> Option<&'static str> {
    // SAFETY: the compiler writes UTF-8, ended by a NUL.
    pointer
        .get()
        .map(|start| unsafe { str::from_utf8_unchecked(CStr::from_ptr(std::ptr::from_ref(start).cast()).to_bytes()) })
}

impl Place {
    /// Visits its methods, the innermost first, and says whether the visitor wants more.
    fn expand(self, visit: &mut dyn FnMut(Frame) -> bool) -> bool {
        match self {
            Place::Interpreted(&MethodDescription { class, name, file, index, flags }, position) => visit(Frame {
                class,
                name,
                file,
                index,
                flags,
                line: (position >> 16) as u16,
                bci: Some(position as u16),
            }),
            Place::Compiled(address) => {
                std::iter::successors(site_of(address), |frame| frame.caller.get()).all(|frame| {
                    frame.method.get().is_none_or(|method| {
                        visit(Frame {
                            class: method.class,
                            name: text(&method.name).unwrap_or_default(),
                            file: text(&method.file),
                            index: method.index,
                            flags: method.flags,
                            line: frame.line,
                            bci: Some(frame.bci).filter(|bci| *bci != sites::Frame::UNKNOWN_BCI),
                        })
                    })
                })
            }
        }
    }
}

/// Another thread must be stopped.
#[inline(always)]
fn innermost_frame(context: &Context) -> *const MachineFrame {
    if Context::try_current().is_some_and(|current| std::ptr::eq(current, context)) {
        return arch::frame_pointer();
    }
    let exit = context.exit.get();
    if exit.addr() >= context.stack_top.get() { arch::frame_of(exit) } else { std::ptr::null() }
}

#[inline(always)]
fn walk_places(context: &Context, innermost: *const MachineFrame, mut visit: impl FnMut(Place) -> bool) {
    let text = cezve_code_bounds.text_start..cezve_code_bounds.text_end;
    let mut machine = if text.is_empty() { std::ptr::null() } else { innermost };
    let mut interpreted = context.interpreted.get();
    loop {
        let is_java = !machine.is_null() && machine.addr() < context.stack().base;
        // SAFETY: both chains link the frames that are live on this thread's stack.
        let place = match unsafe { interpreted.as_ref() } {
            Some(frame) if !is_java || interpreted.addr() < machine.addr() => {
                interpreted = frame.caller;
                Place::Interpreted(frame.method, frame.position.get())
            }
            _ if is_java => {
                // SAFETY: as above.
                let frame = unsafe { &*machine };
                machine = frame.caller;
                if !text.contains(&frame.return_address) {
                    continue;
                }
                Place::Compiled(frame.return_address)
            }
            _ => return,
        };
        if !visit(place) {
            return;
        }
    }
}

/// Visits every frame, hidden ones too, from the innermost for as long as the visitor returns true.
pub fn walk(context: &Context, mut visit: impl FnMut(Frame) -> bool) {
    walk_places(context, innermost_frame(context), |place| place.expand(&mut visit));
}

/// Like [`walk`], from where a fault has interrupted the thread. Native code may have left anything in the frame pointer,
/// so the walk starts at the lowest words of the stack that look like a frame called from Java.
pub(crate) fn walk_after_fault(
    context: &Context,
    [code, frame, top]: [usize; 3],
    mut visit: impl FnMut(Frame) -> bool,
) {
    let (text, stack) = (cezve_code_bounds.text_start..cezve_code_bounds.text_end, context.stack());
    let at = std::ptr::with_exposed_provenance::<MachineFrame>;
    let is_called_from_java = |address: &usize| {
        // SAFETY: the address lies in the thread's stack.
        let MachineFrame { caller, return_address } = unsafe { at(*address).read() };
        text.contains(&return_address) && (address + 1..stack.base).contains(&caller.addr())
    };
    let innermost = if text.contains(&code) {
        Place::Compiled(code).expand(&mut visit);
        frame
    } else {
        let is_outside = context.is_outside.load(std::sync::atomic::Ordering::Relaxed);
        let lowest = if is_outside { context.stack_top.get() } else { top }.max(stack.limit).next_multiple_of(8);
        (lowest..stack.base.saturating_sub(size_of::<MachineFrame>())).step_by(8).find(is_called_from_java).unwrap_or(0)
    };
    walk_places(context, at(innermost), |place| place.expand(&mut visit));
}

/// Records up to `limit` machine frames, for [`replay`].
pub fn record(context: &Context, limit: usize, words: &mut Vec<u64>) {
    let mut count = 0;
    walk_places(context, innermost_frame(context), |place| {
        match place {
            Place::Compiled(address) => words.push(address as u64),
            Place::Interpreted(method, position) => {
                words.extend([std::ptr::from_ref(method).expose_provenance() as u64 | INTERPRETED, position.into()]);
            }
        }
        count += 1;
        count < limit
    });
}

/// Visits recorded frames as [`walk`] would have.
///
/// # Safety
/// This process has recorded the words.
pub unsafe fn replay(words: &[u64], mut visit: impl FnMut(Frame) -> bool) {
    let mut words = words.iter().copied();
    while let Some(word) = words.next() {
        let place = if word & INTERPRETED == 0 {
            Place::Compiled(word as usize)
        } else {
            // SAFETY: it is the address of a description, and those are never freed.
            let method = unsafe { &*std::ptr::with_exposed_provenance((word & !INTERPRETED) as usize) };
            Place::Interpreted(method, words.next().unwrap_or_default() as u32)
        };
        if !place.expand(&mut visit) {
            return;
        }
    }
}

/// The frame whose null check made the runtime raise the `NullPointerException` that has this trace.
pub fn null_check_of(trace: Ref) -> Option<Frame> {
    let (mut is_raised, mut found) = (false, None);
    let visit = |frame: Frame| {
        let is_hidden = frame.flags.contains(MethodFlags::HIDDEN);
        if is_raised {
            found = Some(frame).filter(|_| !is_hidden);
            return false;
        }
        is_raised = is_hidden && frame.name == cezve_layout::Upcall::Fault.method().1;
        is_hidden || matches!(frame.name, "fillInStackTrace" | "<init>")
    };
    // SAFETY: a trace is the owner's type, then what `record` gave, and none gets into the image.
    unsafe { replay(&trace.to_vec::<u64>()[1..], visit) };
    found
}
