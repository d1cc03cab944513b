//! Tests that are slow, download, or need more tools: `scripts/test --test thorough`.
//!
//! They need Maven, zlib's headers, ccache and distcc (Debian: `maven zlib1g-dev ccache distcc`).

#[allow(dead_code)]
#[path = "../cezve/sandbox.rs"]
mod sandbox;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Stdio;

use sandbox::{Sandbox, repository};

#[test]
fn the_other_samples_run() {
    for (sample, expected) in
        [("zlib", "round trip: true\nnot compressed: data error\n"), ("embed", "19.99 with tax is 23.79\n")]
    {
        let sandbox = Sandbox::new();
        sandbox.copy(&format!("samples/{sample}"));
        assert!(sandbox.shell("make -s clean; make -s -j2 CFLAGS=-O0").ends_with(expected));
    }

    let sandbox = Sandbox::new();
    sandbox.copy("samples/web");
    sandbox.shell("make clean build/counter");
    let mut server =
        std::process::Command::new(sandbox.path("build/counter")).arg("0").stdout(Stdio::piped()).spawn().unwrap();
    let mut ask = || {
        let line = BufReader::new(server.stdout.take()?).lines().next()?.ok()?;
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, line.rsplit(':').next()?.parse().ok()?)).ok()?;
        stream.write_all(b"GET /a HTTP/1.0\r\n\r\n").ok()?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer).ok().map(|_| answer)
    };
    let answer = ask();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(answer.unwrap().ends_with("/a: visit 1\n"));
}

#[test]
fn java_jni_and_injected_c_compute_the_same() {
    let sandbox = Sandbox::new();
    sandbox.copy("samples/compute");
    let output = sandbox.shell("make -s clean; make -s");
    let checksums: Vec<_> = output.lines().filter_map(|line| line.split_once("checksum")).map(|(_, sum)| sum).collect();
    assert_eq!(checksums, checksums[..6].repeat(3));
}

#[test]
fn a_c_scheduler_serves_a_connection_while_another_waits() {
    let sandbox = Sandbox::new();
    sandbox.copy("samples/coroutines");
    sandbox.shell("make clean build/server");
    let mut server =
        std::process::Command::new(sandbox.path("build/server")).arg("0").stdout(Stdio::piped()).spawn().unwrap();
    let mut ask = || {
        let line = BufReader::new(server.stdout.take()?).lines().next()?.ok()?;
        let port = line.rsplit(':').next()?.trim_end_matches('/').parse().ok()?;
        let connect = || TcpStream::connect((Ipv4Addr::LOCALHOST, port)).ok();
        let (mut slow, mut quick, mut answers) = (connect()?, connect()?, String::new());
        slow.write_all(b"GET /sl").ok()?;
        for (stream, rest) in [(&mut quick, "GET /quick\r\n\r\n"), (&mut slow, "ow\r\n\r\n")] {
            stream.write_all(rest.as_bytes()).and_then(|()| stream.read_to_string(&mut answers)).ok()?;
        }
        Some(answers)
    };
    let answers = ask().unwrap_or_default();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(answers.contains("Request 1 was GET /quick") && answers.contains("Request 2 was GET /slow"), "{answers}");
}

#[test]
fn a_translated_library_serves_a_host() {
    let sandbox = Sandbox::new();
    sandbox.copy("samples/embed");
    sandbox.shell("make -s clean; javac -d classes src/Prices.java; cezve translate --shared -cp classes -o prices");
    sandbox.shell("make -s -j2 -C prices/dist CFLAGS=-O0; mkdir build; cp prices/dist/build/libprices.so build");
    assert!(sandbox.shell("make -s").ends_with("19.99 with tax is 23.79\n"));
}

#[test]
fn maven_builds_with_graalvms_plugin() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/maven");
    sandbox.shell(
        "mkdir home; ln -s \"$(dirname \"$(command -v cezve)\")\" home/bin; GRAALVM_HOME=$PWD/home mvn -q -B package",
    );
    assert_eq!(sandbox.shell("target/order 3"), "{\"item\":\"tea\",\"count\":3}\n");
}

fn hello() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Hello.java", "class Hello { void main() { IO.println(\"Hello\"); } }");
    sandbox.shell("javac -d classes Hello.java");
    sandbox
}

#[test]
fn projects_build_through_ccache_and_distcc() {
    let sandbox = hello();
    sandbox.shell("cezve translate -cp classes --main Hello -o first --name hello; mv first moved");
    let make = "make -s -C moved/dist clean; make -s -j2 -C moved/dist CFLAGS=-O0";
    let cached = format!("export CCACHE_DIR=$PWD/ccache; {make} CC='ccache gcc'; moved/dist/build/hello");
    assert_eq!(
        sandbox.shell(&cached) + &sandbox.shell(&format!("CCACHE_DIR=ccache ccache -z >log; {cached}")),
        "Hello\nHello\n"
    );
    sandbox.shell("CCACHE_DIR=ccache ccache --print-stats | grep -x 'cache_miss.0'");

    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
    let distributed = format!(
        "distccd --daemon --no-detach --log-stderr --listen 127.0.0.1 --allow 127.0.0.1 --port {port} 2>served >&2 &
         trap \"kill $!\" EXIT
         sleep 2
         export DISTCC_DIR=$PWD DISTCC_HOSTS=127.0.0.1:{port} DISTCC_FALLBACK=0
         {make} CC='distcc gcc'; moved/dist/build/hello"
    );
    assert_eq!(sandbox.shell(&distributed), "Hello\n");
}

#[test]
fn a_static_executable_needs_nothing_around_it() {
    let script = "cezve build -cp classes --main Hello --static -o root/hello; unshare -r chroot root /hello";
    assert_eq!(hello().shell(script), "Hello\n");
}

#[test]
fn the_debian_package_and_cargo_install_work() {
    let (sandbox, root) = (hello(), repository().display().to_string());
    sandbox.shell(&format!("'{root}/scripts/package' . \"$(dirname \"$(command -v cezve)\")\"; dpkg-deb -x *.deb ."));
    sandbox.shell(&format!("cargo install -q --debug --root cargo --git 'file://{root}' cezve"));
    for prefix in ["usr", "cargo"] {
        assert_eq!(
            sandbox.shell(&format!("{prefix}/bin/native-image -cp classes Hello; ./hello; rm hello")),
            "Hello\n"
        );
    }
}
