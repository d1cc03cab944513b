//! Stands for `cezve xmlvm`.

mod launcher;

fn main() -> std::process::ExitCode {
    launcher::launch("xmlvm")
}
