use super::*;
use crate::Arguments;
use clap::Parser;
use tempfile::TempDir;

/// A player's folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn run(&self, arguments: &[&str], typed: &str) -> Result<String, String> {
        let progress = self.path("progress.ron");
        let words = [&["hex"], arguments, &["--progress", &progress]].concat();
        let (arguments, mut output) =
            (Arguments::try_parse_from(words).map_err(|error| error.to_string())?, Vec::new());
        crate::run(&arguments, typed.as_bytes(), &mut output).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(output).unwrap())
    }
}

#[test]
fn only_a_win_unlocks_the_next_level() {
    let home = Home::new();
    assert!(home.run(&[], &"end\n".repeat(20)).unwrap().ends_with("the game is lost.\n"));
    assert_eq!(home.run(&["--level", "outpost"], "").unwrap_err(), "`outpost` is locked: win `demo` first");
    let play = |seed: u8| home.run(&["--players", "greedy", "--seed", &seed.to_string()], "").unwrap();
    assert!((0..10).map(play).any(|log| log.ends_with("Unlocked: outpost.\n")));
    assert!(home.run(&["--level", "outpost"], "").unwrap().contains("outpost, year 1 of 14"));
    assert!(home.run(&["levels"], "").unwrap().contains("outpost    open\nwasteland  locked"));
}

#[test]
fn a_person_saves_a_level_of_their_own_and_goes_on_without_its_file() {
    let home = Home::new();
    let (level, save) = (home.path("level.ron"), home.path("game.json"));
    let fields = "deck: [(3, Terrain(Forest))], objectives: [TilesOf(Forest, 2), Green(0.1)]";
    std::fs::write(&level, level_text(&["f2 Mountain", "f9 Mountain"], fields)).unwrap();
    // `f10` is on the frontier too.
    let first = home.run(&["--level", &level, "--save", &save], "forest f1\n").unwrap();
    assert!(first.contains("Forest is played at f1."), "{first}");
    std::fs::remove_file(level).unwrap();
    assert!(home.run(&["--resume", &save], "for f10\n").unwrap().ends_with("player 1 won.\n"));
    assert!(
        home.run(&["--resume", &save, "--level", "demo"], "").unwrap_err().contains("cannot be used with")
    );
}

/// The fixtures never change. Both are of the same game.
#[test]
fn a_save_of_each_version_opens() {
    let home = Home::new();
    let save = home.path("game.json");
    let second = include_str!("save-2.json");
    for stored in [include_str!("save-1.json"), second] {
        std::fs::write(&save, stored).unwrap();
        let shown = home.run(&["--resume", &save], "").unwrap();
        assert!(shown.contains("demo, year 4"), "{shown}");
        assert_eq!(std::fs::read_to_string(&save).unwrap(), second);
    }
}

#[test]
fn the_ai_is_not_set_to_a_level_without_end() {
    for arguments in [&["simulate", "--level", "sandbox"][..], &["--level", "sandbox", "--players", "random"]]
    {
        assert!(Home::new().run(arguments, "").unwrap_err().contains("no limit on years"));
    }
}
