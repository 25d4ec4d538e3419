//! `make install`, `make uninstall` and `make dist`, with the binary under test standing in for a release.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use assert_cmd::Command;

use crate::support::{BINARY, files_under};

#[test]
fn install_puts_everything_under_the_prefix_and_uninstall_takes_it_away() {
    let folder = tempfile::tempdir().unwrap();
    let (target, staging) = (folder.path().join("target"), folder.path().join("staging area"));
    fs::create_dir_all(target.join("release")).unwrap();
    symlink(BINARY, target.join("release/CHESS")).unwrap();
    let make = |goal| {
        let mut make = Command::new("make");
        make.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("MAKEFLAGS");
        make.args([goal, "CARGO=true", "PREFIX=/opt/my games"]);
        make.env("CARGO_TARGET_DIR", &target).env("DESTDIR", &staging).assert().success();
    };
    let prefix = staging.join("opt/my games");
    let read = |file| fs::read_to_string(prefix.join("share").join(file)).unwrap();
    let mode = |file: &Path| file.metadata().unwrap().permissions().mode() & 0o777;

    make("install");
    Command::new(prefix.join("bin/CHESS")).write_stdin("isready\n").assert().stdout("readyok\n");
    assert!(read("man/man1/CHESS.1").contains("MATCHBOX_CPU"));
    assert!(read("man/man1/CHESS-play.1").contains("movetime"));
    for script in [
        "bash-completion/completions/CHESS",
        "zsh/site-functions/_CHESS",
        "fish/vendor_completions.d/CHESS.fish",
    ] {
        assert!(read(script).contains("movetime"), "{script}");
    }
    assert!(files_under(&staging).iter().all(|file| [0o644, 0o755].contains(&mode(file))));

    let neighbour = prefix.join("bin/other");
    fs::write(&neighbour, "").unwrap();
    make("uninstall");
    assert_eq!(files_under(&staging), [neighbour]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn dist_packs_a_working_program_unless_it_needs_too_new_a_c_library() {
    let folder = tempfile::tempdir().unwrap();
    let (target, dist) = (folder.path().join("my target"), folder.path().join("my target/dist"));
    fs::create_dir_all(target.join("release")).unwrap();
    symlink(BINARY, target.join("release/CHESS")).unwrap();
    let make = |newest_allowed| {
        let mut make = Command::new("make");
        make.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("MAKEFLAGS");
        make.args(["dist", "CARGO=true", newest_allowed]).env("CARGO_TARGET_DIR", &target).assert()
    };
    let shell = |folder: &Path, script| {
        Command::new("sh").current_dir(folder).args(["-c", script]).assert().success();
    };

    let refusal = make("GLIBC=2.9").failure().get_output().stderr.clone();
    assert!(String::from_utf8(refusal).unwrap().contains("needs glibc 2."));
    assert!(!dist.exists());

    make("GLIBC=99").success();
    shell(&dist, "sha256sum --check *.tar.gz.sha256 && tar -xzf *.tar.gz --strip-components 1");
    shell(&dist, "sha256sum --check SHA256SUMS");
    shell(&dist, concat!("ls matchbox-", env!("CARGO_PKG_VERSION"), "-linux-*.tar.gz"));
    Command::new(dist.join("CHESS")).write_stdin("isready\n").assert().stdout("readyok\n");
    let read = |file| fs::read_to_string(dist.join(file)).unwrap();
    assert!(read("LICENSE").contains("MIT"));
    for file in ["man/man1/CHESS-play.1", "completions/CHESS.bash", "completions/CHESS.ps1"] {
        assert!(read(file).contains("movetime"), "{file}");
    }
}

#[test]
fn cargo_is_found_where_rustup_puts_it_or_else_asked_for() {
    let home = tempfile::tempdir().unwrap();
    let bin = home.path().join(".cargo/bin");
    fs::create_dir_all(&bin).unwrap();
    symlink("/usr/bin/id", home.path().join("id")).unwrap();
    let run = || {
        let mut shell = Command::new("/bin/sh");
        shell.current_dir(env!("CARGO_MANIFEST_DIR")).args(["scripts/cargo.sh", "build"]);
        shell.env_clear().env("HOME", home.path()).env("PATH", home.path()).assert()
    };

    let refusal = run().code(1).get_output().stderr.clone();
    assert!(String::from_utf8(refusal).unwrap().contains("rustup.rs"));
    fs::write(bin.join("cargo"), "#!/bin/sh\necho \"$@\"\n").unwrap();
    fs::set_permissions(bin.join("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    run().success().stdout("build\n");
}
