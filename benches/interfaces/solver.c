// Times one job of `solver.rs` through the C interface, and prints its nanoseconds and how often it said yes.
// Each line of the file `cases` has a cost, a request, that request with its sources, and the sources.

#define _POSIX_C_SOURCE 200809L
#include "manasolve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_CASES = 1 << 14, MOST_SOURCES = 128, HAND = 7 };

static ManasolveBoard *boards[MOST_CASES];
static ManasolveCost *costs[MOST_CASES];
static struct {
  const char *cost, *question, *request, *sources[MOST_SOURCES];
  size_t count;
} texts[MOST_CASES];
static size_t cases;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

#define TIME(is_yes) \
  do { \
    double best = 1e18, end = now() + 2e8; \
    size_t yes = 0; \
    for (int pass = 0; pass < 3 || now() < end; pass++) { \
      double start = now(); \
      yes = 0; \
      for (size_t at = 0; at < cases; at++) yes += (is_yes); \
      double taken = now() - start; \
      best = taken < best ? taken : best; \
    } \
    printf("%f %zu\n", best / (double)cases, yes); \
    return 0; \
  } while (0)

static bool parse(const char *text) {
  ManasolveCost *cost = manasolve_cost_parse(text, NULL);
  bool is_read = cost != NULL;
  manasolve_cost_free(cost);
  return is_read;
}

static bool prepare(size_t at) {
  ManasolveBoard *board = manasolve_board_new(texts[at].sources, texts[at].count, NULL);
  bool is_read = board != NULL;
  manasolve_board_free(board);
  return is_read;
}

static bool pay_by_hand(const ManasolveCost *cost) {
  ManasolvePending *pending = manasolve_pending_new(cost, 0, NULL);
  bool is_taken = false;
  for (const char *mana = "WUBRGC"; *mana; mana++) is_taken = manasolve_pending_add_mana(pending, *mana, false) == MANASOLVE_YES;
  manasolve_pending_free(pending);
  return is_taken;
}

static bool says_yes(char *reply) {
  bool is_yes = !strncmp(reply, "{\"payable\":true", 15) || !strncmp(reply, "{\"valid\":true", 13) ||
                strstr(reply, "{\"paid\":false,\"can_finish\":true") == reply;
  manasolve_free_string(reply);
  return is_yes;
}

int main(int count, char **arguments) {
  FILE *file = fopen("cases", "r");
  char *line = NULL;
  for (size_t room = 0; count == 2 && cases < MOST_CASES && getline(&line, &room, file) > 0; cases++, line = NULL, room = 0) {
    texts[cases].cost = strtok(line, "\t\n");
    texts[cases].question = strtok(NULL, "\t\n");
    texts[cases].request = strtok(NULL, "\t\n");
    for (const char *source; (source = strtok(NULL, "\t\n"));) texts[cases].sources[texts[cases].count++] = source;
  }
  for (size_t at = 0; at < cases; at++) {
    costs[at] = manasolve_cost_parse(texts[at].cost, NULL);
    boards[at] = manasolve_board_new(texts[at].sources, texts[at].count, NULL);
  }
  const char *job = arguments[count - 1], *hand_texts[HAND] = {"1W", "UU", "2B", "1RG", "G", "3WU", "2"};
  const ManasolveCost *hand[HAND];
  for (int at = 0; at < HAND; at++) hand[at] = manasolve_cost_parse(hand_texts[at], NULL);
  ManasolveActivation steps[MOST_SOURCES];
  ManasolvePayment payment;
  ManasolveStatus answers[HAND];
  uint32_t x;
  if (!strcmp(job, "parse")) TIME(parse(texts[at].cost));
  if (!strcmp(job, "board")) TIME(prepare(at));
  if (!strcmp(job, "can_pay")) TIME(manasolve_can_pay(boards[at], costs[at]) == MANASOLVE_YES);
  if (!strcmp(job, "pay")) TIME(manasolve_pay(boards[at], costs[at], NULL, steps, MOST_SOURCES, &payment) == MANASOLVE_YES);
  if (!strcmp(job, "max_x")) TIME(manasolve_max_x(boards[at], costs[at], NULL, &x) == MANASOLVE_YES);
  if (!strcmp(job, "castable")) TIME(manasolve_castable(boards[at], hand, HAND, NULL, answers) >= 0 && answers[0] == MANASOLVE_YES);
  if (!strcmp(job, "pending")) TIME(pay_by_hand(costs[at]));
  if (!strcmp(job, "solve")) TIME(says_yes(manasolve_solve(texts[at].request)));
  TIME(says_yes(manasolve_board_solve(boards[at], texts[at].question)));
}
