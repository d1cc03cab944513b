//! Each file in `cases` is a listing, a line `=== SWITCHES`, and what its methods whose names start with `test` become.
//! `UPDATE_EXPECTED=1` rewrites the files.

use std::fs;
use std::path::Path;

use cezve_ir::{Listing, MethodId, Program, print};
use cezve_optimiser::{Options, optimise};

fn optimised(input: &str, switches: &str) -> String {
    let mut listing = Listing::parse(input).unwrap_or_else(|error| panic!("{error}"));
    let functions = std::mem::take(&mut listing.functions);
    let is_test = |method: &MethodId| listing.method(*method).name.starts_with("test");
    let roots: Vec<_> = functions.iter().map(|function| function.method).filter(is_test).collect();
    let options = Options { verify: true, ..Options::parse(switches).unwrap() };
    let functions = optimise(functions, &roots, &listing, &options).functions;
    functions.iter().filter(|function| is_test(&function.method)).map(|function| print(function, &listing)).collect()
}

#[test]
fn listings_become_what_is_expected() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let (input, rest) = text.split_once("===").unwrap();
        let (switches, expected) = rest.split_once('\n').unwrap();
        println!("{}", path.display());
        let actual = optimised(input, switches);
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&path, format!("{input}==={switches}\n{actual}")).unwrap();
        } else {
            assert!(actual == expected, "{} became:\n{actual}", path.display());
        }
    }
}
