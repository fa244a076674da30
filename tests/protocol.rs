//! The JSON protocol. `docs/protocol.md` has more examples, which the command line's tests run.

#![cfg(feature = "protocol")]
#![allow(missing_docs)]

use manasolve::protocol::{Context, MAX_REQUEST_BYTES, solve_json};
use serde_json::{Value, json};

fn solve_text(request: &[u8]) -> Value {
    serde_json::from_str(&solve_json(request, Context::default())).unwrap()
}

fn solve(request: Value) -> Value {
    solve_text(request.to_string().as_bytes())
}

#[test]
fn max_x_comes_with_x_whether_or_not_it_is_payable() {
    assert_eq!(solve(json!({"cost": "XR", "sources": ["R", "CC"], "x": 1}))["max_x"], 2);
    assert_eq!(solve(json!({"cost": "XR", "sources": ["R", "CC"], "x": 9}))["max_x"], 2);
    assert_eq!(solve(json!({"cost": "XR"})).get("max_x"), Some(&Value::Null));
    assert_eq!(solve(json!({"cost": "R"})).get("max_x"), None);
}

#[test]
fn every_field_of_a_source_counts() {
    let pays = |mut request: Value, source: Value| {
        request["sources"] = json!([source]);
        solve(request)["payable"].as_bool().unwrap()
    };
    let picky = json!({"abilities": [{"adds": "C", "only": ["a", ["b", "c"]], "only_abilities": ["d"]}]});
    for (tags, is_allowed) in
        [(json!(["a"]), true), (json!(["b"]), false), (json!(["c", "b"]), true), (json!(["d"]), false)]
    {
        assert_eq!(pays(json!({"cost": "1", "spell": tags}), picky.clone()), is_allowed);
    }
    assert!(
        pays(json!({"cost": "1", "ability": ["d"]}), picky.clone())
            && !pays(json!({"cost": "1", "ability": ["a"]}), picky)
    );
    assert!(!pays(json!({"cost": "1"}), json!({"abilities": [{"adds": "G", "nongeneric": true}]})));
    assert!(!pays(json!({"cost": "1"}), json!({"abilities": [{"adds": "G", "only": []}]})));
    assert!(pays(json!({"cost": "SS"}), json!({"abilities": [{"adds": "G"}], "snow": true, "count": 2})));
    assert!(pays(
        json!({"cost": "W", "pool": "C only ability:a"}),
        json!({"abilities": [{"cost": "1", "adds": "W"}], "tags": ["a"]})
    ));
    let treasure = json!({"abilities": [{"adds": "G", "consumes": true}]});
    assert_eq!(solve(json!({"cost": "G", "sources": [treasure, "GG"]}))["activations"][0]["source"], 1);
}

#[test]
fn a_bad_request_names_its_cause_and_place() {
    for (request, code, field) in [
        (json!({}), "invalid_request", None),
        (json!(["{W}"]), "invalid_request", None),
        (json!({"cost": "W", "colour": 1}), "invalid_request", Some("colour")),
        (json!({"cost": "W", "x": -1}), "invalid_request", Some("x")),
        (json!({"cost": "W", "x": 1.5}), "invalid_request", Some("x")),
        (json!({"cost": "W", "life": null}), "invalid_request", Some("life")),
        (
            json!({"cost": "W", "sources": ["W", {"abilities": [{"adds": "W", "life": -2}]}]}),
            "invalid_request",
            Some("sources[1].abilities[0].life"),
        ),
        (json!({"cost": "W", "sources": ["W", 7]}), "invalid_request", Some("sources[1]")),
        (json!({"cost": "W", "reduce": [{"by": "1"}, {}]}), "invalid_request", Some("reduce[1]")),
        (json!({"cost": "W", "hand": []}), "invalid_request", None),
        (json!({"hand": [], "x": 1}), "invalid_request", None),
        (json!({"all": [], "require": [0]}), "invalid_request", None),
        (json!({"hand": [{"cost": "W", "weight": 2}]}), "invalid_request", Some("hand[0]")),
        (
            json!({"cost": "W", "sources": [{"abilities": [{}]}]}),
            "invalid_request",
            Some("sources[0].abilities[0]"),
        ),
        (json!({"cost": "{Q}"}), "unknown_symbol", Some("cost")),
        (json!({"cost": "W", "reduce": [{"by": "{"}]}), "unclosed_brace", Some("reduce[0].by")),
        (
            json!({"cost": "W", "sources": ["W", {"abilities": [{"adds": "WQ"}]}]}),
            "syntax",
            Some("sources[1].abilities[0].adds"),
        ),
        (json!({"cost": "X", "x": 4_000_000_000u32}), "limit", Some("x")),
        (json!({"cost": "{HW}"}), "unpayable_symbol", None),
        (json!({"cost": "W", "reduce": [{"by": "X"}]}), "unpayable_symbol", None),
        (json!({"cost": "W", "require": [0]}), "no_such_source", None),
        (json!({"card": "Opt"}), "no_cards", Some("card")),
        (
            json!({"cost": "W U G", "sources": ["G", "{1}: WU", "{1}: BR"], "budget": 1}),
            "out_of_budget",
            None,
        ),
    ] {
        let error = &solve(request.clone())["error"];
        assert_eq!(
            (error["code"].as_str(), error["field"].as_str()),
            (Some(code), field),
            "{request}: {error}"
        );
    }
}

