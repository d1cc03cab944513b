//! Finds the JDK whose class library goes into executables. `scripts/setup` looks in the same places.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The only release that the library's patches fit.
pub const FEATURE: u32 = 25;

/// Folders that hold JDKs, one in each subfolder.
const SYSTEM_FOLDERS: [&str; 5] = ["/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/opt/java", "/opt"];
const HOME_FOLDERS: [&str; 5] =
    [".sdkman/candidates/java", ".jdks", ".gradle/jdks", ".asdf/installs/java", ".local/share/cezve"];

const REMEDY: &str = "Install JDK 25 (the package openjdk-25-jdk-headless or java-25-openjdk-devel, or \
    `sdk install java 25-tem`), and if it is in an unusual place, name its folder with --jdk or CEZVE_JDK.";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{origin} names {}, which is not a JDK 25: it has no `release` and `lib/modules`\n{REMEDY}", home.display())]
    NotJdk { origin: &'static str, home: PathBuf },
    #[error("{origin} names {}, which is JDK {version}, not JDK 25\n{REMEDY}", home.display())]
    OtherVersion { origin: &'static str, home: PathBuf, version: String },
    #[error("no JDK 25 was found in JAVA_HOME, on PATH or in the usual folders\n{REMEDY}")]
    Missing,
}

#[derive(Clone, Debug)]
pub struct Jdk {
    pub home: PathBuf,
    /// As in `25.0.3`.
    pub version: String,
}

impl Jdk {
    /// A JDK that the user names, here or in `CEZVE_JDK`, must be the right one. Elsewhere other versions are skipped.
    pub fn find(named: Option<&Path>) -> Result<Jdk, Error> {
        let named = named.map(|home| ("--jdk", home.to_owned()));
        let Some((origin, home)) = named.or_else(|| Some(("CEZVE_JDK", variable("CEZVE_JDK")?))) else {
            return candidates().filter_map(|home| Jdk::at(&home)).find(Jdk::fits).ok_or(Error::Missing);
        };
        match Jdk::at(&home) {
            Some(jdk) if jdk.fits() => Ok(jdk),
            Some(Jdk { version, .. }) => Err(Error::OtherVersion { origin, home, version }),
            None => Err(Error::NotJdk { origin, home }),
        }
    }

    /// A conda environment has its JDK in `lib/jvm`.
    fn at(folder: &Path) -> Option<Jdk> {
        let home =
            [folder.to_owned(), folder.join("lib/jvm")].into_iter().find(|home| home.join("lib/modules").is_file())?;
        let release = fs::read_to_string(home.join("release")).ok()?;
        let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?;
        Some(Jdk { home: home.canonicalize().ok()?, version: version.trim().trim_matches('"').to_owned() })
    }

    fn fits(&self) -> bool {
        self.version.split(['.', '-', '+']).next().and_then(|feature| feature.parse().ok()) == Some(FEATURE)
    }

    /// The path of `java`, `javac` or the like.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(name)
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let search_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let home_of_java = |folder: PathBuf| Some(folder.join("java").canonicalize().ok()?.ancestors().nth(2)?.to_owned());
    let folders = (SYSTEM_FOLDERS.into_iter().map(PathBuf::from))
        .chain(variable("SDKMAN_DIR").map(|sdkman| sdkman.join("candidates/java")))
        .chain(variable("HOME").into_iter().flat_map(|home| HOME_FOLDERS.map(|folder| home.join(folder))));
    variable("JAVA_HOME")
        .into_iter()
        .chain(search_path.into_iter().filter_map(home_of_java))
        .chain(folders.flat_map(children))
}

fn children(folder: PathBuf) -> Vec<PathBuf> {
    let mut children: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    children.sort();
    children
}
