/* Flies the slider of fly.cpp through the C interface. */

#include <airfilm/airfilm.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int status) {
  if (status == AIRFILM_OK) return;
  fprintf(stderr, "%s\n", airfilm_last_error());
  exit(status);
}

int main(void) {
  const airfilm_slider body = {
      .length = 2e-3, .width = 1.6e-3, .base_recess = 8e-6, .taper_length = 0.2e-3, .taper_angle = 0.01};
  const double inner[] = {0, 0, 2e-3, 0, 2e-3, 0.3e-3, 0, 0.3e-3};
  const double outer[] = {0, 1.3e-3, 2e-3, 1.3e-3, 2e-3, 1.6e-3, 0, 1.6e-3};

  airfilm_case* problem;
  check(airfilm_case_create(&problem));
  check(airfilm_case_set_slider(problem, &body));
  check(airfilm_case_add_rail(problem, 4, inner, 0));
  check(airfilm_case_add_rail(problem, 4, outer, 0));
  check(airfilm_case_set_disk(problem, &(airfilm_disk){.speed = 13}));
  check(airfilm_case_set_suspension(problem, &(airfilm_suspension){.load = 0.035, .x = 1e-3, .y = 0.8e-3}));
  check(airfilm_case_set_grid(problem, 129, 97, NULL, NULL));

  airfilm_solver* solver;
  airfilm_result result;
  check(airfilm_solver_create(&solver, NULL));
  check(airfilm_solver_solve(solver, problem, &result));
  printf("flies at %.1f nm\n", result.attitude.height * 1e9);

  airfilm_solver_destroy(solver);
  airfilm_case_destroy(problem);
  return 0;
}
