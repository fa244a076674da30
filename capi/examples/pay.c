// Pays for a spell, from C or C++. `docs/c.md` has the commands.

#include "manasolve.h"

#include <stdio.h>

int main(void) {
  const char *lands[] = {"Forest", "Swamp", "W|U", "CC"};
  char *error = NULL;
  ManasolveBoard *board = manasolve_board_new(lands, 4, &error);
  ManasolveCost *cost = board ? manasolve_cost_parse("2/G RB X U", &error) : NULL;
  if (error) {
    fprintf(stderr, "%s\n", error);
    manasolve_free_string(error);
    manasolve_board_free(board);
    return 1;
  }

  ManasolveOptions options = manasolve_default_options();
  ManasolveActivation steps[8];
  ManasolvePayment payment;
  if (manasolve_max_x(board, cost, NULL, &options.x) == MANASOLVE_YES &&
      manasolve_pay(board, cost, &options, steps, 8, &payment) == MANASOLVE_YES) {
    printf("X = %u:", (unsigned)options.x);
    for (size_t step = 0; step < payment.activations; step++) {
      printf(" %s", lands[steps[step].source]);
      manasolve_board_tap(board, steps[step].source);
    }
    printf("\n");
  }

  char *reply = manasolve_board_solve(board, "{\"hand\": [\"0\", \"G\"]}");
  printf("%s\n", reply);

  manasolve_free_string(reply);
  manasolve_cost_free(cost);
  manasolve_board_free(board);
  return 0;
}
