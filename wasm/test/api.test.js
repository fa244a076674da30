import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Board, BoardList, canPay, Cost, CostList, pay, PendingCost, solve } from "manasolve";
import { Cards } from "manasolve/cards";
import { fails, root } from "./support.js";

test("the plain functions", () => {
  assert.equal(canPay("2 W W", ["W", "W|U", "CC"]), true);
  assert.equal(canPay("2 W W", ["W", { abilities: [{ adds: "UUU" }] }]), false);
  assert.equal(canPay("X W", ["W"], { x: 1, pool: "G" }), true);
  assert.deepEqual(solve({ cost: "U", sources: ["G", "W|U"] }), {
    payable: true,
    life: 0,
    activations: [{ source: 1, ability: 0, adds: "U" }],
  });
});

test("pay gives the payment or the reason, and throws on bad input", () => {
  assert.deepEqual(pay(new Cost("U"), ["G", "W|U"]), solve({ cost: "U", sources: ["G", "W|U"] }));
  assert.equal(pay("PB", []).life, 2);
  assert.equal(pay("PB", [], { life: 2 }).reason.life, 2);
  fails(() => pay("{Q}", []), { code: "unknown_symbol", field: "cost" });
});

test("Cost", () => {
  const cost = new Cost("x 1 RB pg 1");
  assert.deepEqual(
    [`${cost}`, cost.toString("spaced"), JSON.stringify(cost)],
    ["{X}{1}{B/R}{G/P}{1}", "X 1 B/R G/P 1", '"{X}{1}{B/R}{G/P}{1}"'],
  );
  assert.deepEqual(
    [cost.manaValue, cost.manaValueWithX(2), cost.colors, cost.devotion("BG"), cost.symbols[2]],
    [4, 6, "BRG", 2, "{B/R}"],
  );
  assert.equal(`${cost.plus("W").normalized()}`, "{X}{2}{W}{B/R}{G/P}");
  assert.equal(`${Cost.parse("2B", "spaced")}`, "{2/B}");
  assert.deepEqual(Cost.parseSplit("1R // ").map(String), ["{1}{R}", ""]);
});

test("each route to a board's answer gives the protocol's", () => {
  const sources = ["W", "3 Treasure", "{1}: UB", "covers 1", "1 life: GG"];
  const board = new Board(sources);
  for (const cost of ["W", "X U B", "X 4 G G PR", "9", "0", "", "X PB PB PB PB PB PB"]) {
    for (const options of [undefined, { x: 1, life: 3 }, { life: 2, lethal: true }]) {
      const { payable, life, activations, max_x, reason } = solve({ cost, sources, ...options });
      for (const input of [cost, new Cost(cost)]) {
        assert.equal(board.canPay(input, options), payable);
        assert.deepEqual(board.pay(input, options), payable ? { life, activations } : null);
        assert.equal(board.maxX(input, options), max_x ?? (payable ? 0 : null));
        assert.deepEqual(board.explain(input, options), reason ?? null);
      }
    }
  }
});

test("changing a board", () => {
  const board = new Board(["Plains", "2 Island"]);
  const copy = board.clone();
  board.tapFor(board.pay("UU"));
  assert.deepEqual(
    [board.untapped(1), copy.untapped(1), board.add("G"), board.length, board.source(1)],
    [0, 2, 2, 3, "2 U"],
  );
  fails(() => board.tapFor(copy.pay("WUU")), { code: "already_tapped" });
  board.untap(1);
  board.tap(2);
  assert.deepEqual(board.castable(["W U", "UU", "G"]), [true, false, false]);
  board.untapAll();
  assert.deepEqual(board.castable(new CostList(["WUUG", "5"])), [true, false]);
});

test("choices", () => {
  const board = new Board(["U", "U", "W", "W"]);
  const payment = board.pay("1W", { keep: ["UU"] });
  assert.deepEqual([payment.kept, payment.activations.map((step) => step.source)], [[true], [2, 3]]);
  assert.equal(board.payments("1W", 9).length, 2);
  assert.equal(board.verify("1W", payment).valid, true);
  assert.equal(board.verify("UU", payment).fault.code, "short");
  assert.deepEqual(board.solve({ best: ["WW", { cost: "1WU", weight: 3 }, "U"] }).chosen, [1, 2]);
});

