// Times the C interface. It reads a query from each line: a cost, then its sources, with tabs between them.

#define _POSIX_C_SOURCE 200809L
#include "manasolve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_QUERIES = 1 << 14, MOST_SOURCES = 64 };

static ManasolveBoard *boards[MOST_QUERIES];
static ManasolveCost *costs[MOST_QUERIES];
static size_t count;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

// Prints the nanoseconds for each query in the fastest pass, and how many were payable.
#define TIME(passes, answer) \
  do { \
    double best = 1e18; \
    size_t payable = 0; \
    for (int pass = 0; pass < (passes); pass++) { \
      double start = now(); \
      payable = 0; \
      for (size_t at = 0; at < count; at++) payable += (answer) == MANASOLVE_YES; \
      double taken = now() - start; \
      best = taken < best ? taken : best; \
    } \
    printf("%f %zu\n", best / (double)count, payable); \
  } while (0)

int main(void) {
  char line[4096];
  for (; count < MOST_QUERIES && fgets(line, sizeof line, stdin); count++) {
    const char *sources[MOST_SOURCES];
    size_t listed = 0;
    costs[count] = manasolve_cost_parse(strtok(line, "\t\n"), NULL);
    while (listed < MOST_SOURCES && (sources[listed] = strtok(NULL, "\t\n"))) listed++;
    boards[count] = manasolve_board_new(sources, listed, NULL);
  }
  ManasolveActivation steps[MOST_SOURCES];
  ManasolvePayment payment;
  TIME(200, manasolve_can_pay(boards[at], costs[at]));
  TIME(20, manasolve_pay(boards[at], costs[at], NULL, steps, MOST_SOURCES, &payment));
  return 0;
}
