//! The command line of GraalVM's `native-image`, and the options that jars carry for it.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use cezve_input::ClassPath;

use crate::java_syntax::{expand_files, is_plain_option, split};
use crate::progress::say;

const USAGE: &str = "\
Usage: native-image [OPTIONS] CLASS [NAME]
       native-image [OPTIONS] -jar FILE [NAME]
       native-image [OPTIONS] -m MODULE[/CLASS] [NAME]

Runs `cezve build` with GraalVM's options. Those that configure what cezve finds by itself are accepted with a note.";

/// What cezve decides or includes by itself, and what concerns only GraalVM's builder. A star stands for any ending.
const NEEDLESS: &str = "--no-fallback --auto-fallback --force-fallback --no-server --allow-incomplete-classpath \
    --enable-http --enable-https --enable-url-protocols=* --enable-all-security-services --initialize-at-* \
    --rerun-class-initialization-at-runtime=* --trace-* --link-at-build-time* --report-unsupported-elements-at-runtime \
    --exact-reachability-metadata* --strict-image-heap --install-exit-handlers --future-defaults=* --color* \
    --parallelism=* --gc=* --libc=glibc --static-nolibc --target=linux-amd64 --native-image-info --diagnostics-mode \
    --no-sbom --enable-sbom=false -J* -E* -Xms* -Xmn* -R:MinHeapSize=* -R:MaxNewSize=* -H:+* -H:-* \
    -H:ConfigurationFileDirectories=* -H:ConfigurationResourceRoots=* -H:ReflectionConfiguration* -H:JNIConfiguration* \
    -H:ResourceConfiguration* -H:DynamicProxyConfiguration* -H:SerializationConfiguration* -H:Include* \
    -H:ExcludeResources=* -H:Preserve=* -H:EnableURLProtocols=* -H:Log=* -H:TempDirectory=* -H:DeadlockWatchdog* \
    -H:NumberOfThreads=* -H:AdditionalSecurityProviders=* -H:ServiceLoaderFeatureExclude* -H:ClassInitialization=*";

/// The options whose value may be the next word.
const WITH_VALUE: &str = "-cp -classpath --class-path -p --module-path -m --module -jar -o --add-modules --add-opens \
    --add-exports --add-reads --enable-native-access --emit";

#[derive(Default)]
struct Translation {
    words: Vec<String>,
    /// Where jars with options may be.
    paths: Vec<String>,
    /// The jar or the module, without its extension or class.
    entry: Option<String>,
    positional: Vec<String>,
    main_class: Option<String>,
    name: Option<String>,
    folder: PathBuf,
    ignored: Vec<String>,
    wants_report: bool,
    is_dry_run: bool,
}

pub fn run(arguments: Vec<OsString>) -> Result<()> {
    let prepended = split(env::var_os("NATIVE_IMAGE_OPTIONS").unwrap_or_default().as_encoded_bytes());
    let words = expand_files(prepended.into_iter().chain(arguments))?.into_iter().map(OsString::into_string);
    let words: Vec<_> = words.collect::<Result<_, _>>().map_err(|word| anyhow!("{word:?} is not UTF-8"))?;
    if words.iter().any(|word| word == "--version") {
        // Build tools read Java's version from the start of this line.
        let version = env!("CARGO_PKG_VERSION");
        return Ok(writeln!(io::stdout(), "native-image {}.0.0 (cezve {version})", cezve_jdk::FEATURE)?);
    } else if words.is_empty() || words.iter().any(|word| word == "-h" || word.starts_with("--help")) {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    }
    // The jars' options come first, so that the command line has the last word.
    let (mut alone, mut all) = (Translation::default(), Translation::default());
    alone.read(words.clone(), false)?;
    for (jar, options) in options_in_jars(&alone.paths)? {
        all.read(options, true).with_context(|| format!("in the native-image.properties of {jar}"))?;
    }
    all.read(words, false)?;
    if !all.ignored.is_empty() && !all.words.iter().any(|word| word == "--quiet") {
        all.ignored.sort();
        all.ignored.dedup();
        say(format_args!("note: cezve does not need, and ignores: {}", all.ignored.join(" ")));
    }
    let (is_dry_run, words) = (all.is_dry_run, all.finish()?);
    if is_dry_run {
        return Ok(writeln!(io::stdout(), "cezve {}", words.join(" "))?);
    }
    crate::execute(words.into_iter().map(OsString::from).collect())
}

impl Translation {
    fn read(&mut self, words: Vec<String>, in_jar: bool) -> Result<()> {
        let mut words = words.into_iter();
        while let Some(mut word) = words.next() {
            if WITH_VALUE.split(' ').any(|option| option == word) {
                word = format!("{word}={}", words.next().with_context(|| format!("{word} needs a value"))?);
            } else if word == "--exclude-config" {
                words.nth(1);
            }
            self.read_option(&word, in_jar)?;
        }
        Ok(())
    }

