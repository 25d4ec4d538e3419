//! The files that an outside engine is made of.

use std::env;
use std::path::{self, Path, PathBuf};

use super::Program;

/// The extensions of scripts and networks. Any other file that an engine is told of may be one
/// that it writes, such as a log.
const READ_ONLY_KINDS: [&str; 9] = ["nnue", "onnx", "jar", "js", "lua", "pl", "py", "rb", "sh"];
const READ_ONLY_OPTIONS: [&str; 3] = ["bookfile", "evalfile", "weightsfile"];

impl Program {
    /// The program's file: in its working folder if it is there, and otherwise as a shell would
    /// find it from ours. Systems differ on where a relative path starts once the folder is changed.
    pub(super) fn locate(&self) -> PathBuf {
        let command = &self.command;
        let in_folder = self.folder.as_ref().map(|folder| folder.join(command));
        let as_path = (command.components().count() > 1).then(|| command.clone());
        let found = in_folder.and_then(program_at).or(as_path);
        found.and_then(|path| path::absolute(path).ok()).unwrap_or_else(|| command.clone())
    }

    /// The files that decide how it plays, each with its name as the user gave it: the program,
    /// and the scripts, networks and books among its arguments and options.
    pub fn files(&self) -> Vec<(String, PathBuf)> {
        let arguments = self.arguments.iter();
        let arguments = arguments.map(|word| word.split_once('=').unwrap_or(("", word)));
        let options = self.options.iter().map(|(name, value)| (name.as_str(), value.trim()));
        let folder = self.folder.clone().unwrap_or_default();
        let named = arguments.chain(options).filter(|(name, value)| is_read_only(name, value));
        let named = named.map(|(_, value)| (value.to_owned(), folder.join(value)));
        let program = self.executable().map(|path| (self.command.display().to_string(), path));
        program.into_iter().chain(named.filter(|(_, path)| path.is_file())).collect()
    }

    fn executable(&self) -> Option<PathBuf> {
        let (located, folders) = (self.locate(), env::var_os("PATH").unwrap_or_default());
        let on_path = env::split_paths(&folders).map(|folder| folder.join(&located));
        let mut places = located.is_absolute().then(|| located.clone()).into_iter().chain(on_path);
        places.find_map(program_at)
    }
}

/// On Windows, a program's name may leave out `.exe`.
fn program_at(path: PathBuf) -> Option<PathBuf> {
    let names = [path.with_added_extension(env::consts::EXE_EXTENSION), path];
    names.into_iter().find(|name| name.is_file())
}

fn is_read_only(option: &str, value: &str) -> bool {
    let (option, kind) =
        (option.to_ascii_lowercase().replace(' ', ""), Path::new(value).extension());
    READ_ONLY_OPTIONS.iter().any(|name| option.starts_with(name))
        || kind.is_some_and(|kind| {
            READ_ONLY_KINDS.iter().any(|known| kind.eq_ignore_ascii_case(known))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_found_without_its_extension() {
        let own = env::current_exe().unwrap();
        assert_eq!(program_at(own.with_extension("")).as_ref(), Some(&own));
        assert_eq!(program_at(own.with_file_name("absent")), None);
    }
}
