//! `cezve skeletons`.

use anyhow::{Result, anyhow, ensure};
use cezve_input::{ClassPath, Inputs};
use cezve_jdk::Jdk;
use cezve_skeletons::{Plan, Style};

use crate::arguments::Skeletons;
use crate::progress::say;

pub fn run(Skeletons { jar, class_path: paths, output, jni, check, jdk, quiet }: Skeletons) -> Result<()> {
    let mut class_path = ClassPath::default();
    jar.map(|jar| class_path.add(&jar)).transpose()?;
    paths.iter().try_for_each(|text| class_path.add_all(text).map(drop))?;
    let inputs = Inputs::open(&[], &Jdk::find(jdk.as_deref())?, class_path)?;
    inputs.verify()?;
    let plan = Plan::new(&inputs, &output, if jni { Style::Jni } else { Style::Xmlvm })
        .map_err(|errors| anyhow!(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nerror: ")))?;
    plan.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    let changed: Vec<_> = plan.changes.iter().map(|(path, _)| path.display().to_string()).collect();
    ensure!(!check || changed.is_empty(), "out of date: {}\nRun this again without --check.", changed.join(", "));
    plan.apply()?;
    match (changed.len(), plan.unchanged) {
        _ if quiet => {}
        (0, 0) => say(format_args!("No class on the class path has a native method")),
        (0, _) => say(format_args!("{} is up to date", output.display())),
        _ => changed.iter().for_each(|path| say(format_args!("Wrote {path}"))),
    }
    Ok(())
}
