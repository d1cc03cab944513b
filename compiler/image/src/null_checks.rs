//! The messages of a closed executable's `NullPointerException`s.

use std::mem::offset_of;

use cezve_assembly::{Place, Section};
use cezve_layout::sites::{NullCheck, Relative};

use crate::writer::Writer;

impl Writer<'_> {
    pub fn null_checks(&mut self, slice: Place) {
        let mut checks = Vec::new();
        for (&id, offsets) in &self.layout.null_checks {
            let method = self.analysis.methods[id];
            let Some(explainer) = method.null_explainer() else { continue };
            // The JDK checks what it stores in its fields, so those messages would hardly ever be shown.
            let may_fail = |bci: &&u16| !method.class.is_system() || explainer.needs_argument(**bci);
            let class = self.layout.renumbered(method.class.ty.id);
            checks.extend(
                offsets
                    .iter()
                    .filter(may_fail)
                    .filter_map(|&bci| Some((class, method.index, bci, explainer.message(bci)?))),
            );
        }
        checks.sort_by_key(|&(class, index, bci, _)| (class.0, index, bci));

        let size = size_of::<NullCheck>();
        let start = self.assembly.reserve(Section::Constants, checks.len() * size, align_of::<NullCheck>());
        self.slice(slice, start, checks.len());
        for (number, (class, index, bci, message)) in checks.into_iter().enumerate() {
            let at = start + number * size;
            self.type_id(at + offset_of!(NullCheck, class), class);
            self.assembly.write(at + offset_of!(NullCheck, index), &index.to_le_bytes());
            self.assembly.write(at + offset_of!(NullCheck, bci), &bci.to_le_bytes());
            for (half, text) in [message.action, message.cause].into_iter().enumerate() {
                let text = self.constant(&[text.as_bytes(), &[0]].concat(), 1);
                let pointer = at + offset_of!(NullCheck, message) + half * size_of::<Relative<u8>>();
                self.assembly.point_relative(pointer, text);
            }
        }
    }
}