#[test]
fn broken_and_huge_text_is_refused() {
    let code = |text: &[u8]| solve_text(text)["error"]["code"].as_str().unwrap().to_owned();
    assert!(
        [&b""[..], b"{\"cost\":", b"{\"cost\":\"\xff\"}", b"{\"cost\":\"W\"} x"]
            .into_iter()
            .all(|text| code(text) == "invalid_json")
    );
    assert_eq!(code(format!("{{\"sources\":{}", "[".repeat(100_000)).as_bytes()), "invalid_request");
    assert_eq!(code(&vec![b' '; MAX_REQUEST_BYTES + 1]), "limit");
}

#[test]
fn a_refusal_has_a_reason() {
    assert_eq!(solve(json!({"cost": ""}))["reason"]["code"], "no_cost");
    assert_eq!(
        solve(json!({"cost": "0", "sources": ["{1}: W"], "require": [0]}))["reason"]["code"],
        "required_source_unusable"
    );
    assert_eq!(solve(json!({"all": ["W", "W"], "sources": ["W"]}))["payable"], false);
}

/// Each of these takes minutes or gigabytes if a part of its work goes uncounted.
#[test]
fn the_budget_counts_all_work_and_memory() {
    let each = |make: &dyn Fn(u32) -> Value| (0..8).map(make).collect::<Vec<_>>();
    let hybrids = "{W/U}{W/B}{U/B}{U/R}{B/R}{B/G}{R/G}{R/W}{G/W}{G/U}".repeat(8);
    let options =
        |source: u32| (1..=200).map(|amount| format!("G*{}", amount + source)).collect::<Vec<_>>().join("|");
    for (mut request, code) in [
        (
            json!({"all": each(&|n| json!({"cost": "WUBRG", "spell": [format!("t{n}")]})), "sources": each(&|n| json!(format!("any*5 only t{n}")))}),
            "out_of_budget",
        ),
        (json!({"cost": "XXX", "x": 100_000_000, "reduce": [{"by": hybrids}]}), "cannot_pay"),
        (
            json!({"cost": "X", "x": 4000, "spend_on_x": "W", "sources": ["G", "4000 {1}: WG"]}),
            "out_of_budget",
        ),
        (json!({"cost": "{20000}", "sources": ["G", "20000 {G}: GW"]}), "limit"),
        (json!({"cost": "1", "sources": vec!["CC"; 10_000], "require": vec![0; 100_000]}), "out_of_budget"),
        (json!({"cost": "1", "sources": ["C only a"], "spell": vec!["b"; 257]}), "limit"),
    ] {
        request["budget"] = 3_000_000.into();
        let reply = solve(request);
        assert_eq!(reply["error"]["code"].as_str().or(reply["reason"]["code"].as_str()), Some(code));
    }
    let sources = each(&|n| json!(vec![options(n); 8].join(";")));
    let reply = solve(json!({"cost": "1", "alternatives": 1, "sources": sources, "budget": 3_000_000}));
    assert_eq!((&reply["payable"], &reply["complete"]), (&json!(true), &json!(false)));
}

#[test]
fn a_payment_is_not_lost_with_its_largest_x() {
    let sources =
        ["3 [creature] repeat + tap 3 creature: GGG", "30 [creature] once + consume: C; covers 1", "G"];
    let reply = solve(json!({"cost": "X G", "sources": sources, "budget": 300}));
    assert_eq!(
        (&reply["payable"], &reply["complete"], reply.get("max_x")),
        (&json!(true), &json!(false), None)
    );
}

