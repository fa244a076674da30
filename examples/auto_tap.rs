//! Auto-tap for an engine that has its own types. All that a permanent needs is its mana as text.

use manasolve::{Board, Source};
use std::error::Error;

struct Card {
    name: &'static str,
    cost: &'static str,
}

struct Permanent {
    name: &'static str,
    mana: Source,
    tapped: bool,
    summoning_sick: bool,
}

struct Player {
    life: u32,
    battlefield: Vec<Permanent>,
}

/// Taps for the card and says what was tapped, or changes nothing and says why.
fn auto_tap(player: &mut Player, card: &Card) -> Result<Vec<&'static str>, Box<dyn Error>> {
    let mut ready: Vec<_> =
        player.battlefield.iter_mut().filter(|p| !p.tapped && !p.summoning_sick).collect();
    let sources: Vec<_> = ready.iter().map(|p| p.mana.clone()).collect();
    let payment = Board::new(&sources)?.query(&card.cost.parse()?).life(player.life).pay_or_explain()?;
    player.life -= payment.life();
    payment.activations().for_each(|step| ready[step.source].tapped = true);
    Ok(payment.activations().map(|step| ready[step.source].name).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let permanent = |name, mana| Permanent { name, mana, tapped: false, summoning_sick: false };
    let battlefield = vec![
        permanent("Forest", "G".parse()?),
        Permanent { tapped: true, ..permanent("Island", "U".parse()?) },
        permanent("Briny Ford", "C; 1 life: W|U".parse()?),
        permanent("Ember Seal", "{1}: BR".parse()?),
        Permanent { summoning_sick: true, ..permanent("Moss Tender", "G".parse()?) },
    ];
    let mut player = Player { life: 3, battlefield };

    for card in [
        Card { name: "Twin Tides", cost: "{U}{U}" },
        Card { name: "Cinder Pact", cost: "{U}{B}{R}" },
        Card { name: "Pale Shoot", cost: "{G/P}" },
    ] {
        match auto_tap(&mut player, &card) {
            Ok(tapped) => println!("{}: tapped {}; life is {}", card.name, tapped.join(", "), player.life),
            Err(reason) => println!("{}: {reason}", card.name),
        }
    }
    Ok(())
}
