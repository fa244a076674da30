// Calls every function, with good input and bad. It compiles as C and as C++.

#undef NDEBUG
#include "manasolve.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// Whether a string from the library holds a text. Frees the string.
static bool says(char *string, const char *text) {
  bool found = string && strstr(string, text);
  manasolve_free_string(string);
  return found;
}

static void protocol(void) {
  assert(says(manasolve_solve("{\"cost\": \"U\", \"sources\": [\"W|U\"]}"), "\"adds\":\"U\""));
  assert(says(manasolve_solve(NULL), "null_pointer"));
  assert(says(manasolve_solve("{\"cost\": \"\xff\"}"), "not UTF-8"));
  assert(says(manasolve_solve("{\"cost\": \"\\u0000\"}"), "unknown_symbol"));
  assert(says(manasolve_board_solve(NULL, "{}"), "null_pointer"));
  manasolve_free_string(NULL);
}

static void costs(void) {
  char *error = NULL;
  assert(!manasolve_cost_parse("{2}{Q}", &error) && says(error, "\"span\":[3,6]"));
  assert(!manasolve_cost_parse("\xff", &error) && says(error, "invalid_utf8"));
  assert(!manasolve_cost_parse(NULL, &error) && says(error, "null_pointer"));
  assert(!manasolve_cost_parse("{Q}", NULL));
  ManasolveCost *cost = manasolve_cost_parse("X RB", &error);
  assert(!error && says(manasolve_cost_to_string(cost), "{X}{B/R}"));
  assert(manasolve_cost_mana_value(cost, 2) == 3 && isnan(manasolve_cost_mana_value(NULL, 0)));
  assert(!manasolve_cost_to_string(NULL));
  manasolve_cost_free(cost);
  manasolve_cost_free(NULL);
}

static void boards(void) {
  const char *sources[] = {"G", "{1}: WU", "Nope", NULL};
  char *error = NULL;
  size_t index = 0;
  assert(!manasolve_board_new(sources, 3, &error) && says(error, "sources[2]"));
  assert(!manasolve_board_new(sources + 3, 1, &error) && says(error, "null_pointer"));
  assert(!manasolve_board_new(NULL, 1, &error) && says(error, "null_pointer"));
  ManasolveBoard *board = manasolve_board_new(NULL, 0, NULL);
  assert(manasolve_board_add(board, "G", NULL, NULL) && manasolve_board_add(board, "U", &index, &error));
  assert(index == 1 && !error);
  assert(!manasolve_board_add(board, "Nope", &index, &error) && says(error, "syntax"));
  assert(!manasolve_board_add(NULL, "G", NULL, NULL) && !manasolve_board_clone(NULL));

  ManasolveBoard *copy = manasolve_board_clone(board);
  assert(manasolve_board_tap(board, 1) == MANASOLVE_YES && manasolve_board_tap(board, 1) == MANASOLVE_NO);
  assert(manasolve_board_tap(board, 2) == MANASOLVE_OUT_OF_RANGE);
  assert(manasolve_board_tap(NULL, 0) == MANASOLVE_NULL_POINTER);
  assert(says(manasolve_board_solve(board, "{\"hand\": [\"G\", \"U\"]}"), "[true,false]"));
  assert(says(manasolve_board_solve(copy, "{\"hand\": [\"G\", \"U\"]}"), "[true,true]"));
  assert(manasolve_board_untap(board, 0) == MANASOLVE_NO && manasolve_board_untap_all(board) == MANASOLVE_YES);
  assert(manasolve_board_untap(board, 1) == MANASOLVE_NO);
  manasolve_board_free(copy);
  manasolve_board_free(board);
  manasolve_board_free(NULL);
}

