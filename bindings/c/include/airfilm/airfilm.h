/* airfilm for C. Units are SI, and signs and names are those of the C++ headers, which say more.
 *
 * A function that returns int returns a status, and on failure airfilm_last_error gives the cause. A `create` function
 * sets its handle to NULL on failure, and `destroy` accepts NULL. One thread uses a handle at a time; handles share
 * nothing. Maps are ny rows of nx. */
#ifndef AIRFILM_AIRFILM_H
#define AIRFILM_AIRFILM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { AIRFILM_OK, AIRFILM_NO_ANSWER, AIRFILM_BAD_INPUT, AIRFILM_SYSTEM };

/* Why this thread's last failed call failed. The text lasts until its next failure. */
const char* airfilm_last_error(void);
/* For bindings that check arguments of their own: makes this the last error, and returns AIRFILM_BAD_INPUT. */
int airfilm_refuse(const char* cause);
const char* airfilm_version(void);

/* ---- Devices. Where a function takes a device, NULL means the best. */

enum { AIRFILM_CPU, AIRFILM_CUDA_GPU };

typedef struct airfilm_device {
  int backend;
  int index;    /* GPU: the card. */
  int threads;  /* CPU: at most this many; zero is OpenMP's default. */
  void* stream; /* GPU: the caller's cudaStream_t, or NULL. */
} airfilm_device;

/* The first usable card, or else the CPU. */
int airfilm_best_device(airfilm_device* device);

/* ---- Cases. The solver that is given a case checks its values. */

typedef struct airfilm_case airfilm_case;

typedef struct airfilm_slider {
  double length, width, thickness, base_recess, crown, camber, twist, taper_length, taper_angle;
} airfilm_slider;

enum {
  AIRFILM_FUKUI_KANEKO,
  AIRFILM_FIRST_ORDER,
  AIRFILM_ONE_AND_A_HALF_ORDER,
  AIRFILM_SECOND_ORDER,
  AIRFILM_CONTINUUM
};

typedef struct airfilm_gas {
  double ambient_pressure, viscosity, mean_free_path, accommodation;
  int rarefaction;
} airfilm_gas;

/* Give a speed, or a rotation (rad/s) and a radius. */
typedef struct airfilm_disk {
  double speed, rotation, radius, skew, seek_velocity;
} airfilm_disk;

typedef struct airfilm_attitude {
  double height, pitch, roll;
} airfilm_attitude;

/* (x, y) is the load point. */
typedef struct airfilm_suspension {
  double load, x, y, pitch_torque, roll_torque;
} airfilm_suspension;

enum { AIRFILM_LEADING, AIRFILM_TRAILING, AIRFILM_INNER, AIRFILM_OUTER };
enum { AIRFILM_AMBIENT, AIRFILM_CLOSED, AIRFILM_PRESSURE };

/* A new case has standard air, ambient edges, and a disk at rest. */
int airfilm_case_create(airfilm_case** problem);
void airfilm_case_destroy(airfilm_case* problem);
int airfilm_case_set_slider(airfilm_case* problem, const airfilm_slider* slider);
/* `points` holds x and y of each of `count` corners. A later rail lies over an earlier one. */
int airfilm_case_add_rail(airfilm_case* problem, int count, const double* points, double recess);
/* Replaces the whole gas, so the humidity of a case that was read from a file becomes zero. */
int airfilm_case_set_gas(airfilm_case* problem, const airfilm_gas* gas);
int airfilm_case_set_disk(airfilm_case* problem, const airfilm_disk* disk);
/* The absolute `pressure` counts only for the kind AIRFILM_PRESSURE. */
int airfilm_case_set_edge(airfilm_case* problem, int edge, int kind, double pressure);
int airfilm_case_set_attitude(airfilm_case* problem, const airfilm_attitude* attitude);
int airfilm_case_set_suspension(airfilm_case* problem, const airfilm_suspension* suspension);
/* `x` and `y` are the nodes. If both are NULL, the solver places them. */
int airfilm_case_set_grid(airfilm_case* problem, int nx, int ny, const double* x, const double* y);
int airfilm_case_set_tolerance(airfilm_case* problem, double tolerance);
/* Asks for the stiffness at a fixed attitude too. */
int airfilm_case_request_stiffness(airfilm_case* problem);

/* Creates the case of a YAML file. This function alone is in the library airfilm_c_io. */
int airfilm_case_read(airfilm_case** problem, const char* path);

/* Called after each Newton step. Returning zero cancels the solve, with AIRFILM_NO_ANSWER. */
typedef int (*airfilm_progress)(void* user, double residual);

/* ---- The steady slider, at a fixed attitude or in flight. */

typedef struct airfilm_solver airfilm_solver;

typedef struct airfilm_result {
  airfilm_attitude attitude;
  double min_gap, min_gap_x, min_gap_y;
  double load, negative_load, center_of_force[2];
  double max_pressure, min_pressure;
  double residual;
  double stiffness[3][3]; /* Rows first; zero unless has_stiffness. */
  int has_stiffness;
  int nx, ny;
} airfilm_result;