#[test]
fn a_required_source_is_done_once_it_is_activated_by_hand() {
    let made = json!([{"source": 0, "adds": "CC", "sacrifices": [1]}]);
    let sources = ["repeat + sacrifice creature: CC", "3 [creature] none"];
    let reply =
        solve(json!({"cost": "2", "sources": sources, "require": [0], "by_hand": {"activations": made}}));
    assert_eq!(reply["finish"]["activations"].as_array().map(Vec::len), Some(1));
}

#[test]
fn life_that_the_player_lacks_is_no_move() {
    let reply = solve(json!({"cost": "PB", "life": 1, "by_hand": {}}));
    assert_eq!(reply["moves"], json!([]));
}

#[test]
fn life_past_what_a_payment_can_state_is_a_limit() {
    let reply = solve(json!({"cost": "{50}", "sources": ["50 100000000 life: C"], "life": 9_000_000_000u64}));
    assert_eq!(reply["error"]["code"], "limit");
}

#[test]
fn exclusions_on_the_largest_board_keep_its_sources_apart() {
    let mut sources: Vec<_> = (0..9_999).map(|n| format!("[t{n}] consume: U; G")).collect();
    sources.push("[last] consume: G; U".into());
    let reply = solve(json!({"cost": "U", "sources": sources, "exclude_sacrifices": true}));
    assert_eq!(reply["activations"], json!([{"source": 9_999, "ability": 1, "adds": "U"}]));
}

#[test]
fn every_kind_of_reply_repeats_the_id() {
    let requests = [
        json!({"cost": "U", "sources": ["U"]}),
        json!({"cost": "U"}),
        json!({"hand": ["U"]}),
        json!({"cost": "U", "verify": {}}),
        json!({"cost": "{Q}"}),
        json!({"cost": "U", "colour": "most"}),
    ];
    for (mut request, id) in
        requests.into_iter().flat_map(|it| [(it.clone(), json!(-7)), (it, json!("a\"b"))])
    {
        let mut expected = solve(request.clone());
        assert_eq!(expected.get("id"), None);
        request["id"] = id.clone();
        expected["id"] = id;
        let reply = solve(request);
        assert_eq!(reply["error"]["code"], expected["error"]["code"]);
        assert!(reply == expected || reply["error"].is_object() && reply["id"] == expected["id"], "{reply}");
    }
    for id in [json!(1.5), json!(null), json!([1])] {
        let reply = solve(json!({"id": id, "cost": "U"}));
        assert_eq!((&reply["error"]["field"], reply.get("id")), (&json!("id"), None));
    }
}

#[test]
fn a_notation_holds_for_every_cost() {
    let sources = json!(["W"]);
    let pays =
        |notation| solve(json!({"cost": "WU", "notation": notation, "sources": sources}))["payable"].clone();
    assert_eq!((pays("spaced"), pays("compact")), (json!(true), json!(false)));
    let field = |mut request: Value| {
        request["notation"] = json!("braces");
        solve(request)["error"]["field"].clone()
    };
    assert_eq!(field(json!({"cost": "{W}", "keep": ["{U}"], "reduce": [{"by": "{1}"}]})), Value::Null);
    assert_eq!(field(json!({"cost": "W"})), "cost");
    assert_eq!(field(json!({"cost": "{W}", "increase": "1"})), "increase");
    assert_eq!(field(json!({"cost": "{W}", "keep": ["U"]})), "keep[0].cost");
    assert_eq!(field(json!({"hand": [{"cost": "{W}", "reduce": [{"by": "1"}]}]})), "hand[0].reduce[0].by");
}

#[test]
fn exclude_goes_with_several_spells() {
    let ask = |field: &str, exclude: Value| {
        solve(json!({field: ["U", "G"], "sources": ["2 U", "G"], "exclude": exclude}))
    };
    assert_eq!(ask("hand", json!([0, 0]))["castable"], json!([false, true]));
    assert_eq!(ask("all", json!([0]))["payable"], false);
    assert_eq!(ask("best", json!([1]))["chosen"], json!([0]));
    assert_eq!(ask("hand", json!([2]))["error"]["code"], "no_such_source");
}

