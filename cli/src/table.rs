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
    let is_idle = |listed: &&crate::sources::Listed| listed.source.abilities().is_empty();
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

/// The sources that a payment uses up, each with its count.
fn used_up(asked: &Asked, payment: &PaymentReply) -> Vec<String> {
    let mut copies = BTreeMap::new();
    for &ActivationReply { source, ability, count, .. } in &payment.activations {
        if asked.sources[source].source.abilities().get(ability).is_some_and(Ability::consumes) {
            *copies.entry(source).or_default() += count.unwrap_or(1);
        }
    }
    copies.into_iter().map(|(source, copies)| counted(asked, source, copies)).collect()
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
    parts.extend(request.reduce.iter().map(|reduction| format!("less {}", reduction.by)));
    parts.extend((request.minimum > 0).then(|| format!("at least {} mana", request.minimum)));
    format!("{BOLD}Cost:{BOLD:#} {}", colored(&parts.join(", ")))
}

fn show_paid(asked: &Asked, paid: &Paid, lines: &mut Vec<String>) {
    match paid.alternatives.as_deref() {
        None => show_payment(asked, &paid.payment, lines),
        Some(payments) => {
            for (number, payment) in (1..).zip(payments) {
                lines.push(format!("\n{BOLD}Payment {number}{BOLD:#}"));
                show_payment(asked, payment, lines);
            }
        }
    }
    for (named, &is_kept) in asked.keep.iter().zip(paid.kept.iter().flatten()) {
        lines.push(format!(
            "{} {}",
            if is_kept { "Still castable:" } else { "Not kept:" },
            colored(&name(named))
        ));
    }
}

fn show_payment(asked: &Asked, payment: &PaymentReply, lines: &mut Vec<String>) {
    let mut spends = payment.spends.clone().unwrap_or_default();
    // What costs no mana can be done in any order, so it is shown in the order given.
    let converters: Vec<_> =
        spends.iter().filter(|spend| spend.to == Pays::Ability).map(|spend| spend.index).collect();
    spends.sort_by_key(|spend| {
        spend.source.filter(|_| !converters.contains(&spend.source)).unwrap_or(usize::MAX)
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
    let used_up = used_up(asked, payment);
    lines.extend((!used_up.is_empty()).then(|| format!("Sacrificed or exiled: {}", used_up.join(", "))));
    lines.extend((payment.life > 0).then(|| format!("Life paid: {}", payment.life)));
    lines.extend(
        payment
            .floating
            .iter()
            .filter(|pool| !pool.is_empty())
            .map(|pool| format!("Floating: {}", printable(pool))),
    );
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