test("many questions in one call", () => {
  const [boards, costs] = [new BoardList([new Board(["W"]), new Board(["U"])]), new CostList(["W", "U"])];
  assert.deepEqual(
    boards.canPay(costs, Uint32Array.of(0, 0, 1), Uint32Array.of(0, 1, 1)),
    Uint8Array.of(1, 0, 1),
  );
  fails(() => boards.canPay(costs, Uint32Array.of(2), Uint32Array.of(0)), { code: "invalid_argument" });
  fails(() => boards.canPay(costs, [0], [0]), { code: "invalid_argument" });
  fails(() => boards.canPay(costs, Uint32Array.of(0), new Uint32Array()), { code: "invalid_argument" });
});

test("abilities that share permanents", () => {
  const board = new Board([
    "tap creature: U",
    "[creature] G",
    "repeat + sacrifice creature: CC",
    "2 damage: BB",
  ]);
  assert.equal(board.canPay("U G"), false);
  const payment = board.pay("UCC");
  assert.deepEqual(payment.activations, [
    { source: 0, ability: 0, adds: "U", taps: [1] },
    { source: 2, ability: 0, adds: "CC", sacrifices: [1] },
  ]);
  assert.equal(board.verify("UCC", payment).valid, true);
  assert.equal(board.pay("C", { exclude_sacrifices: true }), null);
  board.tapFor(board.pay("U"));
  assert.deepEqual(board.castable(["G", "C"]), [false, true]);
  board.tapFor(board.pay("C"));
  assert.equal(board.canPay("C"), false);
  assert.equal(board.pay("B").damage, 2);
  assert.equal(board.canPay("B", { life: -1 }), false);
  assert.equal(board.canPay("B", { life: -1, lethal: true }), true);
});

test("paying by hand on a board", () => {
  const pending = new Board(["G", "{1}: WU", "R"]).byHand("W R PB");
  const offered = () =>
    pending.status.moves.map((move) => [move.activation?.source ?? "life", move.can_finish]);
  assert.deepEqual(offered(), [
    [0, true],
    [2, true],
    ["life", true],
  ]);
  assert.throws(() => pending.make({ activation: { source: 1, adds: "WU" } }), { code: "unfunded" });
  while (!pending.status.paid) pending.make(pending.status.moves.find((move) => move.can_finish));
  assert.deepEqual([pending.status.remaining, pending.status.floating], ["{0}", "WUR"]);
  assert.equal(pending.undo(), true);
  assert.deepEqual([pending.status.remaining, pending.status.finish.life], ["{B/P}", 2]);
  while (pending.undo());
  assert.equal(pending.status.remaining, "{W}{R}{B/P}");
});

test("PendingCost", () => {
  const pending = new PendingCost("X W PW", { x: 1 });
  pending.addMana("U");
  assert.deepEqual([`${pending}`, pending.isNeeded("U"), pending.isLifeNeeded()], ["W W/P", false, true]);
  fails(() => pending.addMana("U"), { code: "not_needed" });
  pending.addMana("W");
  pending.payLife();
  assert.deepEqual([pending.isPaid(), pending.undo(), pending.toString("braces")], [true, true, "{W/P}"]);
});

test("cards", () => {
  const cards = new Cards(
    JSON.stringify([
      { name: "Moss Well", type_line: "Land", oracle_text: "{T}: Add {G} for each Moth you control." },
      { name: "Tin Moth", mana_cost: "{1}{G}", type_line: "Creature", oracle_text: "" },
    ]),
  );
  assert.deepEqual(cards.questions("moss well"), [{ fact: "amount", text: "Moth you control" }]);
  assert.equal(
    solve({ ...cards.spell("Tin Moth"), sources: [cards.source("Moss Well", { amount: 2 })] }).payable,
    true,
  );
  assert.deepEqual(
    [cards.has("Moss"), cards.source("Tin Moth", {}, ["convoke"])],
    [false, "covers G only convoke"],
  );
  fails(() => cards.source("Moss Well"), { code: "needs_fact" });
  fails(() => cards.source("Moss Well", { amount: NaN }), {
    code: "invalid_argument",
    field: "facts.amount",
  });
  fails(() => new Cards("[{"), { code: "card_data" });
});

