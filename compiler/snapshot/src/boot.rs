//! Booting the JDK, and going on from there to run a program in this process.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::Ordering;

use cezve_archive::Source;
use cezve_core::{Context, Ref, Word, options, program, start, strings, types, world};
use cezve_linker::{Host, Linker, Method, linker, text_of};

use crate::rules::Rules;
use crate::transaction;

/// The options that reach the module system as numbered properties.
const MODULE_OPTIONS: [(&str, &str); 5] = [
    ("--add-modules=", "jdk.module.addmods."),
    ("--add-exports=", "jdk.module.addexports."),
    ("--add-opens=", "jdk.module.addopens."),
    ("--add-reads=", "jdk.module.addreads."),
    ("--enable-native-access=", "jdk.module.enable.native.access."),
];

pub(crate) fn boot(context: &Context, source: &'static dyn Source, options: &[String]) -> Result<(), String> {
    world::enter(world::Phase::Booting);
    let host = Host { source, natives: cezve_start::NATIVES, thunk: cezve_interpreter::thunk };
    Linker::boot(host).map_err(|error| error.to_string())?;
    transaction::start();
    types::set_initialise_hook(Some(transaction::initialise));
    cezve_interpreter::watch_with::<Rules>();

    let step = |name, descriptor, arguments: &[u64]| {
        let method = linker().required_method("cezve/runtime/Boot", name, descriptor);
        method.call(context, arguments).map(drop).map_err(|thrown| describe(context, thrown))
    };
    let text = |text: &str| strings::intern_constant(&text.encode_utf16().collect::<Vec<_>>()).to_word();
    step("initialiseCore", "()V", &[])?;
    for (option, key) in MODULE_OPTIONS {
        for (index, value) in options.iter().filter_map(|given| given.strip_prefix(option)).enumerate() {
            step(
                "setProperty",
                "(Ljava/lang/String;Ljava/lang/String;)V",
                &[text(&format!("{key}{index}")), text(value)],
            )?;
        }
    }
    if options.iter().any(|option| option == "--enable-preview") {
        step("enablePreview", "()V", &[])?;
    }
    step("initialiseModules", "()V", &[])?;
    transaction::finish_boot();
    world::enter(world::Phase::Building);
    Ok(())
}

fn describe(context: &Context, thrown: Ref) -> String {
    if let Some(cause) = transaction::with(|state| state.take_cause()) {
        return cause;
    }
    let misfits: Vec<_> = linker().check_patches().iter().map(ToString::to_string).collect();
    if !misfits.is_empty() {
        return misfits.join("\n");
    }
    let method =
        linker().required_method("cezve/runtime/Boot", "describe", "(Ljava/lang/Throwable;)Ljava/lang/String;");
    match method.call(context, &[thrown.to_word()]) {
        // SAFETY: the method returns a string.
        Ok(text) => text_of(unsafe { Ref::from_word(text) }),
        Err(_) => cezve_linker::Class::of_object(thrown).to_string(),
    }
}

/// Does what the start of an executable does.
pub(crate) fn hand_over(main: &'static Method, thread: Ref, java_options: &[String], arguments: &[OsString]) -> ! {
    world::enter(world::Phase::Running);
    program::get().main.store(main.entry(), Ordering::Relaxed);
    program::get().main_thread.store(thread.address(), Ordering::Relaxed);
    let known: Vec<_> = java_options.iter().map(String::as_bytes).filter(|option| options::is_known(option)).collect();
    let arguments = arguments.iter().map(|argument| &*argument.as_bytes().to_vec().leak());
    start::launch(&known, [&b"java"[..]].into_iter().chain(arguments).collect())
}
