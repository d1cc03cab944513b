//! String concatenation: measure the pieces, allocate once, and fill the array from its end.

use cezve_classfile::{Constant, Instruction, parameters, to_utf16};
use cezve_layout::Kind;

use super::assembler::{Assembler, Generated, Local, OBJECT, STRING};
use super::{Bootstrap, malformed};
use crate::Linked;

const HELPER: &str = "java/lang/StringConcatHelper";
/// The helper keeps the length in the low half of a long, and this bit above it once a character needs two bytes.
const WIDE: i64 = 1 << 32;
const ARGUMENT: char = '\u{1}';
const CONSTANT: char = '\u{2}';

/// Whether every constant is a string, as compilers have it.
pub(super) fn is_plain(site: &Bootstrap) -> bool {
    site.arguments.iter().all(|index| matches!(site.pool.constants[*index], Constant::String(_)))
}

pub(super) fn generate(site: &Bootstrap) -> Linked<Generated> {
    let mut strings = site.arguments.iter().filter_map(|index| match &site.pool.constants[*index] {
        Constant::String(text) => Some(&**text),
        _ => None,
    });
    let count = parameters(site.descriptor).count();
    let all_arguments = ARGUMENT.to_string().repeat(count);
    let mut texts = vec![String::new()];
    for character in strings.next().unwrap_or(&all_arguments).chars() {
        let text = texts.last_mut().expect("there is always one");
        match character {
            ARGUMENT => texts.push(String::new()),
            CONSTANT => text.push_str(strings.next().ok_or_else(malformed)?),
            _ => text.push(character),
        }
    }
    if texts.len() != count + 1 {
        return Err(malformed());
    }
    let mut code = Assembler::new_static("concat", site.descriptor);
    let values = code.parameters.clone();
    concatenate(&mut code, &texts, &values);
    Ok(code.finish())
}

/// Pushes the texts with a value between each two.
pub(super) fn concatenate(code: &mut Assembler, texts: &[String], values: &[Local]) {
    let pieces: Vec<_> = values.iter().map(|value| as_piece(code, *value)).collect();
    let (suffix, prefixes) = texts.split_last().expect("there is one more text than there are values");
    let length: usize = prefixes.iter().map(|text| to_utf16(text).len()).sum();
    let is_wide = texts.iter().flat_map(|text| text.chars()).any(|character| character > '\u{ff}');
    code.emit(Instruction::Long(length as i64 | if is_wide { WIDE } else { 0 }));
    for (piece, descriptor) in &pieces {
        code.load(*piece).invoke_static(HELPER, "mix", &format!("(J{descriptor})J"));
    }
    let size = code.keep(Kind::Long);
    code.string(suffix).load(size).invoke_static(HELPER, "newArrayWithSuffix", &format!("({STRING}J)[B"));
    let bytes = code.keep(Kind::Reference);
    code.load(bytes).load(size);
    for ((piece, descriptor), prefix) in pieces.iter().zip(prefixes).rev() {
        code.load(bytes).load(*piece).string(prefix);
        code.invoke_static(HELPER, "prepend", &format!("(J[B{descriptor}{STRING})J"));
    }
    code.invoke_static(HELPER, "newString", &format!("([BJ){STRING}"));
}

/// The value in one of the forms that the helper takes, with that form's descriptor.
fn as_piece(code: &mut Assembler, value: Local) -> (Local, &'static str) {
    let to_convert = match value.kind {
        Kind::Boolean => return (value, "Z"),
        Kind::Char => return (value, "C"),
        Kind::Byte | Kind::Short | Kind::Int => return (value, "I"),
        Kind::Long => return (value, "J"),
        Kind::Float => "F",
        Kind::Double => "D",
        Kind::Reference => OBJECT,
    };
    code.load(value).invoke_static(HELPER, "stringOf", &format!("({to_convert}){STRING}"));
    (code.keep(Kind::Reference), STRING)
}
