//! Explains why something is in the program, as the chain of causes that led to it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Write;

use cezve_ir::{ClassId, MethodId, ObjectId};
use cezve_linker::Class;
use rustc_hash::FxHashMap;

use crate::Analysis;
use crate::cause::{Cause, Reason};
use crate::solver::clue_text;

/// How many overloads, or methods of a class without instances, are explained.
const MAX_MATCHES: usize = 3;
/// A branch with less than one in so many methods is light.
const LIGHT_SHARE: usize = 80;

impl Analysis {
    /// One line on what made the program open, if it is.
    pub fn open_because(&self) -> Option<String> {
        self.reached.open.map(|cause| self.summarise(cause))
    }

    /// A line on each call that would have made the program open, had it not been closed by force.
    pub fn left_out(&self) -> BTreeSet<String> {
        self.reached.left_out.iter().map(|&method| self.summarise(Cause::Code(method))).collect()
    }

    fn summarise(&self, opening: Cause) -> String {
        let chain: Vec<Cause> = self.chain(opening).collect();
        let method = |cause: &Cause| cause.code().map(|id| self.methods[id]);
        let methods: Vec<_> = chain.iter().filter_map(method).filter(|method| !method.is_generated()).collect();
        // The user knows best the last call that their own code makes.
        let name = |place: usize| format!("{}.{}", methods[place].class, methods[place].name);
        match methods.iter().position(|method| !method.class.is_system()) {
            Some(own) if own > 0 => format!("{} calls {}", name(own), name(own - 1)),
            _ if !methods.is_empty() => format!("{} needs the class linker", name(0)),
            _ => self.describe(chain[0]),
        }
    }

    /// `what` is `open`, `size`, a class as in `java.util.Map`, or a method as in `java.util.Map.get`, with or without
    /// its descriptor.
    pub fn why(&self, what: &str) -> String {
        if what == "open" {
            let explained = self.reached.open.map(|cause| self.explain("The program is open".to_owned(), cause));
            return explained.unwrap_or_else(|| "The program is closed.\n".to_owned());
        }
        if what == "size" {
            return self.heaviest_calls();
        }
        let (name, descriptor) = what.split_at(what.find('(').unwrap_or(what.len()));
        let name = name.replace('/', ".").replace("::", ".").replace('#', ".");
        let class = self.classes.iter().find(|(_, class)| class.to_string() == name);
        if let Some((id, Some(reason))) = class.map(|(id, _)| (id, self.reached.classes[id].instantiated)) {
            return self.explain(format!("{} is instantiated", self.classes[id]), reason.cause);
        }
        let is_wanted = |id: MethodId| {
            let method = self.methods[id];
            let is_named =
                || format!("{}.{}", method.class, method.name) == name && method.descriptor.starts_with(descriptor);
            class.map_or_else(is_named, |(_, class)| method.class == class)
        };
        let compiled = self.methods.iter().filter(|(id, _)| self.is_compiled(*id));
        let found = compiled.filter(|(id, _)| is_wanted(*id)).take(MAX_MATCHES);
        let texts: Vec<_> =
            found.map(|(id, method)| self.explain(format!("{method} is compiled"), Cause::Code(id))).collect();
        match class {
            _ if !texts.is_empty() => texts.join("\n"),
            Some(_) => format!("{what} has no instances and no compiled code; only its type is in the program.\n"),
            None if self.reached.is_open() => {
                format!("{what} is not compiled. If it exists and runs, it is interpreted.\n")
            }
            None => format!("{what} is not in the program.\n"),
        }
    }

    /// The tree in which each method hangs under the one that first led to it, without its light branches.
    fn heaviest_calls(&self) -> String {
        let mut reached: Vec<_> =
            self.reached.methods.iter().filter_map(|(id, state)| Some((id, state.cause?))).collect();
        reached.sort_by_key(|(_, reason)| Reverse(reason.time));
        let mut branches: FxHashMap<Option<MethodId>, Vec<(usize, MethodId)>> = FxHashMap::default();
        for &(id, reason) in &reached {
            let below: usize = branches.get(&Some(id)).into_iter().flatten().map(|(weight, _)| weight).sum();
            branches.entry(self.chain(reason.cause).find_map(Cause::code)).or_default().push((below + 1, id));
        }
        for branch in branches.values_mut() {
            branch.retain(|(weight, _)| weight * LIGHT_SHARE >= reached.len());
            branch.sort_unstable();
        }
        let mut text = format!("{} methods are compiled. Each of these first led to so many:\n", reached.len());
        let mut pending: Vec<_> = branches[&None].iter().map(|&node| (0, node)).collect();
        while let Some((depth, (weight, id))) = pending.pop() {
            let method = self.methods[id];
            text += &format!("{weight:7} {:depth$}{}.{}\n", "", method.class, method.name);
            pending.extend(branches.get(&Some(id)).into_iter().flatten().map(|&node| (depth + 1, node)));
        }
        text
    }

    fn explain(&self, mut text: String, cause: Cause) -> String {
        text.push('\n');
        for cause in self.chain(cause) {
            writeln!(text, "  {}", self.describe(cause)).expect("a string takes any text");
        }
        text
    }

    /// Each cause came up before the one that it explains, so the chain ends.
    fn chain(&self, first: Cause) -> impl Iterator<Item = Cause> {
        let reached = &self.reached;
        // Where two things had to meet, the later one is what set it off.
        let later = |a: Option<Reason>, b: Option<Reason>| a.into_iter().chain(b).max_by_key(|reason| reason.time);
        std::iter::successors(Some(first), move |cause| {
            let reason = match *cause {
                Cause::Root(_) | Cause::Mirror => None,
                Cause::Code(method) | Cause::ColdCode(method) => reached.methods[method].cause,
                Cause::Dispatch(method, class) => {
                    later(reached.methods[method].called_virtually, reached.classes[class].instantiated)
                }
                Cause::Object(object) | Cause::Clue(object) => reached.objects[object],
                Cause::Field(owner, field) => {
                    later(reached.fields[field].read, owner.and_then(|owner| reached.objects[owner]))
                }
            };
            reason.map(|reason| reason.cause)
        })
    }

    fn describe(&self, cause: Cause) -> String {
        let class_of = |object: ObjectId| Class::of_object(self.objects[object]);
        let class = |class: ClassId| self.classes[class];
        match cause {
            Cause::Root(what) => format!("because of {what}"),
            Cause::Code(method) | Cause::ColdCode(method) if self.methods[method].name == "<clinit>" => {
                let owner = self.facts.methods[method].class;
                let deferral = self.reached.classes[owner].deferral.as_deref().and_then(|cause| cause.lines().next());
                format!(
                    "from the initialiser of {}, left to run time as {}",
                    class(owner),
                    deferral.unwrap_or_default()
                )
            }
            Cause::Code(method) | Cause::ColdCode(method) => format!("from {}", self.methods[method]),
            Cause::Dispatch(method, receiver) => {
                format!("by a virtual call of {} on a {}", self.methods[method], class(receiver))
            }
            Cause::Object(object) => format!("through a {} made at build time", class_of(object)),
            Cause::Field(None, field) => format!("in the static field {}", self.fields[field]),
            Cause::Field(Some(owner), field) => format!("in the field {} of a {}", self.fields[field], class_of(owner)),
            Cause::Clue(object) => format!("as a guess at reflection, from {}", clue_text(self.objects[object])),
            Cause::Mirror => "as the Class object of a type in the program".to_owned(),
        }
    }
}
