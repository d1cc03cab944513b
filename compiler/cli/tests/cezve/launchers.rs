//! The command lines of GraalVM and XMLVM.

use crate::sandbox::Sandbox;

#[test]
fn native_image_translates_its_options() {
    let sandbox = Sandbox::new();
    let properties = "# remark\nImageName = tool\nArgs = -H:Class=a.Tool \\\n  --features=a.F --add-opens a/b=c\n";
    sandbox.write("lib/META-INF/native-image/g/a/native-image.properties", properties);
    sandbox.write("arguments", "-cp lib:absent\n--no-fallback '-o' \"my app\"");
    sandbox.shell("jar cf app.jar -C lib .");
    for (arguments, expected) in [
        ("a.Main -O3 -march=native", "--release --cpu=native --output=a.main --main=a.Main"),
        ("-jar app.jar", "--add-opens=a/b=c ./app.jar --output=tool --main=a.Tool"),
        ("@arguments b.Main", "--add-opens=a/b=c --class-path=lib --output=my app --main=b.Main"),
        ("-p mods -m m/a.B name -R:MaxHeapSize=1g", "--module-path=mods --module=m/a.B -Xmx1g --output=name"),
    ] {
        assert_eq!(sandbox.shell(&format!("native-image --dry-run {arguments}")), format!("cezve build {expected}\n"));
    }
    assert!(sandbox.shell("native-image --version").starts_with("native-image 25"));
    sandbox.refuses("native-image --target=linux-aarch64 a.Main", &["--target=linux-aarch64 is not supported"]);
}

#[test]
fn xmlvm_names_its_targets() {
    Sandbox::new().refuses("xmlvm --in=A.class --target=iphone", &["iphone", "posix", "gen-c-wrappers"]);
}
