//! XMLVM's command line, for its C targets.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cezve_classfile::{Access, ClassFile};
use clap::Args;
use walkdir::WalkDir;

use crate::progress::say;

const TARGETS: &str = "The targets are posix (a C project), and gen-c-wrappers or c with --gen-native-skeletons.";

#[derive(Args)]
pub struct Xmlvm {
    /// A class file, a folder of them, or a jar
    #[arg(long = "in", value_name = "PATH", required = true)]
    inputs: Vec<PathBuf>,
    /// The folder to write [default: the app's name, else the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// posix, c or gen-c-wrappers
    #[arg(long)]
    target: Option<String>,
    /// Write only the skeletons of native methods, keeping the code in them
    #[arg(long)]
    gen_native_skeletons: bool,
    /// The name of the executable [default: the last part of DIR]
    #[arg(long, value_name = "NAME")]
    app_name: Option<String>,
    /// Jars and folders of libraries
    #[arg(long, value_name = "PATHS", value_delimiter = ',')]
    deps: Vec<OsString>,
    /// The main class, where several have a main method
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,
    /// How much to print
    #[arg(long, value_name = "LEVEL", value_parser = ["none", "error", "warning", "all"], ignore_case = true)]
    debug: Option<String>,
    /// Print errors only
    #[arg(long)]
    quiet: bool,
    #[arg(long, hide = true, value_parser = ["c"])]
    c_source_extension: Option<String>,
    #[arg(long, hide = true, aliases = ["greenlist", "reflection-class-list"])]
    redlist: Vec<OsString>,
    #[arg(long, hide = true, short = 'D', aliases = ["resource", "java-option"], allow_hyphen_values = true)]
    lib: Vec<OsString>,
    #[arg(long, hide = true, aliases = ["disable-load-dependencies", "enable-ref-counting"], action = clap::ArgAction::Count)]
    load_dependencies: u8,
}

impl Xmlvm {
    pub fn run(self) -> Result<()> {
        let debug = self.debug.as_deref().unwrap_or_default().to_lowercase();
        let quiet = self.quiet || debug == "none" || debug == "error";
        match (self.target.as_deref().map(str::to_lowercase).as_deref(), self.gen_native_skeletons) {
            (Some("posix" | "c"), false) | (Some("gen-c-wrappers" | "c"), true) => {}
            (Some("posix"), true) => bail!("--gen-native-skeletons does not go with --target=posix\n{TARGETS}"),
            (Some("gen-c-wrappers"), false) => bail!("wrappers for whole classes are not supported\n{TARGETS}"),
            (Some(other), _) => bail!("there is no target {other}\n{TARGETS}"),
            (None, _) => bail!("--target is missing\n{TARGETS}"),
        }
        if !self.redlist.is_empty() && !quiet {
            say(format_args!("note: lists of classes are ignored, as cezve finds what the program needs"));
        }
        let out = self.out.or(self.app_name.as_ref().map(PathBuf::from)).unwrap_or(".".into());
        let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
        let folder = scratch.path().join("classes");
        let (jars, loose): (Vec<_>, Vec<_>) =
            self.inputs.iter().partition(|path| path.is_file() && path.extension().is_none_or(|it| it != "class"));
        let main_classes = gather(&loose, &folder)?;

        let command = if self.gen_native_skeletons { "skeletons" } else { "translate" };
        let mut words: Vec<OsString> = vec![command.into(), option("output", out)];
        words.extend(jars.into_iter().chain([&folder]).map(|path| option("class-path", path)));
        words.extend(quiet.then(|| "--quiet".into()));
        if !self.gen_native_skeletons {
            words.extend(self.deps.iter().map(|path| option("class-path", path)));
            words.extend(self.app_name.map(|name| option("name", name)));
            let is_clear = self.main.is_some() || main_classes.len() < 2;
            ensure!(is_clear, "{} all have a main method\nChoose one with --main=CLASS.", main_classes.join(", "));
            words.extend(self.main.or(main_classes.into_iter().next()).map(|name| option("main", name)));
        }
        crate::execute(words)
    }
}

fn option(name: &str, value: impl Into<OsString>) -> OsString {
    OsString::from_iter([format!("--{name}=").into(), value.into()])
}

/// Copies class files to where their own names say that they belong. Gives those that have a main method.
fn gather(inputs: &[&PathBuf], folder: &Path) -> Result<Vec<String>> {
    let mut main_classes = Vec::new();
    fs::create_dir(folder)?;
    for entry in inputs.iter().flat_map(|input| WalkDir::new(input).follow_links(true).sort_by_file_name()) {
        let path = entry.map_err(|cause| anyhow::anyhow!("cannot read an input: {cause}\nCheck --in."))?.into_path();
        if path.extension().is_none_or(|extension| extension != "class") || path.ends_with("module-info.class") {
            continue;
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let class = ClassFile::parse(&bytes).with_context(|| path.display().to_string())?;
        // The parser allows no dot and no empty part in a name, so this stays inside the folder.
        let copy = folder.join(format!("{}.class", class.name));
        if copy.exists() {
            continue;
        }
        fs::create_dir_all(copy.parent().unwrap_or(folder)).and_then(|()| fs::write(&copy, bytes))?;
        let is_main = |method: &cezve_classfile::Method| {
            let has_signature = matches!(&*method.descriptor, "([Ljava/lang/String;)V" | "()V");
            &*method.name == "main" && has_signature && !method.access.contains(Access::PRIVATE)
        };
        main_classes.extend(class.methods.iter().any(is_main).then(|| class.name.replace('/', ".")));
    }
    Ok(main_classes)
}
