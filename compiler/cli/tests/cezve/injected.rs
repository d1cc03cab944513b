//! C in skeletons, linked by `build` and by a translated project.

use crate::sandbox::Sandbox;

#[test]
fn uses_xmlvms_interface_under_collections_and_threads() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/injected");
    sandbox.shell("javac -d classes Tour.java; cezve skeletons -cp classes -o native");
    let said =
        sandbox.shell("CFLAGS='-Wall -Werror' cezve build -cp classes --main tour.Tour --natives native -o app 2>&1");
    assert_eq!(said.matches("has no C code").count(), 1, "{said}");
    assert!(said.contains("tour.Tour.missing(int[])") && said.contains("closed"), "{said}");
    assert_eq!(sandbox.shell("./app"), sandbox.read("expected.txt"));

    sandbox.shell("sed -i 's/XMLVMArray_createSingleDimension(__CLASS_byte, -1)/XMLVMArray_createSingleDimensionWithData(__CLASS_int, 2, pair)/' native/*.c");
    sandbox.refuses("cezve build -cp classes --main tour.Tour --natives native -o app", &["cannot adopt a buffer"]);
}

#[test]
fn follows_xmlvms_workflow() {
    let sandbox = Sandbox::new();
    let source = |greeting: &str| {
        format!(
            "package a; class Main {{
                native void twice();
                void greet() {{ System.out.println(\"{greeting}\"); }}
                public static void main(String[] arguments) {{ new Main().twice(); }}
            }}"
        )
    };
    sandbox.write("Main.java", source("one"));
    let translate = "javac Main.java; xmlvm --in=Main.class --out=out --target=posix";
    sandbox.shell(translate);
    sandbox.shell(
        "mv out/src/xmlvm.m out/src/xmlvm.c
         xmlvm --in=Main.class --out=native --target=gen-c-wrappers --gen-native-skeletons
         sed 's/XMLVM_UNIMPLEMENTED_NATIVE_METHOD()/puts(\"C\"); a_Main_greet__(me)/' native/native_a_Main.c >out/src/native_a_Main.c",
    );
    let make = "make -j2 -C out/dist CFLAGS='-O0 -Wall -Werror'";
    sandbox.shell(make);
    assert_eq!(sandbox.shell("out/dist/build/out"), "C\none\n");

    sandbox.write("Main.java", source("two"));
    sandbox.shell(translate);
    let commands = sandbox.shell(make);
    assert!(commands.matches(" -c ").count() <= 5, "{commands}");
    assert_eq!(sandbox.shell("out/dist/build/out"), "C\ntwo\n");
}
