//! Says why a one-dash option was not taken.

use super::Group;
use crate::view::excerpt;

const SUPPORTED: &str = "\
    -engine -each -quick -rounds -games -repeat -tournament -seeds -noswap -reverse -variant \
    -openings -srand -draw -resign -maxmoves -tb -tbpieces -tbignore50 -tbadjudicate -sprt \
    -concurrency -use-affinity -recover -testEnv -wait -startup-ms -ucinewgame-ms -ping-ms \
    -force-concurrency -autosaveinterval -pgnout -epdout -log -debug -event -site -output -report \
    -ratinginterval -scoreinterval -crc32";
const UNSUPPORTED: &str =
    "-strict -check-mate-pvs -show-latency -resultformat -outcomeinterval -bookmode -engines";
/// The Jaro similarity from which a name is taken for a slip.
const LEAST_SIMILARITY: f64 = 0.85;

pub(super) fn refusal(Group { name, words }: &Group) -> String {
    let is_in = |names: &str| names.split(' ').any(|known| known == name);
    if name == "-config" {
        "it is not supported; with --out DIR, the same command continues a match".to_owned()
    } else if is_in(UNSUPPORTED) {
        "it is not supported".to_owned()
    } else if !is_in(SUPPORTED) {
        let similar = SUPPORTED.split(' ').map(|known| (strsim::jaro(name, known), known));
        let nearest = similar.max_by(|one, other| one.0.total_cmp(&other.0));
        match nearest.filter(|&(similarity, _)| similarity >= LEAST_SIMILARITY) {
            Some((_, known)) => format!("there is no such option; a similar one is {known}"),
            None => "there is no such option; Matchbox's own have two dashes".to_owned(),
        }
    } else if words.is_empty() {
        "it needs a value".to_owned()
    } else {
        format!("it is not supported with '{}'", excerpt(&words.join(" ")))
    }
}
