use crate::Arguments;
use clap::Parser;

fn run(arguments: &[&str], typed: &str) -> Result<String, String> {
    let arguments =
        Arguments::try_parse_from([&["bases"], arguments].concat()).map_err(|error| error.to_string())?;
    let mut output = Vec::new();
    crate::run(arguments, typed.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn simulation_prints_the_four_metrics_of_each_faction() {
    let report = run(&["simulate", "--games", "40", "--threads", "1"], "").unwrap();
    assert!(report.contains("ferriers  gleaners   sappers  scholars"), "{report}");
    for metric in ["average card lifespan", "cards in play per", "total power per", "% of breakpoint per"] {
        let row = report.lines().find(|line| line.contains(metric)).unwrap();
        let readings = row.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
        assert_eq!(readings.filter(|&reading| reading > 1.0).count(), 4, "{row}");
    }
}

#[test]
fn the_ai_plays_to_the_end_and_each_turn_is_shown() {
    let log = run(&["--players", "greedy,random,mcts:20", "--seed", "1"], "").unwrap();
    assert!(log.ends_with("won.\n"), "{log}");
    assert_eq!(log.matches("  Turn ").count() + 1, log.matches("You are player 1").count());
}

#[test]
fn a_person_saves_in_the_middle_of_a_choice_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let file = file.to_str().unwrap();
    let first =
        run(&["--factions", "ferriers", "--seed", "1", "--save", file], "cards\nplay barge\n").unwrap();
    assert!(first.contains("| base | breakpoint"), "{first}");
    let second = run(&["--resume", file], "1\n").unwrap();
    assert!(second.contains("where does it go?") && second.contains("player 1 has"), "{second}");
    assert!(run(&["--save", file], "").unwrap_err().contains("exists"));
    assert!(run(&["--resume", file, "--players", "human"], "").unwrap_err().contains("seats 2"));
}

#[test]
fn a_save_keeps_who_has_each_seat() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let file = file.to_str().unwrap();
    run(&["--players", "random,greedy,human", "--seed", "1", "--save", file], "").unwrap();
    let resumed = run(&["--resume", file], "").unwrap();
    assert!(resumed.contains("You are player 3") && !resumed.contains("You are player 1"), "{resumed}");
    let saved = std::fs::read_to_string(file).unwrap();
    assert!(saved.contains(r#""occupants":[{"ai":"random"},{"ai":"greedy"},"person"]"#), "{saved}");
}

#[test]
fn five_players_are_refused() {
    let error = run(&["--players", "human,human,human,human,human"], "").unwrap_err();
    assert_eq!(error, "the game takes 2 to 4 players, not 5");
}
