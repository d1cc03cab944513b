//! Reading the top level of a listing.

use cezve_layout::object::{ALIGNMENT, HEADER_SIZE};
use cranelift_entity::EntityRef;

use super::listing::{Class, Listing, Object};
use super::parse::parse_function;
use super::syntax::{Syntax, read_constant};
use super::tokens::{Line, Result};
use crate::{ClassFacts, ClassId, Constant, FieldFacts, FieldId, Inlining, Kind, MethodFacts, MethodId, Op, Ty};

impl Listing {
    pub fn parse(text: &str) -> Result<Listing> {
        let mut listing = Listing::default();
        listing.class_named("Object");
        let lines = Line::all(text);
        let mut rest = &lines[..];
        let mut bodies = Vec::new();
        while let Some(line) = rest.split_off_first() {
            let line = &mut line.clone();
            match line.word()? {
                "open" => listing.is_open = true,
                "class" => listing.declare_class(line)?,
                "field" => listing.declare_field(line)?,
                "object" => listing.declare_object(line)?,
                "native" => _ = listing.self_contained.push(line.eat("self_contained")),
                "method" => {
                    let method = listing.declare_method(line)?;
                    if line.eat("{") {
                        let end = rest.iter().position(|line| line.peek() == Some("}"));
                        let end = end.ok_or_else(|| line.error("`}` is missing"))?;
                        bodies.push((method, &rest[..end]));
                        rest = &rest[end + 1..];
                    }
                }
                other => return Err(line.unknown("declaration", other)),
            }
        }
        listing.lay_out();
        for (method, lines) in bodies {
            let function = parse_function(method, lines, &mut listing)?;
            listing.functions.push(function);
        }
        Ok(listing)
    }

    pub(super) fn class_named(&mut self, name: &str) -> ClassId {
        let known = self.classes.iter().find(|(_, class)| class.facts.name == name).map(|(id, _)| id);
        known.unwrap_or_else(|| {
            let facts = ClassFacts {
                name: name.into(),
                source_file: None,
                superclass: self.classes.keys().next(),
                element: None,
                is_interface: false,
                is_leaf: false,
                is_initialised: true,
                is_watched: false,
                is_application: true,
                instance_size: HEADER_SIZE,
            };
            self.classes.push(Class { facts, interfaces: Vec::new(), is_abstract: false })
        })
    }

    pub(super) fn field_named(&self, name: &str) -> Option<FieldId> {
        self.fields.keys().find(|field| field.spell(self) == name)
    }

    pub fn method_named(&self, name: &str) -> Option<MethodId> {
        self.methods.keys().find(|method| method.spell(self).trim_matches('"') == name)
    }

    /// A kind, or a class.
    fn read_type(&mut self, line: &mut Line) -> Result<(Kind, Option<ClassId>)> {
        match Kind::read(&mut line.clone(), self) {
            Ok(_) => Ok((Kind::read(line, self)?, None)),
            Err(_) => Ok((Kind::Reference, Some(ClassId::read(line, self)?))),
        }
    }

