//! The parts of the JDK that an open program leaves to the interpreter unless it has use for them.
//!
//! Nearly all of the JDK can be reached from any part of it, along paths that hardly ever run: a URL might be that of
//! a signed jar, whose certificate might be logged. Compiling all that would double a build. Nothing here decides what
//! a program does, only how fast.

use cezve_linker::{Class, Method, Origin, linker};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Area {
    /// Compiled wherever it is reached.
    Core,
    /// Compiled once the program calls into it, or a JDK module that the program uses does.
    OnDemand(&'static str),
    /// It administers a program, or draws its windows, and is not where its time goes.
    Interpreted,
}

const NETWORK: Area = Area::OnDemand("network");
const DIGESTS: Area = Area::OnDemand("digests");
const CIPHERS: Area = Area::OnDemand("ciphers");
const KEYS: Area = Area::OnDemand("keys and certificates");
const FIELDS: Area = Area::OnDemand("finite fields");
const TLS: Area = Area::OnDemand("TLS");
const BYTECODE: Area = Area::OnDemand("making classes");
const SCHEMAS: Area = Area::OnDemand("XML schemas");
const TRANSFORMS: Area = Area::OnDemand("XML transforms");
const STYLESHEETS: Area = Area::OnDemand("compiling stylesheets");
const XPATH: Area = Area::OnDemand("XPath");
const TREES: Area = Area::OnDemand("XML trees");
const XML: Area = Area::OnDemand("java.xml");
const LOGGING: Area = Area::OnDemand("logging");

/// Each class belongs to the first row that has the start of its name.
#[rustfmt::skip]
const BY_NAME: &[(Area, &[&str])] = &[
    (Area::Core, &[
        "java/net/UR", "sun/net/www/ParseUtil", "sun/net/www/URLConnection", "sun/net/util/IPAddressUtil",
        "java/security/Access", "java/security/Privileged", "java/security/ProtectionDomain", "java/security/CodeSource",
        "java/security/SecureClassLoader", "java/security/Permission", "java/security/BasicPermission",
        "java/lang/invoke/VarHandle", "java/lang/invoke/VarForm", "java/lang/invoke/Handles",
    ]),
    (Area::Interpreted, &[
        "sun/security/util/Debug", "jdk/internal/event/", "jdk/internal/classfile/components/",
        "jdk/internal/classfile/impl/ClassPrinter", "jdk/internal/classfile/impl/verifier/",
        "jdk/internal/classfile/impl/Bound", "jdk/internal/classfile/impl/ClassReaderImpl",
        "sun/net/ftp/", "sun/net/www/protocol/ftp/", "sun/net/www/protocol/mailto/", "sun/net/smtp/", "javax/security/",
        "java/util/jar/JarVerifier", "jdk/internal/module/ModulePath", "jdk/internal/module/ModuleInfo",
        "sun/security/pkcs11/", "sun/security/smartcardio/", "sun/security/jgss/", "sun/security/krb5/",
        "sun/security/provider/certpath/ldap/", "javax/xml/catalog/",
    ]),
    (SCHEMAS, &[
        "javax/xml/validation/", "com/sun/org/apache/xerces/internal/impl/xs/", "com/sun/org/apache/xerces/internal/impl/dv/xs/",
        "com/sun/org/apache/xerces/internal/impl/xpath/", "com/sun/org/apache/xerces/internal/jaxp/validation/",
    ]),
    (STYLESHEETS, &["com/sun/org/apache/xalan/internal/xsltc/compiler/", "com/sun/org/apache/bcel/", "com/sun/java_cup/"]),
    (TRANSFORMS, &["javax/xml/transform/TransformerFactory", "com/sun/org/apache/xalan/"]),
    (XPATH, &["javax/xml/xpath/", "com/sun/org/apache/xpath/"]),
    (TREES, &["com/sun/org/apache/xml/internal/dtm/"]),
    (Area::OnDemand("geometry"), &["java/awt/geom/", "sun/awt/geom/", "java/awt/Point", "java/awt/Rectangle"]),
    (Area::OnDemand("beans"), &["java/beans/", "com/sun/beans/"]),
    (TLS, &["javax/net/ssl/", "sun/security/ssl/", "sun/net/www/protocol/https/"]),
    (NETWORK, &["java/net/", "javax/net/", "sun/net/"]),
    (CIPHERS, &["javax/crypto/", "com/sun/crypto/"]),
    (DIGESTS, &[
        "java/security/MessageDigest", "java/security/Digest", "java/security/SecureRandom", "java/security/Security",
        "java/security/Provider", "sun/security/jca/", "sun/security/provider/SHA", "sun/security/provider/MD",
        "sun/security/provider/Digest", "sun/security/provider/ByteArrayAccess", "sun/security/provider/Sun",
        "sun/security/provider/NativePRNG", "sun/security/provider/SecureRandom", "sun/security/util/MessageDigestSpi2",
        "sun/security/util/ArrayUtil", "sun/security/util/KnownOIDs", "sun/security/util/SecurityProviderConstants",
        "sun/security/util/CryptoAlgorithmConstraints",
    ]),
    (FIELDS, &["sun/security/util/math/"]),
    (KEYS, &["java/security/", "sun/security/"]),
    (BYTECODE, &[
        "java/lang/invoke/", "sun/invoke/", "java/lang/classfile/", "jdk/internal/classfile/", "java/lang/reflect/Proxy",
    ]),
    (LOGGING, &["java/lang/System$Logger", "jdk/internal/logger/", "sun/util/logging/"]),
    (Area::OnDemand("foreign memory"), &["java/lang/foreign/", "jdk/internal/foreign/"]),
];

/// By the start of their names.
const INTERPRETED_MODULES: &[&str] = &[
    "java.datatransfer",
    "java.desktop",
    "java.management",
    "java.naming",
    "java.prefs",
    "java.rmi",
    "java.security.",
    "java.sql.rowset",
    "jdk.jfr",
    "jdk.management",
    "jdk.naming.",
    "jdk.security.",
];

/// The JDK module that a class comes from, unless that is `java.base`.
pub fn module_of(class: &Class) -> Option<&'static str> {
    let source = linker().host.source;
    let container = match class.origin {
        Origin::Module(container) => container,
        Origin::Library => source.module_of(class.package())?,
        Origin::Generated(host) => return module_of(host),
        _ => return None,
    };
    Some(&*source.containers()[container.0 as usize].name).filter(|&name| name != "java.base")
}

