use fastrand::Rng;

use super::TARGETS;
use super::commands::{GTP, UCI_AND_UGI};

#[test]
fn every_target_has_seeds_and_accepts_them() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        for seed in seeds {
            let text = String::from_utf8_lossy(&seed[..seed.len().min(80)]);
            assert!((target.try_input)(&seed), "{}: {text}", target.name);
        }
    }
}

#[test]
fn a_conversation_with_a_refused_command_is_not_accepted() {
    assert!(!(UCI_AND_UGI.try_input)(b"chess:isready\nposition startpos moves e2e5\n"));
    assert!(!(GTP.try_input)(b"name\n7 play b z9\n"));
}

#[test]
fn seeds_with_a_few_bytes_changed_do_no_harm() {
    let (mut random, mut refusals) = (Rng::with_seed(1), 0);
    for target in TARGETS {
        for mut input in (target.seeds)().into_iter().flat_map(|seed| vec![seed; 10]) {
            for _ in 0..3 {
                let [from, to] = [(); 2].map(|()| random.usize(..input.len()));
                input[to] = input[from];
            }
            refusals += usize::from(!(target.try_input)(&input));
        }
    }
    assert!(refusals > 0);
}
