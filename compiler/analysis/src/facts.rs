//! What the IR's passes are told about each class, field and method, worked out once.

use cezve_classfile::{class_name_of, kind_of, parameters, result};
use cezve_frontend::Entities;
use cezve_ir::{ClassFacts, ClassId, FieldFacts, FieldId, Inlining, Kind, MethodFacts, MethodId, ObjectId, Ty};
use cezve_layout::{Shape, TypeFlags};
use cezve_linker::{Class, Field, Method, linker};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashSet;

use crate::solver::Reached;

pub struct Facts {
    pub classes: PrimaryMap<ClassId, ClassFacts>,
    pub fields: PrimaryMap<FieldId, FieldFacts>,
    pub methods: PrimaryMap<MethodId, MethodFacts>,
    /// The arrays whose elements never change once they are set.
    pub stable_arrays: FxHashSet<ObjectId>,
}

/// Whether a field is constant whatever the program does, unless it breaks into the JDK's core with `Unsafe`.
pub fn is_trusted(field: &Field) -> bool {
    let class = field.class;
    // Nothing deserialises these field by field.
    let is_core = || {
        let is_box = class.superclass.is_some_and(|parent| parent.name == "java/lang/Number");
        let is_value = is_box || matches!(class.name, "java/lang/String" | "java/lang/Boolean" | "java/lang/Character");
        let is_enum = class.name == "java/lang/Enum";
        let is_handle = class.name.starts_with("java/lang/invoke/VarHandle");
        (is_value && class.package() == "java/lang") || is_enum || is_handle
    };
    field.is_trusted() || (field.is_final() && !field.is_static() && is_core())
}

impl Facts {
    pub fn new(entities: &Entities, reached: &Reached) -> Facts {
        let extended: FxHashSet<_> = entities.classes.iter().filter_map(|(_, class)| class.superclass).collect();
        let is_leaf = |class: &'static Class| match class.element() {
            element if element.is_primitive() || element.is_final() => true,
            element => !reached.is_open() && !element.is_interface() && !extended.contains(element),
        };
        let is_unwritten = |id| !reached.is_open() && !reached.fields[id].is_written;
        Facts {
            classes: entities.classes.iter().map(|(_, class)| class_facts(entities, class, is_leaf(class))).collect(),
            fields: entities.fields.iter().map(|(id, field)| field_facts(entities, field, is_unwritten(id))).collect(),
            methods: entities.methods.iter().map(|(_, method)| method_facts(entities, method)).collect(),
            stable_arrays: stable_arrays(entities),
        }
    }
}

fn class_id(entities: &Entities, class: &'static Class) -> ClassId {
    entities.classes.get(class).expect("a class that anything refers to has an id")
}

/// The class that a descriptor in `owner` names, if the executable has it.
fn declared_class(entities: &Entities, owner: &Class, descriptor: &str) -> Option<ClassId> {
    let name = (kind_of(descriptor) == Some(Kind::Reference)).then(|| class_name_of(descriptor))?;
    let class = match name.strip_prefix('[') {
        None => linker().find_loaded(owner.loader, name)?,
        Some(component) => {
            let component = match kind_of(component) {
                Some(Kind::Reference) => entities.classes[declared_class(entities, owner, component)?],
                kind => linker().primitive(kind),
            };
            component.array()
        }
    };
    entities.classes.get(class)
}

fn class_facts(entities: &Entities, class: &'static Class, is_leaf: bool) -> ClassFacts {
    let is_reference = !matches!(class.ty.shape, Shape::Instance | Shape::Array | Shape::Interface | Shape::Primitive);
    ClassFacts {
        name: class.name.to_owned(),
        source_file: class.file.source_file.as_deref().map(str::to_owned),
        superclass: class.superclass.map(|superclass| class_id(entities, superclass)),
        element: class.component().map(|component| (class.ty.kind, class_id(entities, component))),
        is_interface: class.is_interface(),
        is_leaf,
        is_initialised: class.is_initialised(),
        is_watched: is_reference || class.ty.flags.contains(TypeFlags::FINALIZABLE),
        is_application: !matches!(class.loader, cezve_linker::Loader::Boot | cezve_linker::Loader::Platform),
        instance_size: class.ty.size,
    }
}

fn field_facts(entities: &Entities, field: &'static Field, is_unwritten: bool) -> FieldFacts {
    FieldFacts {
        class: class_id(entities, field.class),
        name: field.name.to_owned(),
        kind: field.kind,
        declared: declared_class(entities, field.class, field.descriptor),
        holder: field.holder().and_then(|holder| entities.objects.get(holder)),
        offset: field.offset,
        is_volatile: field.is_volatile(),
        is_final: field.is_final(),
        is_trusted: is_trusted(field) || (field.is_final() && is_unwritten),
    }
}

fn method_facts(entities: &Entities, method: &'static Method) -> MethodFacts {
    let class = class_id(entities, method.class);
    let declared = |descriptor| declared_class(entities, method.class, descriptor);
    let receiver = (!method.is_static()).then_some(Some(class));
    MethodFacts {
        class,
        name: method.name.to_owned(),
        descriptor: method.descriptor.to_owned(),
        parameters: method.parameter_kinds().map(Ty::from).collect(),
        parameter_classes: receiver.into_iter().chain(parameters(method.descriptor).map(declared)).collect(),
        result: method.result_kind().map_or(Ty::Void, Ty::from),
        result_class: declared(result(method.descriptor)),
        is_static: method.is_static(),
        is_workhorse: ["Ljdk/internal/vm/annotation/IntrinsicCandidate;", "Lcezve/runtime/Workhorse;"]
            .iter()
            .any(|it| method.has_annotation(it)),
        inlining: if method.has_annotation("Ljdk/internal/vm/annotation/DontInline;") {
            Inlining::Never
        } else if method.is_generated() || method.has_annotation("Ljdk/internal/vm/annotation/ForceInline;") {
            Inlining::Encouraged
        } else {
            Inlining::Normal
        },
    }
}

/// Those in static fields that are `@Stable`, and the tables that javac makes for switches on enums.
fn stable_arrays(entities: &Entities) -> FxHashSet<ObjectId> {
    let initialised = entities.classes.iter().filter(|(_, class)| class.is_initialised());
    let fields = initialised.flat_map(|(_, class)| class.fields());
    let arrays = fields.filter(|field| field.is_static() && field.is_final() && field.descriptor.starts_with('['));
    let is_table = |field: &Field| {
        field.access.contains(cezve_classfile::Access::SYNTHETIC) && field.name.starts_with("$SwitchMap$")
    };
    let stable = arrays.filter(|field| is_table(field) || field.is_stable());
    stable.filter_map(|field| entities.objects.get(field.holder()?.get_ref(field.offset)?)).collect()
}
