//! `site ENGINE FOLDER`: writes the static site around an engine that is already built and packed.
//!
//! `site.sh` compiles this by itself, so that the site needs no native build of the program.

#[path = "../src/web/bundle.rs"]
mod bundle;

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

const PAGE: &str = "src/web/page";
const SITE: &str = "src/web/site";
/// These must come from one build, so their addresses carry its version.
const VERSIONED: [&str; 4] = ["main.js", "styles/main.css", "worker.js", "engine.bin"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [engine, folder] = &arguments[..] else { return Err("usage: site ENGINE FOLDER".into()) };
    let text = |folder, name| fs::read_to_string(Path::new(folder).join(name));
    let lost = "the page imports a file that is not there";

    let mut files = vec![
        ("engine.bin", fs::read(engine)?),
        ("main.js", bundle::script("main.js", source).ok_or(lost)?.into()),
        ("styles/main.css", bundle::styles("styles/main.css", source).ok_or(lost)?.into()),
        ("icon.svg", text(PAGE, "icon.svg")?.into()),
        ("LICENSE.txt", fs::read("LICENSE")?),
    ];
    for name in ["worker.js", "manifest.json", "icon-192.png", "icon-512.png"] {
        files.push((name, fs::read(Path::new(SITE).join(name))?));
    }
    let head = format!("</title>\n{}", text(SITE, "head.html")?);
    let document = text(PAGE, "index.html")?.replacen("</title>\n", &head, 1);
    let service_worker = text(SITE, "service-worker.js")?;

    let mut hasher = DefaultHasher::new();
    (&files, &document, &service_worker).hash(&mut hasher);
    let version = format!("{:016x}", hasher.finish());
    let address = |name: &str| {
        if VERSIONED.contains(&name) { format!("{name}?v={version}") } else { name.to_owned() }
    };
    let addresses: Vec<_> =
        files.iter().map(|&(name, _)| name).chain(["./"]).map(address).collect();
    let document = VERSIONED.into_iter().fold(document, |document, name| {
        document.replace(&format!("{name:?}"), &format!("{:?}", address(name)))
    });
    let sizes: BTreeMap<_, _> = (files.iter().filter(|(name, _)| VERSIONED.contains(name)))
        .map(|(name, contents)| (address(name), contents.len()))
        .collect();
    let service_worker = service_worker
        .replace(r#"["{files}"]"#, &format!("{addresses:?}"))
        .replace(r#"{ "{sizes}": 0 }"#, &format!("{sizes:?}"));
    // These two come last, so that a folder that is being served never names a missing file.
    for (name, template) in [("index.html", document), ("service-worker.js", service_worker)] {
        files.push((name, template.replace("{version}", &version).into()));
    }

    fs::create_dir_all(folder.join("styles"))?;
    for (name, contents) in &files {
        fs::write(folder.join(name), contents)?;
    }
    let bytes: usize = files.iter().map(|(_, contents)| contents.len()).sum();
    println!("Built {}: {:.2} MB in all.", folder.display(), bytes as f64 / 1e6);
    println!("It needs a file server, such as: python3 -m http.server -d {folder:?}");
    Ok(())
}

fn source(name: &str) -> Option<&'static str> {
    Some(fs::read_to_string(Path::new(PAGE).join(name)).ok()?.leak())
}
