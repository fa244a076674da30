//! Shows a reply to a person.

use crate::pay::{Asked, Named};
use crate::style::{BOLD, DIM, aligned, colored, printable};
use anstyle::AnsiColor;
use manasolve::protocol::{ActivationReply, Paid, PaymentReply, Pays, Reply, SpendReply};
use manasolve::{Ability, Amounts, ManaType, SymbolKind};
use std::collections::BTreeMap;

pub(crate) fn render(asked: &Asked, reply: &Reply) -> String {
    let mut lines = vec![heading(asked)];
    let max_x = match reply {
        Reply::Paid(paid) => {
            show_paid(asked, paid, &mut lines);
            paid.max_x
        }
        Reply::Refused(refused) => {
            let red = AnsiColor::Red.on_default().bold();
            lines.push(format!("{red}Cannot pay:{red:#} {}.", colored(&refused.reason.message)));
            let competing: Vec<_> =
                refused.reason.sources.iter().flatten().map(|&index| label(asked, index)).collect();
            lines
                .extend((!competing.is_empty()).then(|| format!("Sources for it: {}", competing.join(", "))));
            refused.max_x.flatten()
        }
        _ => None,
    };
    lines.extend(max_x.map(|x| format!("Largest X: {x}")));
    let costs =
        || asked.sources.iter().flat_map(|it| it.source.abilities()).flat_map(Ability::permanent_costs);
    let is_idle = |listed: &&crate::sources::Listed| {
        listed.source.abilities().is_empty() && !costs().any(|cost| cost.accepts(listed.source.tags()))
    };
    lines.extend(
        asked
            .sources
            .iter()
            .filter(is_idle)
            .map(|listed| format!("{DIM}{} has no mana ability.{DIM:#}", printable(&listed.label))),
    );
    format!("{}\n", lines.join("\n").replace("\n\n\n", "\n\n").trim_end())
}

fn label(asked: &Asked, source: usize) -> String {
    printable(&asked.sources[source].label)
}

fn counted(asked: &Asked, source: usize, copies: u32) -> String {
    if copies > 1 { format!("{copies} {}", label(asked, source)) } else { label(asked, source) }
}

/// Some sources, each once and with its count.
fn tally(asked: &Asked, uses: impl Iterator<Item = (usize, u32)>) -> String {
    let mut copies = BTreeMap::new();
    uses.for_each(|(source, count)| *copies.entry(source).or_default() += count);
    copies.into_iter().map(|(source, copies)| counted(asked, source, copies)).collect::<Vec<_>>().join(", ")
}

/// What a payment takes besides the taps of its table, with a line for each kind of thing.
fn show_costs(asked: &Asked, payment: &PaymentReply, lines: &mut Vec<String>) {
    let activations = || payment.activations.iter();
    // A card is listed without the stand-in that the spell gives it, as by convoke.
    let ability = |it: &ActivationReply| asked.sources[it.source].source.abilities().get(it.ability);
    let copies = |it: &ActivationReply| (it.source, it.count.unwrap_or(1));
    let consumed = activations().filter(|it| ability(it).is_some_and(Ability::consumes)).map(copies);
    let sacrificed = activations().flat_map(|it| &it.sacrifices).map(|&source| (source, 1));
    let damage = payment.damage.unwrap_or(0);
    let amount = |amount: u64| if amount > 0 { amount.to_string() } else { String::new() };
    let without_mana =
        activations().filter(|it| it.adds.is_none() && ability(it).is_some_and(|own| !own.is_stand_in()));
    let costs = [
        ("Activated for no mana", tally(asked, without_mana.map(copies))),
        (
            "Tapped for abilities",
            tally(asked, activations().flat_map(|it| &it.taps).map(|&source| (source, 1))),
        ),
        ("Sacrificed or exiled", tally(asked, consumed.chain(sacrificed))),
        ("Life paid", amount(u64::from(payment.life) - damage)),
        ("Damage", amount(damage)),
        ("Life gained", amount(payment.life_gained.unwrap_or(0))),
        ("Floating", printable(payment.floating.as_deref().unwrap_or_default())),
    ];
    lines.extend(
        costs.iter().filter(|(_, text)| !text.is_empty()).map(|(what, text)| format!("{what}: {text}")),
    );
    lines.extend(
        payment.proved.map(|_| format!("{DIM}Not proved best: the search was cut off. See --effort.{DIM:#}")),
    );
}

fn name(named: &Named) -> String {
    let cost = if named.cost.is_absent() { "no cost".into() } else { named.cost.to_string() };
    named.card.iter().map(|card| printable(card)).chain([cost]).collect::<Vec<_>>().join(" ")
}

/// What was read, in braces.
fn heading(asked: &Asked) -> String {
    let (request, mut parts) = (&asked.request, vec![name(&asked.spell)]);
    for (kind, value) in [(SymbolKind::X, request.x), (SymbolKind::Y, request.y), (SymbolKind::Z, request.z)]
    {
        parts.extend(asked.spell.cost.has(kind).then(|| format!("{kind:?} = {value}")));
    }
    parts.extend((!request.increase.is_empty()).then(|| format!("plus {}", request.increase)));
    parts.extend(
        request
            .tagged_increase
            .iter()
            .map(|it| format!("plus {} as {}", it.by, printable(&it.tags.join(" ")))),
    );
    parts.extend(request.reduce.iter().map(|reduction| format!("less {}", reduction.by)));
    parts.extend((request.minimum > 0).then(|| format!("at least {} mana", request.minimum)));
    format!("{BOLD}Cost:{BOLD:#} {}", colored(&parts.join(", ")))
}