test("errors have a code and a span, and nothing is coerced", () => {
  const [board, cost] = [new Board(["W"]), new Cost("X")];
  fails(() => new Cost("½ {Q}"), { code: "unknown_symbol", span: [2, 5] });
  fails(() => canPay("W", ["W", "W|Q"]), { code: "syntax", field: "sources[1]", span: [2, 3] });
  fails(() => board.canPay("{HW}"), { code: "unpayable_symbol" });
  fails(() => board.castable(new CostList(["W", "{HW}"])), { code: "unpayable_symbol" });
  fails(() => new Cost("W".repeat(5e6)), { code: "limit" });
  fails(() => new Board(Array(1000).fill("W".repeat(4e6))), { code: "limit", field: "sources" });
  for (const life of [-2, 1.5, "2"]) {
    const sources = ["W", { abilities: [{ adds: "W", life }] }];
    fails(() => new Board(sources), { field: "sources[1].abilities[0].life" });
    assert.equal(solve({ cost: "W", sources }).error.field, "sources[1].abilities[0].life");
  }
  const cyclic = {};
  cyclic.self = cyclic;
  for (const bad of [
    NaN,
    1.5,
    -1,
    2 ** 32,
    Infinity,
    "1",
    null,
    true,
    1n,
    [1],
    {},
    () => 1,
    Symbol(),
    cyclic,
    new Date(),
    new Map(),
  ]) {
    for (const job of [
      () => board.tap(bad),
      () => cost.manaValueWithX(bad),
      () => new PendingCost("X", { x: bad }),
      () => board.pay(cost, { x: bad }),
      () => board.canPay(cost, { x: bad, lethal: true }),
    ])
      fails(job, {});
    // A life total can be negative.
    if (bad !== -1) fails(() => board.canPay(cost, { life: bad }), {});
    assert.equal(solve({ cost: "X", x: bad }).error.code, "invalid_request");
  }
  for (const bad of [1, null, undefined, {}, ["W"], board, new Date()]) {
    for (const job of [
      () => new Cost(bad),
      () => board.canPay(bad),
      () => canPay(bad, []),
      () => new CostList([bad]),
      () => board.add(bad),
      () => new BoardList([cost]),
    ])
      fails(job, {});
    assert.ok(solve(bad).error);
  }
  for (const job of [
    () => canPay("W", "W"),
    () => new Board(null),
    () => new Cost("W", "Braces"),
    () => board.pay("W", null),
    () => board.pay("W", { X: 1 }),
    () => board.pay("W", { cost: "U" }),
    () => new PendingCost("W").addMana("WW"),
  ])
    fails(job, {});
  assert.deepEqual([board.canPay("W"), board.castable(new CostList(["U"]))], [true, [false]]);
});

test("a freed object says so", () => {
  const [board, cost] = [new Board(["W"]), new Cost("W")];
  cost[Symbol.dispose]();
  cost.free();
  fails(() => board.canPay(cost), { code: "disposed" });
  board.free();
  fails(() => board.canPay("W"), { code: "disposed" });
});

test("ten million plain calls in one loop leave memory flat", () => {
  const script = `
    import { canPay, solve } from "manasolve";
    function run(calls) {
      for (let call = 0; call < calls; call++) {
        if (call % 100 === 1) solve({ cost: "WU", sources: ["G", "{1}: WU"] });
        else if (call % 100 === 2) solve({ cost: "{Q}" });
        else try { canPay("1W", [call % 10 === 0 ? "Nope" : "W|U"]); } catch {}
      }
      gc();
      return process.memoryUsage().external + process.memoryUsage().heapUsed;
    }
    const before = run(1e5);
    console.log(run(1e7) - before);`;
  const growth = Number(
    execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script], { cwd: root }),
  );
  assert.ok(growth < 1e6, `${growth} bytes more`);
});
