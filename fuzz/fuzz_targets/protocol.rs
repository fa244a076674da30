//! Any request gets one reply, and any payment in it passes the protocol's own `verify`.

#![no_main]

use manasolve::protocol::{self, ActivationRequest, Context, Reply, Request, VerifyRequest};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(request) = protocol::from_json::<Request>(json) else { return };
    let request = Request { budget: Some(200_000), ..request };
    let reply = protocol::solve(&request, Context::default());
    assert!(!protocol::to_json(&reply).contains('\n'));
    let (Reply::Paid(paid), Some(_)) = (reply, &request.cost) else { return };
    let claim = |step: protocol::ActivationReply| ActivationRequest {
        source: step.source,
        ability: step.ability,
        adds: step.adds.unwrap_or_default(),
        count: step.count,
        taps: step.taps,
        sacrifices: step.sacrifices,
        life_for: step.life_for,
    };
    let verify = Some(VerifyRequest {
        activations: paid.payment.activations.into_iter().map(claim).collect(),
        life: paid.payment.life,
    });
    let (rank, rank_abilities, require, keep, colors, alternatives) = Default::default();
    let request = Request { verify, rank, rank_abilities, require, keep, colors, alternatives, ..request };
    let (exclude, exclude_abilities, exclude_sacrifices) = Default::default();
    let check = Request { exclude, exclude_abilities, exclude_sacrifices, ..request };
    let verdict = protocol::solve(&check, Context::default());
    assert!(!matches!(verdict, Reply::Verified { valid: false, .. }), "{verdict:?}");
});
