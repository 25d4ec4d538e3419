//! Cute Chess's `engines.json`, from which `conf=` takes an engine.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use serde::Deserialize;
use serde_json::Value;

use crate::storage::{decode_text, read_ordinary_file};
use crate::view::excerpt;

const FILE_NAME: &str = "engines.json";
const MOST_BYTES: u64 = 64 << 20;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Configuration {
    name: String,
    command: String,
    working_directory: String,
    stderr_file: String,
    protocol: String,
    restart: String,
    init_strings: Vec<String>,
    whitepov: bool,
    ponder: bool,
    options: Vec<EngineOption>,
}

#[derive(Deserialize)]
struct EngineOption {
    name: String,
    #[serde(default)]
    value: Value,
    #[serde(default)]
    default: Value,
}

/// The engine of that name, as the words of an `-engine`.
pub(super) fn words(name: &str) -> Result<Vec<String>, String> {
    let path = path();
    let failure = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let bytes = read_ordinary_file(&path, MOST_BYTES).map_err(|error| failure(&error))?;
    let text =
        decode_text(&bytes.ok_or_else(|| failure(&"it is no ordinary file of up to 64 MiB"))?);
    let engines: Vec<Configuration> =
        serde_json::from_str(&text).map_err(|error| failure(&error))?;
    let Some(engine) = engines.iter().find(|engine| engine.name == name) else {
        let names: Vec<String> = engines.iter().map(|engine| excerpt(&engine.name)).collect();
        return Err(failure(&format!("it has no '{}', only {}", excerpt(name), names.join(", "))));
    };
    let keys = [
        ("name", &engine.name),
        ("cmd", &engine.command),
        ("dir", &engine.working_directory),
        ("stderr", &engine.stderr_file),
        ("proto", &engine.protocol),
        ("restart", &engine.restart),
    ];
    let keys = keys.into_iter().chain(engine.init_strings.iter().map(|line| ("initstr", line)));
    let keys =
        keys.filter(|(_, value)| !value.is_empty()).map(|(key, value)| format!("{key}={value}"));
    let flags = [("whitepov", engine.whitepov), ("ponder", engine.ponder)];
    let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag.to_owned());
    // The file lists every option that the engine has, and buttons too.
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let changed = engine
        .options
        .iter()
        .filter(|it| !it.value.is_null() && plain(&it.value) != plain(&it.default));
    let options = changed.map(|option| format!("option.{}={}", option.name, plain(&option.value)));
    Ok(keys.chain(flags).chain(options).collect())
}

/// The file in the working folder, or else the one that Cute Chess keeps.
fn path() -> PathBuf {
    let own = PathBuf::from(FILE_NAME);
    let folders = etcetera::choose_base_strategy().ok().filter(|_| !own.exists());
    let kept = folders.map(|folders| folders.config_dir().join("cutechess").join(FILE_NAME));
    kept.filter(|path| path.exists()).unwrap_or(own)
}
