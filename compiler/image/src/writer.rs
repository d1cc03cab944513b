//! Writes the data of an executable, in an order in which each part can ask for more of the later ones.

use cezve_analysis::Analysis;
use cezve_assembly::arch::Cpu;
use cezve_assembly::{Assembly, Label, Place, Section};
use cezve_core::Ref;
use cezve_ir::{ClassId, Symbol};
use cezve_layout::TypeId;
use cezve_lower::Placement;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::Layout;

/// What goes into the executable besides the program itself.
pub struct Contents<'a> {
    pub entry: Entry,
    pub main_thread: Ref,
    /// The run-time options given to the build.
    pub default_options: &'a [String],
    /// The class files and resources of an open program.
    pub archive: Vec<u8>,
    /// What other object files define or refer to.
    pub foreign_symbols: &'a [Symbol],
}

#[derive(Clone, Copy)]
pub enum Entry {
    /// A C `main`, which refuses an older processor than this.
    Main(Cpu),
    Library,
}

pub(crate) struct Writer<'a> {
    pub layout: &'a Layout<'a>,
    pub analysis: &'a Analysis,
    pub assembly: &'a mut Assembly,
    /// The bytes of each class's type and instances.
    pub sizes: SecondaryMap<ClassId, usize>,
    constants: FxHashMap<Vec<u8>, Place>,
}

/// Adds the data to an assembly that has Cranelift's code already. Gives the bytes that each class accounts for.
pub fn write(layout: &Layout, assembly: &mut Assembly, contents: Contents) -> SecondaryMap<ClassId, usize> {
    let (sizes, constants) = Default::default();
    let mut writer = Writer { layout, analysis: layout.analysis, assembly, sizes, constants };
    writer.types();
    let program = writer.program(&contents);
    writer.linkage(contents.archive);
    let mut wanted = writer.assembly.undefined();
    wanted.extend(contents.foreign_symbols);
    for &symbol in &wanted {
        match symbol {
            Symbol::TypeId(class) => writer.assembly.define_number(symbol, layout.type_id(class).0),
            _ => writer.method_symbol(symbol),
        }
    }
    writer.heap(program, &wanted);
    writer.sizes
}

impl Writer<'_> {
    /// Equal constants are written once.
    pub fn constant(&mut self, bytes: &[u8], alignment: usize) -> Place {
        match self.constants.get(bytes) {
            Some(&place) if (place.offset as usize).is_multiple_of(alignment) => place,
            _ => {
                let place = self.assembly.append(Section::Constants, bytes, alignment);
                self.constants.insert(bytes.to_vec(), place);
                place
            }
        }
    }

    /// Makes these bytes a [`Slice`](cezve_layout::Slice).
    pub fn slice(&mut self, at: Place, start: impl Into<Label>, length: usize) {
        if length > 0 {
            self.assembly.point(at, start);
            self.assembly.write(at + size_of::<usize>(), &length.to_le_bytes());
        }
    }

    pub fn byte_slice(&mut self, at: Place, bytes: &[u8]) {
        let start = self.constant(bytes, 1);
        self.slice(at, start, bytes.len());
    }

    pub fn u32_slice(&mut self, at: Place, items: impl Iterator<Item = u32>) {
        let bytes: Vec<_> = items.flat_map(u32::to_le_bytes).collect();
        let start = self.constant(&bytes, align_of::<u32>());
        self.slice(at, start, bytes.len() / size_of::<u32>());
    }

    pub fn type_id(&mut self, at: Place, id: TypeId) {
        self.assembly.write(at, &id.0.to_le_bytes());
    }

    /// Leaves the pointer null unless the object is in the image.
    pub fn point_at_object(&mut self, at: Place, object: Ref) {
        if let Some(object) = self.analysis.image_object(object) {
            self.assembly.point(at, Symbol::Object(object));
        }
    }
}