static void queries(void) {
  const char *sources[] = {"G", "{1}: WU"};
  ManasolveBoard *board = manasolve_board_new(sources, 2, NULL);
  ManasolveCost *spell = manasolve_cost_parse("X W PB", NULL), *joke = manasolve_cost_parse("{HW}", NULL);
  assert(manasolve_can_pay(board, spell) == MANASOLVE_YES);
  assert(manasolve_can_pay(board, joke) == MANASOLVE_UNPAYABLE_SYMBOL);
  assert(manasolve_can_pay(NULL, spell) == MANASOLVE_NULL_POINTER);
  assert(manasolve_can_pay(board, NULL) == MANASOLVE_NULL_POINTER);

  ManasolveActivation steps[2];
  ManasolvePayment payment;
  ManasolveOptions options = manasolve_default_options();
  uint32_t x = 0;
  options.pool[5] = 2;
  assert(manasolve_max_x(board, spell, &options, &x) == MANASOLVE_YES && x == 3);
  options.life = 2;
  assert(manasolve_can_pay_with(board, spell, &options) == MANASOLVE_NO);
  options.lethal = true;
  assert(manasolve_can_pay_with(board, spell, &options) == MANASOLVE_YES);
  options.budget = 0;
  ManasolveCost *short_one = manasolve_cost_parse("GWU", NULL);
  const char *tangle[] = {"G", "{1}: WU", "{1}: BR"};
  ManasolveBoard *signets = manasolve_board_new(tangle, 3, NULL);
  options.pool[5] = 0;
  assert(manasolve_pay(signets, short_one, &options, steps, 2, &payment) == MANASOLVE_OUT_OF_BUDGET);
  manasolve_board_free(signets);
  manasolve_cost_free(short_one);
  options.pool[0] = UINT32_MAX;
  assert(manasolve_can_pay_with(board, spell, &options) == MANASOLVE_LIMIT);

  assert(manasolve_pay(board, spell, NULL, NULL, 0, &payment) == MANASOLVE_BUFFER_TOO_SMALL);
  assert(payment.activations == 2 && manasolve_pay(board, spell, NULL, steps, 2, &payment) == MANASOLVE_YES);
  assert(payment.life == 2 && payment.floating[1] == 1 && steps[1].source == 1 && steps[1].adds[0] == 1);
  assert(manasolve_pay(board, spell, NULL, NULL, 2, &payment) == MANASOLVE_NULL_POINTER);

  const ManasolveCost *hand[] = {spell, NULL};
  ManasolveStatus answers[2];
  assert(manasolve_castable(board, hand, 2, NULL, answers) == MANASOLVE_YES);
  assert(answers[0] == MANASOLVE_YES && answers[1] == MANASOLVE_NULL_POINTER);
  assert(manasolve_castable(board, hand, 2, NULL, NULL) == MANASOLVE_NULL_POINTER);
  manasolve_cost_free(joke);
  manasolve_cost_free(spell);
  manasolve_board_free(board);
}

static void permanents(void) {
  const char *sources[] = {"tap creature: U", "[creature] G", "repeat + sacrifice creature: CC"};
  ManasolveBoard *board = manasolve_board_new(sources, 3, NULL);
  ManasolveCost *spell = manasolve_cost_parse("2U", NULL), *one = manasolve_cost_parse("1", NULL);
  ManasolveActivation steps[4];
  ManasolvePayment payment;
  assert(manasolve_pay(board, spell, NULL, steps, 4, &payment) == MANASOLVE_YES && payment.activations == 4);
  assert(steps[0].source == 0 && steps[1].source == 1 && steps[1].ability == MANASOLVE_TAPPED);
  assert(steps[2].source == 2 && steps[3].source == 1 && steps[3].ability == MANASOLVE_SACRIFICED);
  assert(manasolve_board_tap_for(board, steps, 2) == MANASOLVE_YES && manasolve_can_pay(board, one) == MANASOLVE_YES);
  assert(manasolve_board_tap_for(board, steps, 4) == MANASOLVE_NO);
  assert(manasolve_board_tap_for(board, steps + 2, 2) == MANASOLVE_YES && manasolve_can_pay(board, one) == MANASOLVE_NO);
  assert(manasolve_board_tap_for(board, NULL, 2) == MANASOLVE_NULL_POINTER);
  manasolve_cost_free(one);
  manasolve_cost_free(spell);
  manasolve_board_free(board);
}

static void by_hand(void) {
  ManasolveCost *cost = manasolve_cost_parse("X S PW", NULL);
  ManasolvePending *pending = manasolve_pending_new(cost, 1, NULL);
  assert(!manasolve_pending_new(NULL, 0, NULL) && !manasolve_pending_remaining(NULL));
  assert(manasolve_pending_is_needed(pending, 'Q', false) == MANASOLVE_OUT_OF_RANGE);
  assert(manasolve_pending_add_mana(pending, 'G', false) == MANASOLVE_YES);
  assert(manasolve_pending_is_needed(pending, 'G', false) == MANASOLVE_NO);
  assert(manasolve_pending_add_mana(pending, 'G', true) == MANASOLVE_YES);
  assert(manasolve_pending_pay_life(pending) == MANASOLVE_YES && manasolve_pending_is_paid(pending) == MANASOLVE_YES);
  assert(manasolve_pending_undo(pending) == MANASOLVE_YES);
  ManasolveCost *left = manasolve_pending_remaining(pending);
  assert(says(manasolve_cost_to_string(left), "{W/P}"));
  manasolve_cost_free(left);
  manasolve_pending_free(pending);
  manasolve_cost_free(cost);
}

int main(void) {
  protocol();
  costs();
  boards();
  queries();
  permanents();
  by_hand();
  return 0;
}