#[test]
fn the_fields_of_an_ability_say_what_the_notation_does() {
    let permanents =
        json!([{"action": "sacrifice_other", "count": 2, "tags": ["a", ["b", "c"]]}, {"action": "tap"}]);
    let ability =
        json!({"adds": "R", "damage": 1, "gain": 2, "frequency": "repeat", "permanents": permanents});
    let source = json!({"abilities": [ability], "utility": true});
    let source =
        manasolve::protocol::read_source(&serde_json::from_value(source).unwrap(), None, &[]).unwrap();
    assert_eq!(
        source.to_string(),
        "utility repeat + sacrifice 2 other a|b&c + tap * + 1 damage + gain 2 life: R"
    );
    for (ability, field) in [
        (json!({"adds": "R", "frequency": "repeat"}), "frequency"),
        (json!({"covers": "R", "gain": 1}), "gain"),
        (json!({"adds": "R", "permanents": [{"action": "tap", "tags": []}]}), "permanents[0].tags"),
        (json!({"adds": "R", "permanents": [{"action": "tap", "count": 101}]}), "permanents"),
    ] {
        let reply = solve(json!({"cost": "R", "sources": [{"abilities": [ability]}]}));
        assert_eq!(reply["error"]["field"], format!("sources[0].abilities[0].{field}"));
    }
}

#[test]
fn each_rule_and_choice_of_the_payer_reaches_the_solver() {
    let vein = json!(["C; consume: CC", "Treasure"]);
    for (request, field, expected) in [
        (json!({"cost": "B", "life_for": "B"}), "/life", json!(2)),
        (json!({"cost": "C", "sources": ["2 damage: C"], "life": -3, "lethal": true}), "/damage", json!(2)),
        (json!({"cost": "C", "sources": ["gain 1 life: C"]}), "/life_gained", json!(1)),
        (
            json!({"cost": "1", "sources": ["C", "[a] G"], "spend_only_from": ["a"]}),
            "/activations/0/source",
            json!(1),
        ),
        (json!({"cost": "1", "sources": ["C"], "spend_no_mana": true}), "/payable", json!(false)),
        (
            json!({"cost": "0", "sources": ["covers 1 only a"], "tagged_increase": {"by": "X", "tags": ["a"]}}),
            "/max_x",
            json!(1),
        ),
        (json!({"cost": "2", "sources": vein, "exclude_sacrifices": true}), "/payable", json!(false)),
        (
            json!({"hand": ["CC", "2"], "sources": vein, "exclude_abilities": [{"source": 0, "ability": 1}]}),
            "/castable",
            json!([false, true]),
        ),
        (
            json!({"cost": "2", "sources": vein, "rank_abilities": [{"source": 0, "ability": 0, "rank": 1}]}),
            "/activations/0/ability",
            json!(1),
        ),
        (json!({"cost": "W", "sources": ["{B}: W"], "life_for": "B"}), "/activations/0/life_for", json!([0])),
        (json!({"cost": "1", "pool": "W, C", "details": true}), "/spends/0/part", json!(1)),
        (json!({"cost": "1", "sources": ["CC"], "keep": ["C"]}), "/kept", json!([true])),
        (json!({"cost": "1", "sources": ["W", "U"], "keep": ["W"], "effort": 0}), "/proved", json!(false)),
        (
            json!({"cost": "2", "sources": ["2 W", "2 U", "2 B"], "alternatives": 9, "effort": 0}),
            "/complete",
            json!(false),
        ),
    ] {
        assert_eq!(solve(request.clone()).pointer(field), Some(&expected), "{request}");
    }
}

#[test]
fn a_payment_is_made_by_hand_from_the_moves_that_are_offered() {
    let mut request = json!({"cost": "1 U PB", "sources": ["tap creature: U", "[creature] G", "covers 1"]});
    request["by_hand"] = json!({"activations": [], "life": 0});
    let mut reply = solve(request.clone());
    assert_eq!(
        reply["moves"][1],
        json!({"activation": {"source": 1, "ability": 0, "adds": "G"}, "can_finish": false})
    );
    while reply["paid"] == false {
        let next = reply["moves"].as_array().unwrap().iter().find(|next| next["can_finish"] == true).unwrap();
        match next.get("activation") {
            Some(activation) => {
                request["by_hand"]["activations"].as_array_mut().unwrap().push(activation.clone())
            }
            None => request["by_hand"]["life"] = next["life"].clone(),
        }
        reply = solve(request.clone());
    }
    assert_eq!(reply["finish"], request["by_hand"]);
    request["by_hand"]["activations"][0]["taps"] = json!([2]);
    let fault = &solve(request.clone())["fault"];
    assert_eq!(
        (&fault["code"], &fault["field"]),
        (&json!("wrong_permanents"), &json!("by_hand.activations[0]"))
    );
    request["by_hand"] = json!({"life": 4});
    assert_eq!(solve(request.clone())["fault"]["code"], "not_needed");
    request["by_hand"] = json!({"life": 1});
    assert_eq!(solve(request)["error"]["field"], "by_hand.life");
}
