//! Stands for `cezve native-image`.

mod launcher;

fn main() -> std::process::ExitCode {
    launcher::launch("native-image")
}