fn show_paid(asked: &Asked, paid: &Paid, lines: &mut Vec<String>) {
    // The list does not follow `--keep`, so what is kept needs its own payment.
    if paid.alternatives.is_none() || !asked.keep.is_empty() {
        show_payment(asked, &paid.payment, lines);
    }
    for (named, &is_kept) in asked.keep.iter().zip(paid.kept.iter().flatten()) {
        lines.push(format!(
            "{} {}",
            if is_kept { "Still castable:" } else { "Not kept:" },
            colored(&name(named))
        ));
    }
    for (number, payment) in (1..).zip(paid.alternatives.iter().flatten()) {
        lines.push(format!("\n{BOLD}Payment {number}{BOLD:#}"));
        show_payment(asked, payment, lines);
    }
    lines.extend(paid.complete.map(|_| format!("{DIM}There may be more: the search was cut off.{DIM:#}")));
}

fn show_payment(asked: &Asked, payment: &PaymentReply, lines: &mut Vec<String>) {
    let mut spends = payment.spends.clone().unwrap_or_default();
    // What costs no mana can be done in any order, so it is shown in the order given, unless permanents or life
    // might run out.
    let has_order = payment.damage.is_some() && asked.request.lethal
        || payment.life_gained.is_some()
        || payment.activations.iter().any(|it| {
            let ability = asked.sources[it.source].source.abilities().get(it.ability);
            !it.sacrifices.is_empty() || ability.is_some_and(|ability| !ability.taps())
        });
    let converters: Vec<_> =
        spends.iter().filter(|spend| spend.to == Pays::Ability).map(|spend| spend.index).collect();
    spends.sort_by_key(|spend| {
        spend.source.filter(|_| !has_order && !converters.contains(&spend.source)).unwrap_or(usize::MAX)
    });
    let mut unshown: Vec<_> =
        payment.activations.iter().filter(|activation| activation.adds.is_some()).collect();
    let mut rows = Vec::new();
    for same in spends.chunk_by(|a, b| (a.from, a.source) == (b.from, b.source)) {
        let amount: u32 = same.iter().map(|spend| spend.amount).sum();
        let mana: Amounts =
            same.iter().filter_map(|s| Some((ManaType::from_letter(s.mana?)?, s.amount))).collect();
        let copies = if same[0].from == "cover" {
            amount
        } else {
            copies_making(amount, same[0].source, &mut unshown)
        };
        let (what, gives) = match (same[0].source, same[0].from) {
            (Some(source), from) => (
                counted(asked, source, copies),
                if from == "cover" { "stands in".into() } else { braced(&mana) },
            ),
            (None, "life") => ("(life)".into(), format!("{amount} life")),
            (None, _) => ("(pool)".into(), braced(&mana)),
        };
        let targets: Vec<_> = same
            .chunk_by(|a, b| (a.to, a.index) == (b.to, b.index))
            .map(|one| target(asked, &one[0]))
            .collect();
        rows.push([what, gives, targets.join(", ")]);
    }
    if rows.is_empty() {
        lines.push("Nothing needs to be tapped.".into());
    } else {
        lines.extend(aligned(&["Tap", "For", "Pays"].map(String::from), &rows));
    }
    show_costs(asked, payment, lines);
}

/// Takes the source's first activations that make this much mana off the list, and returns their copies.
fn copies_making(amount: u32, source: Option<usize>, activations: &mut Vec<&ActivationReply>) -> u32 {
    let (mut made, mut copies) = (0, 0);
    activations.retain(|activation| {
        let is_taken = Some(activation.source) == source && made < u64::from(amount);
        if is_taken {
            let adds: Amounts = activation.adds.iter().find_map(|adds| adds.parse().ok()).unwrap_or_default();
            copies += activation.count.unwrap_or(1);
            made += adds.total() * u64::from(activation.count.unwrap_or(1));
        }
        !is_taken
    });
    copies
}

fn target(asked: &Asked, spend: &SpendReply) -> String {
    match spend.to {
        Pays::Symbol => spend.symbol.clone().unwrap_or_default(),
        Pays::Increase => format!("{} added", spend.symbol.as_deref().unwrap_or_default()),
        Pays::Minimum => "the minimum".into(),
        Pays::Ability => format!("the ability of {}", label(asked, spend.index.unwrap_or_default())),
        Pays::Floating => "floats".into(),
    }
}

fn braced(mana: &Amounts) -> String {
    let run = |(kind, amount): (ManaType, u32)| {
        if amount > 5 {
            format!("{amount}×{{{kind}}}")
        } else {
            format!("{{{kind}}}").repeat(amount as usize)
        }
    };
    mana.iter().map(run).collect()
}