int airfilm_solver_create(airfilm_solver** solver, const airfilm_device* device);
void airfilm_solver_destroy(airfilm_solver* solver);
int airfilm_solver_set_progress(airfilm_solver* solver, airfilm_progress progress, void* user);
int airfilm_solver_solve(airfilm_solver* solver, const airfilm_case* problem, airfilm_result* result);
/* Copies the last solve's nodes and maps to host arrays, each of which may be NULL. */
int airfilm_solver_copy_maps(const airfilm_solver* solver, double* x, double* y, double* pressure, double* gap);

/* ---- The film alone, for a host that owns the gap and the time loop. */

typedef struct airfilm_film airfilm_film;

typedef struct airfilm_force {
  double normal, x, y, pitch_moment, roll_moment;
} airfilm_force;

typedef struct airfilm_loads {
  airfilm_force film, shear, intermolecular, electrostatic, contact;
  double negative_load, max_pressure, min_pressure, residual;
  int iterations, cycles;
} airfilm_loads;

/* The case must have its nodes. */
int airfilm_film_create(airfilm_film** film, const airfilm_case* problem, const airfilm_device* device);
void airfilm_film_destroy(airfilm_film* film);
int airfilm_film_set_progress(airfilm_film* film, airfilm_progress progress, void* user);
/* From host or device memory; a `row_stride` of zero means nx. Device memory must not change until the next solve. */
int airfilm_film_set_gap(airfilm_film* film, const double* gap, int64_t row_stride);
int airfilm_film_set_attitude(airfilm_film* film, const airfilm_attitude* attitude);
int airfilm_film_set_disk(airfilm_film* film, const airfilm_disk* disk);
/* Makes the steady film the accepted state at time zero. */
int airfilm_film_solve_steady(airfilm_film* film, airfilm_loads* loads);
/* Steps from the accepted state. Calling it again retakes the step. */
int airfilm_film_try_step(airfilm_film* film, double seconds, airfilm_loads* loads);
int airfilm_film_accept_step(airfilm_film* film);
int airfilm_film_time(const airfilm_film* film, double* time);
/* The absolute pressure where it lies, in the device's memory: node (i, j) is (*data)[j * *row_stride + i]. */
int airfilm_film_pressure(const airfilm_film* film, const double** data, int64_t* row_stride);
int airfilm_film_copy_pressure(const airfilm_film* film, double* to, int64_t row_stride);
/* Nine values, rows first. */
int airfilm_film_stiffness(airfilm_film* film, double* stiffness);

/* ---- Batches of  lower[k] x[k-1] + diagonal[k] x[k] + upper[k] x[k+1] = rhs[k],  with k along one axis. */

typedef struct airfilm_tridiagonal airfilm_tridiagonal;

enum { AIRFILM_FLOAT32, AIRFILM_FLOAT64, AIRFILM_COMPLEX64, AIRFILM_COMPLEX128 };
/* Flags, to be added up. AIRFILM_FACTORED reserves the memory for airfilm_tridiagonal_factor. */
enum { AIRFILM_PERIODIC = 1, AIRFILM_TRANSPOSED = 2, AIRFILM_FACTORED = 4 };
enum { AIRFILM_SOLVED, AIRFILM_PIVOTED, AIRFILM_SINGULAR, AIRFILM_NOT_FINITE };

/* `strides`, in elements, are those of rhs and solution; NULL means packed, with the last index fastest.
 * `band_strides` are those of the three bands, with zero where they are shared; NULL means the same as `strides`.
 * The arrays of later calls lie in the memory of `device`, which therefore must not be NULL. */
int airfilm_tridiagonal_create(airfilm_tridiagonal** plan, const airfilm_device* device, int element, int dimensions,
                               const int64_t* shape, const int64_t* strides, const int64_t* band_strides, int axis,
                               int flags);
void airfilm_tridiagonal_destroy(airfilm_tridiagonal* plan);
/* On a GPU these three only queue work. airfilm_tridiagonal_check tells whether the systems had solutions. */
int airfilm_tridiagonal_solve(airfilm_tridiagonal* plan, const void* lower, const void* diagonal, const void* upper,
                              const void* rhs, void* solution);
int airfilm_tridiagonal_factor(airfilm_tridiagonal* plan, const void* lower, const void* diagonal, const void* upper);
int airfilm_tridiagonal_solve_factored(airfilm_tridiagonal* plan, const void* rhs, void* solution);
/* Waits for the last call. Returns AIRFILM_NO_ANSWER if a system was singular or not finite. */
int airfilm_tridiagonal_check(const airfilm_tridiagonal* plan);
/* Waits for the last call, and writes each system's status, from AIRFILM_SOLVED on, to host memory. */
int airfilm_tridiagonal_statuses(const airfilm_tridiagonal* plan, int8_t* statuses);

#ifdef __cplusplus
}
#endif

#endif