impl Area {
    pub fn of(class: &Class) -> Area {
        if !matches!(class.origin, Origin::Module(_) | Origin::Library) {
            return Area::Core;
        }
        let row = BY_NAME.iter().find(|(_, names)| names.iter().any(|name| class.name.starts_with(name)));
        row.map_or_else(|| module_of(class).map_or(Area::Core, Area::of_module), |&(area, _)| area)
    }

    fn of_module(module: &'static str) -> Area {
        let is_interpreted = INTERPRETED_MODULES.iter().any(|name| module.starts_with(name));
        if is_interpreted { Area::Interpreted } else { Area::OnDemand(module) }
    }

    /// What a call of this method shows a use for.
    pub fn used_by_calling(method: &Method) -> Area {
        match (method.class.name, method.name) {
            // An annotation is a proxy.
            (_, name) if name.starts_with("get") && name.contains("Annotation") && method.class.is_system() => BYTECODE,
            ("java/lang/System", "getLogger") => LOGGING,
            ("java/util/UUID", "randomUUID" | "nameUUIDFromBytes") => DIGESTS,
            ("javax/xml/transform/TransformerFactory", "newTransformer" | "newTemplates")
                if !method.descriptor.starts_with("()") =>
            {
                STYLESHEETS
            }
            // Much code passes keys and certificates on, or asks for their names, without computing anything.
            (_, name) if name != "getInstance" && Area::of(method.class) == KEYS => Area::Core,
            _ => Area::of(method.class),
        }
    }

    /// The areas that this one spends its time in.
    pub fn needs(self) -> &'static [Area] {
        match self {
            TLS => &[NETWORK, CIPHERS, KEYS],
            STYLESHEETS => &[TRANSFORMS, TREES],
            XPATH => &[XML, TREES],
            SCHEMAS | TRANSFORMS => &[XML],
            CIPHERS | KEYS => &[DIGESTS, FIELDS],
            Area::OnDemand("foreign memory") => &[BYTECODE],
            _ => &[],
        }
    }
}
