//! Seeded sequences of edits to a class and to its C file.

use cezve_archive::ContainerId;
use cezve_classfile::{Access, ClassFile, Method};
use fastrand::Rng;

use crate::regenerate::regenerate;
use crate::tokens::BOM;
use crate::{Declared, Skeleton, blocks_by_state};

fn skeleton(methods: &[(&str, &str, Access)]) -> Skeleton {
    let method = |&(name, descriptor, access): &(&str, &str, Access)| Method {
        access: access | Access::NATIVE,
        name: name.into(),
        descriptor: descriptor.into(),
        ..Default::default()
    };
    let file = ClassFile { name: "a/B".into(), methods: methods.iter().map(method).collect(), ..Default::default() };
    Skeleton::xmlvm(&Declared::new(file, ContainerId(0)))
}

fn random_skeleton(random: &mut Rng) -> Skeleton {
    let mut methods = Vec::new();
    for name in ["f", "g", "größe", "h"] {
        let descriptor = ["()V", "()I", "(I)I", "(J[I)D"][random.usize(..4)];
        let access = [Access::STATIC, Access::PRIVATE, Access::PUBLIC][random.usize(..3)];
        methods.extend(random.bool().then_some((name, descriptor, access)));
    }
    random.shuffle(&mut methods);
    skeleton(&methods)
}

fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    text.windows(part.len()).position(|window| window == part)
}

fn replace(text: &[u8], from: &str, to: &str) -> Vec<u8> {
    match find(text, from.as_bytes()) {
        Some(at) => [&text[..at], to.as_bytes(), &replace(&text[at + from.len()..], from, to)].concat(),
        None => text.to_vec(),
    }
}

/// Writes something new on or after a line, and returns it.
fn write_something(random: &mut Rng, text: &mut Vec<u8>, number: usize) -> Option<Vec<u8>> {
    const SHAPES: [(&[u8], &[u8]); 7] = [
        (b"int x", b" = 1;"),
        (b"/* gr\xF6\xDFe \x95\x5C ", b" */"),
        (b"static int helper", b"(void) { return '}'; }"),
        (b"#include <h", b".h>"),
        (b"puts(\"//XMLVM_END_NATIVE ", b"\");"),
        (b"//XMLVM_END_NATIVE is mentioned ", b" times"),
        (b"\t// don't ", b" {"),
    ];
    let ends = (0..text.len()).filter(|&at| text[at] == b'\n');
    let end = random.choice(ends.collect::<Vec<_>>())?;
    let (start, finish) = SHAPES[random.usize(..SHAPES.len())];
    let (at, written) = match random.usize(..4) {
        0 => (text[..end].trim_ascii_end().len(), format!(" /* remark {number} */").into_bytes()),
        _ => (end + 1, [start, number.to_string().as_bytes(), finish, b"\n"].concat()),
    };
    text.splice(at..at, written.iter().copied());
    Some(written.trim_ascii().to_vec())
}

#[test]
fn random_edits_and_regenerations_lose_nothing() {
    let (mut regenerated, mut refused) = (0, 0);
    for seed in 0..300 {
        let (mut random, mut text, mut written) = (Rng::with_seed(seed), Vec::new(), Vec::new());
        for step in 100..140 {
            match random.usize(..12) {
                0 => text = replace(&replace(&text, "\r\n", "\n"), "\n", "\r\n"),
                1 => text = replace(&replace(&text, "    //XMLVM", "\t// XMLVM"), ")\n{", ") {"),
                2 if !text.starts_with(BOM) => text = [BOM, &text].concat(),
                3..8 => written.extend(write_something(&mut random, &mut text, step)),
                _ => {
                    let skeleton = random_skeleton(&mut random);
                    let Ok(new) = regenerate(&text, &skeleton) else {
                        refused += 1;
                        break;
                    };
                    (text, regenerated) = (new.text, regenerated + 1);
                    let shown = format!("seed {seed}:\n{}", String::from_utf8_lossy(&text));
                    assert!(written.iter().all(|part| find(&text, part).is_some()), "text is lost, {shown}");
                    assert!(regenerate(&text, &skeleton).is_ok_and(|again| again.text == text), "unstable, {shown}");
                    let mut blocks: Vec<_> = blocks_by_state(&text).into_iter().map(|(name, _)| name).collect();
                    blocks.retain(|name| !new.orphans.contains(name));
                    assert_eq!(blocks.len(), skeleton.functions.len() - 1, "{shown}");
                    assert_eq!(count(&text, "#if 0"), new.orphans.len(), "{shown}");
                    assert_eq!(count(&text, "#endif"), new.orphans.len(), "{shown}");
                }
            }
        }
    }
    assert!(regenerated > 20 * refused, "{refused} of {regenerated} were refused");
}

fn count(text: &[u8], part: &str) -> usize {
    text.windows(part.len()).filter(|window| *window == part.as_bytes()).count()
}

#[test]
fn a_method_that_returns_gets_its_file_back() {
    let (with, without) = (skeleton(&[("f", "(I)I", Access::STATIC)]), skeleton(&[]));
    let text = replace(&regenerate(b"", &with).unwrap().text, "XMLVM_UNIMPLEMENTED_NATIVE_METHOD();", "return n1;");
    let shelved = regenerate(&text, &without).unwrap();
    assert_eq!(shelved.orphans, ["a_B_f___int"]);
    assert_eq!(regenerate(&shelved.text, &with).unwrap().text, text);
}

#[test]
fn damage_is_refused_by_line() {
    let skeleton = skeleton(&[("f", "()V", Access::STATIC)]);
    let (begin, end) = ("//XMLVM_BEGIN_NATIVE[a_B_f__]\n", "//XMLVM_END_NATIVE\n");
    for (parts, line) in [
        (vec!["\n", begin, "x;\n"], 2),
        (vec![begin, end, "x;\n", end], 4),
        (vec![begin, end, begin, end], 3),
        (vec![begin, "/* x\n", end], 1),
        (vec!["\n\nvoid a_B_f__() {\n", begin, end], 3),
        (vec!["void a_B_f__() {}\n"], 1),
        (vec!["//XMLVM_BEGIN_NATIVE_IMPLEMENTATION\n//XMLVM_END_NATIVE_IMPLEMENTATION\n)"], 3),
        (vec!["//XMLVM_BEGIN_NATIVE_IMPLEMENTATION\n//XMLVM_END_NATIVE_IMPLEMENTATION\n/* open\n"], 3),
    ] {
        let damage = regenerate(parts.concat().as_bytes(), &skeleton).err();
        assert_eq!(damage.map(|damage| damage.line), Some(line), "{parts:?}");
    }
}

#[test]
fn no_text_makes_it_panic() {
    let parts =
        "//XMLVM_BEGIN_NATIVE[a_B_f__]\n|//XMLVM_BEGIN_NATIVE[x]\n|//XMLVM_END_NATIVE\n|{|}|(|)|\"|\\|/*|*/|#|\n|f";
    let (parts, skeleton) = (Vec::from_iter(parts.split('|')), skeleton(&[("f", "()V", Access::STATIC)]));
    let mut random = Rng::with_seed(1);
    let mut accepts = |_: &usize| {
        let text: String = (0..random.usize(..12)).map(|_| parts[random.usize(..parts.len())]).collect();
        regenerate(text.as_bytes(), &skeleton).is_ok()
    };
    assert!((0..50_000).filter(&mut accepts).count() > 1000);
}
