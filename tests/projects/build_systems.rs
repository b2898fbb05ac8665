//! CMake, Meson, ccache and distcc drive mcc on the project in `cmake/`.

use std::{
    fs,
    net::{Ipv4Addr, TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::harness::{
    MCC, Outcome, Run, Scratch, Trial, check_same, ensure, project_files, project_name, root, tool,
    trials,
};

pub fn tests() -> Vec<Trial> {
    trials![
        cargo_finds_one_package_to_install,
        meson_builds_in_c17,
        cmake_precompiles_headers_and_optimizes_at_link_time,
        cmake_builds_through_ccache,
        distcc_compiles_on_loopback
    ]
}

fn copy_of_project() -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    for file in project_files("tests/projects/cmake/**/*.*") {
        scratch.write(file.strip_prefix(root().join("tests/projects/cmake"))?, fs::read(&file)?)?;
    }
    Ok(scratch)
}

fn cmake_builds_through_ccache() -> Outcome {
    let scratch = copy_of_project()?;
    let run = |program: &str, arguments: &str| {
        let mut command = tool(program);
        command.current_dir(scratch.path()).env("CC", MCC).env("CCACHE_DIR", scratch.join("cache"));
        // ccache otherwise distrusts headers that are as new as these.
        command.env("CCACHE_SLOPPINESS", "include_file_mtime,include_file_ctime");
        command.words(arguments).succeed()
    };
    let configured =
        run("cmake", "-B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER_LAUNCHER=ccache")?;
    ensure!(configured.contains("identification is Clang 22"), "{configured}");
    run("cmake", "--build build")?;
    check_same("70\n", &run("build/main", "")?)?;

    run("ccache", "--zero-stats")?;
    run("cmake", "--build build --clean-first")?;
    let statistics = run("ccache", "--print-stats")?;
    ensure!(statistics.lines().any(|line| line == "direct_cache_hit\t2"), "{statistics}");

    // Both make, through the depfile, and ccache must notice a header that holds only a macro.
    scratch.write("scale.h", "#define SCALE 2\n")?;
    run("cmake", "--build build")?;
    check_same("140\n", &run("build/main", "")?)
}

fn cmake_precompiles_headers_and_optimizes_at_link_time() -> Outcome {
    let scratch = copy_of_project()?;
    let run = |program: &str, arguments: &str| {
        tool(program).current_dir(scratch.path()).env("CC", MCC).words(arguments).succeed()
    };
    run("cmake", "-B build -DCMAKE_BUILD_TYPE=Release -DSPEEDY=ON")?;
    let commands = run("cmake", "--build build --verbose")?;
    ensure!(commands.contains("-include-pch") && commands.contains("-flto"), "{commands}");
    check_same("70\n", &run("build/main", "")?)
}

fn meson_builds_in_c17() -> Outcome {
    let scratch = copy_of_project()?;
    let run = |program: &str, arguments: &str| {
        tool(program).current_dir(scratch.path()).env("CC", MCC).words(arguments).succeed()
    };
    let configured = run("meson", "setup build")?;
    ensure!(configured.contains("(clang 22."), "{configured}");
    run("meson", "compile -C build")?;
    check_same("70\n", &run("build/main", "")?)
}

/// `cargo install --git` looks in every folder that is not hidden, and gives up at a second one.
fn cargo_finds_one_package_to_install() -> Outcome {
    let mut programs = Vec::new();
    for manifest in
        ["Cargo.toml", "[!.]*/Cargo.toml", "[!.]*/[!.]*/Cargo.toml"].map(project_files).concat()
    {
        let has_main = manifest.with_file_name("src/main.rs").exists();
        if has_main || fs::read_to_string(&manifest)?.contains("[[bin]]") {
            programs.push(project_name(&manifest));
        }
    }
    programs.retain(|name| !name.starts_with("target/"));
    check_same("Cargo.toml", &programs.join(" "))
}

/// A distccd that serves only this machine, and ends with the test.
struct Server {
    process: Child,
    port: u16,
}

impl Server {
    fn start(scratch: &Scratch) -> Outcome<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        // Started by root it becomes another user, who may not reach the folder that mcc is in.
        fs::copy(MCC, scratch.join("mcc"))?;
        tool("chmod").arg("a+rx").arg(scratch.path()).succeed()?;
        let process = Command::new("distccd")
            .words("--daemon --no-detach --no-fork --listen 127.0.0.1 --allow 127.0.0.1")
            .args(["--log-stderr", "--port", &port.to_string()])
            .env(
                "DISTCC_CMDLIST",
                scratch.write("compilers", format!("{}\n", scratch.join("mcc").display()))?,
            )
            .stderr(Stdio::null())
            .spawn()?;
        let server = Self { process, port };
        for _ in 0..200 {
            if TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok() {
                return Ok(server);
            }
            thread::sleep(Duration::from_millis(50));
        }
        Err("distccd did not start".into())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn distcc_compiles_on_loopback() -> Outcome {
    let scratch = copy_of_project()?;
    let server = Server::start(&scratch)?;
    for name in ["dot", "main"] {
        tool("distcc")
            .current_dir(scratch.path())
            .env("DISTCC_HOSTS", format!("127.0.0.1:{}", server.port))
            .env("DISTCC_DIR", scratch.path())
            .env("DISTCC_FALLBACK", "0")
            .arg(scratch.join("mcc"))
            .words(&format!("-O2 -mneon-portable -MD -c {name}.c -o {name}.o"))
            .succeed()?;
    }
    ensure!(scratch.read("dot.d")?.contains("scale.h"), "the depfile lacks a header");
    scratch.mcc("dot.o main.o -o main").succeed()?;
    check_same("70\n", &tool(scratch.join("main")).succeed()?)
}
