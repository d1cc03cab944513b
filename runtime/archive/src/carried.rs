//! Which of the JDK's files an open executable carries.
//!
//! It has all of the platform that programs use. The JDK's tools and its desktop are half of its size, and come along
//! only when the class path mentions them or the command line names them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{ContainerId, ContainerKind, Source};

/// A part of the JDK that is carried on demand.
struct Optional {
    modules: &'static [&'static str],
    /// How the names of the classes that lead into it start. A dot or a slash may stand for each slash.
    mentions: &'static [&'static str],
}

/// What is carried of those parts in any case: beans, and the providers of services that the rest of the JDK looks up.
const ALWAYS: &[&str] = &[
    "module-info.class",
    "java/beans/",
    "com/sun/beans/",
    "sun/awt/AppContext",
    "javax/swing/SwingContainer",
    "sun/awt/www/",
    "jdk/jshell/execution/impl/ConsoleImpl",
];

const OPTIONAL: &[Optional] = &[
    Optional {
        modules: &["java.desktop", "jdk.accessibility", "jdk.unsupported.desktop"],
        mentions: &[
            "java/awt/",
            "javax/imageio/",
            "javax/sound/",
            "javax/print/",
            "javax/swing/",
            "java/applet/",
            "java/beans/Introspector",
            "java/beans/PropertyEditor",
            "java/beans/XML",
        ],
    },
    Optional {
        modules: &["jdk.compiler", "jdk.javadoc", "jdk.internal.md", "jdk.jdeps", "jdk.jlink", "jdk.jpackage"],
        mentions: &[
            "javax/tools/ToolProvider",
            "java/util/spi/ToolProvider",
            "com/sun/tools/javac/",
            "com/sun/source/",
            "jdk/jshell/",
        ],
    },
    Optional { modules: &["jdk.jshell", "jdk.editpad", "jdk.internal.ed"], mentions: &["jdk/jshell/"] },
    Optional { modules: &["jdk.jdi"], mentions: &["com/sun/jdi/", "jdk/jshell/"] },
    Optional { modules: &["jdk.incubator.vector"], mentions: &["jdk/incubator/vector/"] },
    Optional {
        modules: &["jdk.hotspot.agent", "jdk.internal.vm.ci", "jdk.jconsole", "jdk.jcmd", "jdk.jstatd"],
        mentions: &[],
    },
];

pub struct Carried {
    /// For each entry of [`OPTIONAL`].
    wanted: Vec<bool>,
    loaded: HashSet<String>,
}

impl Carried {
    /// `loaded` are the JDK's classes that the build has loaded, with slashes, and `named` the modules that the user named.
    pub fn new(source: &dyn Source, loaded: &[&str], named: &[&str]) -> Carried {
        let is_named = |module: &&str| named.contains(module) || named.contains(&"ALL-SYSTEM");
        let mut wanted: Vec<_> = OPTIONAL.iter().map(|part| part.modules.iter().any(is_named)).collect();
        let containers = (0..).map(ContainerId).zip(source.containers());
        let class_path =
            containers.filter(|(_, found)| matches!(found.kind, ContainerKind::Jar | ContainerKind::Folder));
        let files = class_path.flat_map(|(id, _)| source.list(id).into_iter().map(move |path| (id, path)));
        let classes: Vec<_> = files.filter(|(_, path)| path.ends_with(".class")).collect();
        let mentioned = in_parallel(&classes, |(id, path)| mentions_in(&source.read(*id, path).unwrap_or_default()));
        mentioned.into_iter().flatten().for_each(|part| wanted[part] = true);
        Carried { wanted, loaded: loaded.iter().map(|name| (*name).to_owned()).collect() }
    }

    /// Whether a run may well read the file.
    pub(crate) fn is_likely(&self, kind: ContainerKind, path: &str) -> bool {
        kind != ContainerKind::Module || path.strip_suffix(".class").is_some_and(|class| self.loaded.contains(class))
    }

    pub(crate) fn list<'a>(&self, source: &'a dyn Source, id: ContainerId) -> Vec<Cow<'a, str>> {
        let (container, mut paths) = (&source.containers()[id.0 as usize], source.list(id));
        let part = OPTIONAL.iter().position(|part| part.modules.contains(&&*container.name));
        if container.kind == ContainerKind::Module && part.is_some_and(|part| !self.wanted[part]) {
            paths.retain(|path| {
                self.is_likely(container.kind, path) || ALWAYS.iter().any(|start| path.starts_with(start))
            });
        }
        paths
    }
}

/// The optional parts that a class file names.
fn mentions_in(class: &[u8]) -> Vec<usize> {
    let starts_with = |text: &[u8], mention: &str| {
        let is_same = |(found, wanted): (&u8, u8)| *found == wanted || (*found, wanted) == (b'.', b'/');
        text.len() >= mention.len() && text.iter().zip(mention.bytes()).all(is_same)
    };
    let starts = class.array_windows().enumerate().filter(|(_, start)| matches!(*start, b"jav" | b"jdk" | b"com"));
    let parts_at = |(at, _)| {
        let is_mentioned = move |part: &usize| OPTIONAL[*part].mentions.iter().any(|it| starts_with(&class[at..], it));
        (0..OPTIONAL.len()).filter(is_mentioned)
    };
    starts.flat_map(parts_at).collect()
}

/// Maps the items on every core. This crate is linked into executables, so it has no thread pool.
pub(crate) fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < items.len());
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(take).for_each(|index| _ = results[index].set(work(&items[index]))));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
