//! When classes are verified. As on the JVM, that is before their initialisation, and never for the JDK's own.

use cezve_classfile::{Access, MemberRef};
use cezve_core::Context;
use cezve_verifier::{Failure, Hierarchy};

use crate::{Class, ErrorKind, LinkError, Linked, Loader, Origin, linker};

impl Class {
    /// Verifies the class and its supertypes, unless that has been done.
    #[inline]
    pub fn verify(&self) -> Linked<()> {
        match self.verified.get() {
            Some(outcome) => outcome.clone(),
            None => self.verify_slowly(),
        }
    }

    pub fn is_verified(&self) -> bool {
        matches!(self.verified.get(), Some(Ok(())))
    }

    #[cold]
    fn verify_slowly(&self) -> Linked<()> {
        let outcome = if self.is_system() || linker().was_verified(self) { Ok(()) } else { self.verify_code() };
        // A class loader may find next time what it has not found now.
        if outcome.is_ok() || !matches!(self.loader, Loader::Custom(_)) {
            self.verified.get_or_init(|| outcome.clone());
        }
        outcome
    }

    fn verify_code(&self) -> Linked<()> {
        self.superclass.iter().chain(&self.interfaces).try_for_each(|parent| parent.verify())?;
        if !matches!(self.origin, Origin::ClassPath(_) | Origin::Defined) {
            return Ok(());
        }
        for method in &self.file.methods {
            let Some(code) = &method.code else { continue };
            let describe =
                |error| LinkError::malformed(&format!("{self}.{}{}", method.name, method.descriptor), &error);
            let body = code.decode(&self.file.pool).map_err(describe)?;
            cezve_verifier::verify(self.file, method, &body, &Surroundings(self)).map_err(|failure| match failure {
                Failure::Invalid(message) => ErrorKind::Verify.with(message),
                Failure::Malformed(message) => ErrorKind::ClassFormat.with(message),
                Failure::Hierarchy(error) => error.of_supertype(),
            })?;
        }
        Ok(())
    }
}

/// The classes that one class names.
struct Surroundings<'a>(&'a Class);

impl Surroundings<'_> {
    fn load(&self, name: &str) -> Linked<&'static Class> {
        match self.0.loader {
            _ if name == &*self.0.file.name => Ok(Class::of(self.0.ty)),
            loader if matches!(loader, Loader::Custom(_)) || linker().has_host_classes() => {
                linker().load(Context::current(), loader, name)
            }
            loader => linker().load_built_in(loader, name),
        }
    }
}

impl Hierarchy for Surroundings<'_> {
    type Error = LinkError;

    fn is_interface(&self, class: &str) -> Linked<bool> {
        Ok(self.load(class)?.is_interface())
    }

    fn ancestry(&self, class: &str) -> Linked<impl Iterator<Item = &'static str>> {
        Ok(self.load(class)?.ancestry().map(|ancestor| &*ancestor.file.name))
    }

    fn is_protected_elsewhere(&self, member: &MemberRef) -> bool {
        let MemberRef { class, name, descriptor } = member;
        let named = self.0.superclass.and_then(|parent| parent.ancestry().find(|ancestor| ancestor.name == &**class));
        let found = named.and_then(|named| match descriptor.starts_with('(') {
            true => named.find_method(name, descriptor).map(|method| (method.declaration.access, method.class)),
            false => named.find_field(name, descriptor).map(|field| (field.access, field.class)),
        });
        found.is_some_and(|(access, owner)| access.contains(Access::PROTECTED) && !owner.shares_package_with(self.0))
    }
}
