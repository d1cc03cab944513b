//! The main section of a jar's `META-INF/MANIFEST.MF`.

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
}

impl Manifest {
    pub const PATH: &str = "META-INF/MANIFEST.MF";

    /// Lines that make no sense are skipped.
    pub fn parse(bytes: &[u8]) -> Manifest {
        // A long line may be broken inside a character, so lines are joined before they are decoded.
        let mut lines: Vec<Vec<u8>> = Vec::new();
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let physical = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        for line in physical.flat_map(|line| line.split(|&byte| byte == b'\r')).take_while(|line| !line.is_empty()) {
            match (line.strip_prefix(b" "), lines.last_mut()) {
                (Some(rest), Some(last)) => last.extend(rest),
                _ => lines.push(line.to_vec()),
            }
        }
        let attribute = |line: &Vec<u8>| {
            String::from_utf8_lossy(line)
                .split_once(':')
                .map(|(name, value)| (name.to_owned(), value.trim().to_owned()))
        };
        Manifest { attributes: lines.iter().filter_map(attribute).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Spring Boot's own main class only opens the nested jars, which are on the class path already.
    pub fn main_class(&self) -> Option<&str> {
        let nested = self.get("Spring-Boot-Lib").and(self.get("Start-Class"));
        nested.or(self.get("Main-Class")).filter(|name| !name.is_empty())
    }

    /// The items of an attribute that is a list.
    pub fn words(&self, name: &str) -> impl Iterator<Item = &str> {
        self.get(name).unwrap_or_default().split_ascii_whitespace()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_manifests_as_people_save_them() {
        let forms: [&[u8]; 5] = [
            b"Manifest-Version: 1.0\r\nMain-Class: a.Caf\xC3\r\n \xA9\r\n\r\nName: x\r\nMain-Class: b\r\n",
            b"main-class: a.Caf\xC3\xA9 \t\n",
            b"Main-Class: a.\r Caf\xC3\xA9\r\r",
            b"\xEF\xBB\xBFMain-Class: a.Caf\xC3\xA9",
            b"Main-Class: b\nMain-Class:a.Caf\xC3\xA9\n",
        ];
        for form in forms {
            assert_eq!(Manifest::parse(form).get("Main-Class"), Some("a.Café"), "{}", form.escape_ascii());
        }
    }
}