    fn read_member<'a>(&mut self, line: &mut Line<'a>) -> Result<(ClassId, &'a str)> {
        let (class, name) = line.read("member", |word| word.rsplit_once('.'))?;
        Ok((self.class_named(class), name))
    }

    fn declare_class(&mut self, line: &mut Line) -> Result<()> {
        let id = ClassId::read(line, self)?;
        let mut class = self.classes[id].clone();
        while let Some(word) = line.next() {
            match word {
                "extends" => class.facts.superclass = Some(ClassId::read(line, self)?),
                "implements" => class.interfaces.push(ClassId::read(line, self)?),
                "of" => {
                    let (kind, element) = self.read_type(line)?;
                    class.facts.element = Some((kind, element.unwrap_or_else(|| self.class_named(kind.name()))));
                    class.facts.is_leaf |= kind != Kind::Reference;
                }
                "interface" => (class.facts.is_interface, class.is_abstract) = (true, true),
                "abstract" => class.is_abstract = true,
                "leaf" => class.facts.is_leaf = true,
                "uninitialised" => class.facts.is_initialised = false,
                "watched" => class.facts.is_watched = true,
                "library" => class.facts.is_application = false,
                other => return Err(line.unknown("property of a class", other)),
            }
        }
        self.classes[id] = class;
        Ok(())
    }

    fn declare_field(&mut self, line: &mut Line) -> Result<()> {
        let ((class, name), (kind, declared)) = (self.read_member(line)?, self.read_type(line)?);
        let (name, is_volatile, is_final, is_trusted) = (name.into(), false, false, false);
        let mut facts =
            FieldFacts { class, name, kind, declared, holder: None, offset: 0, is_volatile, is_final, is_trusted };
        while let Some(word) = line.next() {
            match word {
                // `lay_out` puts the real holder in.
                "static" => facts.holder = Some(self.objects.next_key()),
                "volatile" => facts.is_volatile = true,
                "final" => facts.is_final = true,
                "trusted" => (facts.is_final, facts.is_trusted) = (true, true),
                "=" => self.constants.push((None, self.fields.next_key(), constant(line)?)),
                other => return Err(line.unknown("property of a field", other)),
            }
        }
        self.fields.push(facts);
        Ok(())
    }

    fn declare_object(&mut self, line: &mut Line) -> Result<()> {
        let mut object = Object { class: ClassId::read(line, self)?, mirrors: None, elements: Vec::new() };
        if line.eat("mirrors") {
            object.mirrors = Some(ClassId::read(line, self)?);
        }
        let is_array = line.eat("elements");
        while line.peek().is_some() {
            if is_array {
                object.elements.push(constant(line)?);
            } else {
                let field = FieldId::read(line, self)?;
                line.expect("=")?;
                self.constants.push((Some(self.objects.next_key()), field, constant(line)?));
            }
        }
        self.objects.push(object);
        Ok(())
    }

    fn declare_method(&mut self, line: &mut Line) -> Result<MethodId> {
        let known = line.peek().and_then(|name| self.method_named(name));
        let (class, name) = self.read_member(line)?;
        let (name, descriptor) = name.split_at(name.find('(').unwrap_or(name.len()));
        let mut read_type = |line: &mut Line| self.read_type(line).map(|(kind, class)| (Ty::from(kind), class));
        let (parameters, parameter_classes) = line.list(&mut read_type)?.into_iter().unzip();
        let has_result = line.eat("->") && !line.eat("void");
        let (result, result_class) = if has_result { read_type(line)? } else { (Ty::Void, None) };
        let (is_static, is_abstract) = (line.eat("static"), line.eat("abstract"));
        let hints = [("encouraged", Inlining::Encouraged), ("never", Inlining::Never)];
        let inlining = hints.into_iter().find(|(word, _)| line.eat(word)).map_or(Inlining::Normal, |(_, hint)| hint);
        let (name, descriptor) = (name.into(), descriptor.into());
        let facts = MethodFacts {
            class,
            name,
            descriptor,
            parameters,
            parameter_classes,
            result,
            result_class,
            is_static,
            inlining,
            is_workhorse: false,
        };
        let method = known.unwrap_or_else(|| self.methods.push(facts));
        self.is_abstract[method] = is_abstract;
        Ok(method)
    }

    /// Gives each field a word of its own, and the statics one object to hold them.
    fn lay_out(&mut self) {
        let statics = self.objects.push(Object { class: ClassId::new(0), mirrors: None, elements: Vec::new() });
        for (index, field) in self.fields.values_mut().enumerate() {
            field.offset = HEADER_SIZE + index as u32 * ALIGNMENT;
            field.holder = field.holder.and(Some(statics));
        }
        for class in self.classes.keys() {
            let fields =
                self.fields.values().filter(|field| field.holder.is_none() && self.extends(class, field.class));
            let size = fields.map(|field| field.offset + ALIGNMENT).max();
            self.classes[class].facts.instance_size = size.unwrap_or(HEADER_SIZE);
        }
    }
}

fn constant(line: &mut Line) -> Result<Constant> {
    line.read("constant", |word| match read_constant(word)?.0 {
        Op::Const(bits) => Some(Constant::Bits(bits)),
        Op::Object(object) => Some(Constant::Object(object)),
        _ => None,
    })
}
