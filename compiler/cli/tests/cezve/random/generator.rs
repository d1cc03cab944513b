//! Expands `grammar.txt` into a Java program that always ends, and prints a line for each of its methods.

use std::collections::HashMap;

const STATEMENT_DEPTH: u32 = 3;
const EXPRESSION_DEPTH: u32 = 2;

#[derive(Default)]
struct Rule {
    choices: Vec<&'static str>,
    /// How many of them may be taken at the depth limit.
    shallow: Option<usize>,
}

struct Generator {
    rules: HashMap<&'static str, Rule>,
    state: u64,
    /// The number of the method being written.
    method: usize,
    names: usize,
    text: String,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    statements: u32,
    expressions: u32,
    counter: Option<usize>,
}

pub fn program(seed: u64, methods: usize) -> String {
    let mut generator = Generator { rules: rules(), state: seed, method: 0, names: 0, text: String::new() };
    generator.text += "class Random extends Prelude {\n";
    generator.text += "static long m0(int a, int b, int[] x, Cell p, Shape s) { return p.value++; }\n";
    (1..=methods).for_each(|number| generator.method(number));
    let checks: String = (1..=methods).map(|number| format!("check(\"m{number}\", Random::m{number});\n")).collect();
    generator.text + "public static void main(String[] arguments) {\n" + &checks + "}\n}\n"
}

fn rules() -> HashMap<&'static str, Rule> {
    let (mut rules, mut name) = (HashMap::<_, Rule>::new(), "");
    for line in include_str!("grammar.txt").lines().filter(|line| !line.starts_with('#')) {
        name = line.strip_suffix(':').unwrap_or(name);
        let rule = rules.entry(name).or_default();
        match line {
            "-" => rule.shallow = Some(rule.choices.len()),
            _ if line.ends_with(':') => {}
            _ => rule.choices.push(line),
        }
    }
    rules
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn method(&mut self, number: usize) {
        self.method = number;
        self.text += &format!("static long m{number}(int a, int b, int[] x, Cell p, Shape s) {{\n");
        self.text += "long h = 0, w = b; int c = 3; double d = a; int[] y = new int[8]; Integer n = a;\n";
        self.text += "Cell q = new Cell(b, p); Pair r = new Pair(a, 1);\n";
        (0..=self.below(4)).for_each(|_| self.expand("guarded", Scope::default()));
        self.text += "return h + a + b + c + w + n + Double.hashCode(d) + y[1] + q.value + r.left() + r.right();\n}\n";
    }

    fn expand(&mut self, name: &str, mut scope: Scope) {
        let is_statement = name == "statement";
        let is_deep =
            if is_statement { scope.statements >= STATEMENT_DEPTH } else { scope.expressions >= EXPRESSION_DEPTH };
        let rule = &self.rules[name];
        let count = rule.shallow.filter(|_| is_deep).unwrap_or(rule.choices.len());
        scope.statements += u32::from(is_statement);
        scope.expressions += u32::from(!is_statement && rule.shallow.is_some());
        let choice = self.below(count);
        self.names += 1;
        let (mut rest, unique) = (self.rules[name].choices[choice], self.names);
        while let Some(character) = rest.chars().next() {
            rest = &rest[1..];
            match (character, rest.split_once('>').filter(|(inner, _)| self.rules.contains_key(inner))) {
                ('<', Some((inner, after))) => {
                    let counter = if inner == "body" { Some(unique) } else { scope.counter };
                    self.expand(inner, Scope { counter, ..scope });
                    rest = after;
                }
                ('#', _) => self.text += &unique.to_string(),
                ('$', _) => self.text += &scope.counter.map_or("c".into(), |counter| format!("i{counter}")),
                ('@', _) => {
                    let earlier = self.below(self.method);
                    self.text += &earlier.to_string();
                }
                _ => self.text.push(character),
            }
        }
        if is_statement {
            self.text.push('\n');
        }
    }
}
