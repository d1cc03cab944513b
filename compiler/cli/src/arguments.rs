//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, ValueEnum};

use crate::java_syntax;
use crate::launchers::xmlvm::Xmlvm;

/// Compiles Java programs to standalone native executables
#[derive(Parser)]
#[command(name = "cezve", version, after_help = "An argument @FILE stands for the arguments in that file.")]
pub enum Command {
    /// Make an executable or a shared library
    #[command(args_override_self = true)]
    Build(Build),
    /// Build a program, unless it is in the cache, and run it
    #[command(args_override_self = true)]
    Run(Run),
    /// Write a C project that needs only make and a C compiler
    #[command(args_override_self = true)]
    Translate(Translate),
    /// Explain why a class or method is in a program, or why the program is open
    #[command(args_override_self = true)]
    Why(Why),
    /// Create or regenerate C files for native methods, keeping the code in them
    #[command(args_override_self = true)]
    Skeletons(Skeletons),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Take XMLVM's command line; also installed as `xmlvm`
    #[command(bin_name = "xmlvm")]
    Xmlvm(Xmlvm),
    /// Take GraalVM's command line; also installed as `native-image`
    #[command(disable_help_flag = true)]
    NativeImage {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
}

impl Command {
    /// Ends the process after `--help` or a mistake.
    pub fn parse_words(words: Vec<OsString>) -> Result<Command> {
        if words.first().is_some_and(|word| word == "native-image") {
            return Ok(Command::NativeImage { arguments: words[1..].to_vec() });
        }
        let words = java_syntax::respell(java_syntax::expand_files(words)?);
        Ok(Command::parse_from(["cezve".into()].into_iter().chain(words)))
    }
}

#[derive(Args)]
pub struct Build {
    /// The file to write [default: named after the jar or the main class]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Make a shared library that offers JNI's invocation interface
    #[arg(long)]
    pub shared: bool,
    /// Link libc in too, for an empty container image
    #[arg(long = "static", conflicts_with = "shared")]
    pub link_statically: bool,
    /// Write a page that shows where the bytes and the time went
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Write a Makefile rule that lists the inputs
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub common: Common,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Translate {
    /// The project's folder
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The name of the executable in DIR/dist/build [default: the last part of DIR]
    #[arg(long)]
    pub name: Option<String>,
    /// Have `make` build a shared library that offers JNI's invocation interface
    #[arg(long)]
    pub shared: bool,
    /// Write a Makefile rule that lists the inputs
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Why {
    /// A class (java.util.Formatter), a method (java.lang.String.format), or the word `open`
    pub what: String,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Skeletons {
    /// A jar of classes
    #[arg(required_unless_present = "class_path")]
    pub jar: Option<PathBuf>,
    /// Jars, folders and FOLDER/*, between colons; also spelled -cp
    #[arg(long, value_name = "PATH")]
    pub class_path: Vec<OsString>,
    /// The folder of the C files
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write JNI functions, and the headers of `javac -h`
    #[arg(long)]
    pub jni: bool,
    /// Write nothing, and fail if a file is out of date
    #[arg(long)]
    pub check: bool,
    /// The JDK 25 whose class library is used [default: CEZVE_JDK, else the first that is found]
    #[arg(long, value_name = "DIR")]
    pub jdk: Option<PathBuf>,
    /// Print warnings and errors only
    #[arg(short, long)]
    pub quiet: bool,
}

/// The program, and how to compile it.
#[derive(Args)]
pub struct Common {
    /// A jar, whose manifest may give the main class, more jars and options
    pub jar: Option<PathBuf>,
    /// Jars, folders and FOLDER/*, between colons; also spelled -cp
    #[arg(long, value_name = "PATH")]
    pub class_path: Vec<OsString>,
    /// Modules, and folders of them, between colons; they join the class path
    #[arg(short = 'p', long, value_name = "PATH")]
    pub module_path: Vec<OsString>,
    /// The main module, and its main class if it declares none
    #[arg(short, long, value_name = "MODULE[/CLASS]", conflicts_with_all = ["jar", "main_class"])]
    pub module: Option<String>,
    /// The class whose main method starts the program
    #[arg(long = "main", value_name = "CLASS")]
    pub main_class: Option<String>,
    /// The JDK 25 whose class library is used [default: CEZVE_JDK, else the first that is found]
    #[arg(long, value_name = "DIR")]
    pub jdk: Option<PathBuf>,
    /// Take longer to build, for full speed
    #[arg(long)]
    pub release: bool,
    /// Make an executable that writes a profile to the file named in CEZVE_PROFILE
    #[arg(long, conflicts_with = "pgo")]
    pub pgo_instrument: bool,
    /// Optimise for the run that this profile describes
    #[arg(long, value_name = "FILE")]
    pub pgo: Option<PathBuf>,
    /// Send all code through one back end
    #[arg(long)]
    pub backend: Option<Backend>,
    /// Whether the executable carries class files and an interpreter
    #[arg(long, default_value = "auto")]
    pub world: World,
    /// The oldest processor to run on
    #[arg(long, default_value = "x86-64-v3")]
    pub cpu: Cpu,
    /// A folder of C files that implement native methods
    #[arg(long, value_name = "DIR")]
    pub natives: Option<PathBuf>,
    /// Keep symbols and line numbers for debuggers and profilers
    #[arg(short = 'g', long)]
    pub debug_info: bool,
    /// Print errors only
    #[arg(short, long)]
    pub quiet: bool,
    /// Also print each phase's time and the missing classes
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub java: JavaOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Options of java, which the executable starts with")]
pub struct JavaOptions {
    /// -Xmx<size>, -Xss<size>, -D<name>=<value>, -ea and -da, which may also stand alone
    #[arg(long = "java-option", value_name = "OPTION", allow_hyphen_values = true)]
    pub plain: Vec<String>,
    /// Open a package to reflection
    #[arg(long, value_name = "MODULE/PACKAGE=TARGET")]
    pub add_opens: Vec<String>,
    /// Export a package
    #[arg(long, value_name = "MODULE/PACKAGE=TARGET")]
    pub add_exports: Vec<String>,
    /// Resolve more modules
    #[arg(long, value_name = "MODULES")]
    pub add_modules: Vec<String>,
    /// Let modules call native code without a warning
    #[arg(long, value_name = "MODULES")]
    pub enable_native_access: Vec<String>,
    /// Allow classes that use Java 25's preview features
    #[arg(long)]
    pub enable_preview: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    Cranelift,
    C,
    /// Compile nothing; only for `cezve run`
    Interpreter,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum World {
    /// Open only if the program needs it
    Auto,
    Closed,
    Open,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Cpu {
    #[value(name = "x86-64", alias = "x86-64-v1", alias = "compatibility")]
    V1,
    #[value(name = "x86-64-v2")]
    V2,
    #[value(name = "x86-64-v3")]
    V3,
    #[value(name = "x86-64-v4")]
    V4,
    /// This machine's level
    Native,
}