    fn read_option(&mut self, word: &str, in_jar: bool) -> Result<()> {
        let is_needless = |pattern: &str| pattern.strip_suffix('*').map_or(word == pattern, |it| word.starts_with(it));
        let (option, value) = word.split_once('=').unwrap_or((word, ""));
        match option {
            _ if !word.starts_with('-') => self.positional.push(word.to_owned()),
            "-cp" | "-classpath" | "--class-path" => {
                // Build tools list folders that they have had no reason to create.
                let exists = |path: &&str| path.is_empty() || Path::new(path.trim_end_matches('*')).exists();
                self.paths.extend(value.split(':').filter(exists).map(str::to_owned));
                self.words.extend(value.split(':').filter(exists).map(|path| format!("--class-path={path}")));
                self.ignored.extend(value.split(':').filter(|path| !exists(path)).map(|it| format!("{it} (missing)")));
            }
            "-jar" => {
                self.entry = Path::new(value).file_stem().map(|stem| stem.to_string_lossy().into_owned());
                self.paths.push(value.to_owned());
                self.words.push(Path::new(".").join(value).display().to_string());
            }
            "-p" | "--module-path" => self.words.push(format!("--module-path={value}")),
            "-m" | "--module" => {
                self.entry = value.rsplit('/').next().map(str::to_lowercase);
                self.words.push(format!("--module={value}"));
            }
            "-o" | "-H:Name" => self.name = Some(value.to_owned()),
            "-H:Class" => self.main_class = Some(value.to_owned()),
            "-H:Path" => self.folder = value.into(),
            "-O" | "-O1" | "-O2" | "-O3" => self.words.push("--release".to_owned()),
            "-O0" | "-Ob" | "-Os" => self.words.retain(|word| word != "--release"),
            "-march" => self.words.push(format!("--cpu={value}")),
            "-R:MaxHeapSize" => self.words.push(format!("-Xmx{value}")),
            "-R:StackSize" => self.words.push(format!("-Xss{value}")),
            "--silent" => self.words.push("--quiet".to_owned()),
            "--dry-run" => self.is_dry_run = true,
            "--emit" if value == "build-report" => self.wants_report = true,
            "--pgo" => self.words.push(format!("--pgo={}", if value.is_empty() { "default.iprof" } else { value })),
            "--add-modules"
            | "--add-opens"
            | "--add-exports"
            | "--enable-native-access"
            | "--enable-preview"
            | "--shared"
            | "--static"
            | "--pgo-instrument"
            | "--verbose"
            | "-g" => self.words.push(word.to_owned()),
            _ if is_plain_option(word) => self.words.push(word.to_owned()),
            // A library's feature registers its reflection and resources, which an open executable has anyway.
            "--features" | "-H:Features" if in_jar => self.ignored.push(word.to_owned()),
            "--features" | "-H:Features" => {
                bail!("{word} is not supported, as features run inside GraalVM\nRemove it.")
            }
            "--libc" if self.words.iter().any(|word| word == "--static") => self.ignored.push(word.to_owned()),
            "--exclude-config" | "--add-reads" => self.ignored.push(option.to_owned()),
            _ if NEEDLESS.split_whitespace().any(is_needless) => self.ignored.push(option.to_owned()),
            _ => bail!("{word} is not supported\nRemove it. `cezve build --help` lists what can be asked for."),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<String>> {
        let is_shared = self.words.iter().any(|word| word == "--shared");
        let mut positional = self.positional.into_iter();
        let main_class = if self.entry.is_none() { positional.next() } else { None }.or(self.main_class);
        let name = positional.next().or(self.name).or(self.entry).or(main_class.as_deref().map(str::to_lowercase));
        let name = name.context("no main class is given\nName one, or give a jar with -jar.")?;
        if let Some(extra) = positional.next() {
            bail!("{extra} is one argument too many\n{USAGE}");
        }
        let output = self.folder.join(name).display().to_string();
        self.words.push(format!("--output={output}{}", if is_shared { ".so" } else { "" }));
        self.words.extend(self.wants_report.then(|| format!("--report={output}-build-report.html")));
        self.words.extend(main_class.map(|name| format!("--main={name}")));
        self.words.insert(0, "build".to_owned());
        Ok(self.words)
    }
}

/// The options in each `native-image.properties`, with the name of its jar.
fn options_in_jars(paths: &[String]) -> Result<Vec<(String, Vec<String>)>> {
    let mut class_path = ClassPath::default();
    paths.iter().try_for_each(|path| class_path.add_all(path.as_ref()).map(drop))?;
    let is_wanted =
        |path: &str| path.starts_with("META-INF/native-image/") && path.ends_with("/native-image.properties");
    let files = class_path.read_all(is_wanted)?;
    Ok(files.into_iter().map(|(jar, text)| (jar.to_owned(), options_in(&String::from_utf8_lossy(&text)))).collect())
}

fn options_in(properties: &str) -> Vec<String> {
    let (mut lines, mut options) = (properties.lines().map(str::trim), Vec::new());
    while let Some(mut line) = lines.find(|line| !line.starts_with(['#', '!'])).map(str::to_owned) {
        while let Some(start) = line.strip_suffix('\\') {
            line = format!("{start}{}", lines.next().unwrap_or_default());
        }
        let (key, value) = line.split_once(['=', ':', ' ', '\t']).unwrap_or_default();
        let value = value.trim_start_matches(['=', ':', ' ', '\t']).replace('\\', "");
        match key {
            "Args" => options.extend(value.split_whitespace().map(str::to_owned)),
            "ImageName" => options.push(format!("-o={value}")),
            _ => {}
        }
    }
    options
}
