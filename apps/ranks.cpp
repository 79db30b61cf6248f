#include "apps/ranks.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "kernels/text.hpp"

#ifdef AIRFILM_MPI
#include <mpi.h>
#endif

namespace airfilm::cli {
namespace {

/// By what Open MPI, MPICH and Slurm's PMI tell a process. Starting MPI to ask would cost every plain run its start-up.
bool launched_among_others() {
  const auto several = [](const char* variable) {
    const char* size = std::getenv(variable);
    return size != nullptr && std::strtol(size, nullptr, 10) > 1;
  };
  return several("OMPI_COMM_WORLD_SIZE") || several("PMI_SIZE") ||
         (std::getenv("PMIX_RANK") != nullptr && several("SLURM_STEP_NUM_TASKS"));
}

}  // namespace

#ifdef AIRFILM_MPI

// A failed MPI call ends all ranks, with MPI's own message.

Ranks Ranks::launched() {
  Ranks ranks;
  if (!launched_among_others()) return ranks;
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks.size_);
  if (ranks.size_ == 1) throw Error(Fault::system, "this launcher belongs to another MPI than airfilm was built with");
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, ranks.rank_, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &ranks.local_rank_);
  MPI_Comm_size(machine, &ranks.local_size_);
  MPI_Comm_free(&machine);
  return ranks;
}

std::string Ranks::broadcast(std::string bytes) const {
  if (size_ == 1) return bytes;
  int length = static_cast<int>(bytes.size());
  MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
  bytes.resize(length);
  MPI_Bcast(bytes.data(), length, MPI_CHAR, 0, MPI_COMM_WORLD);
  return bytes;
}

void Ranks::send_to_root(const std::string& bytes) const {
  require(bytes.size() <= INT_MAX, "a case's fields are too large to pass between ranks; leave out --fields");
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_CHAR, 0, 0, MPI_COMM_WORLD);
}

std::optional<std::string> Ranks::poll() const {
  int waiting = 0, length = 0;
  MPI_Status status;
  if (size_ > 1) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) return {};
  MPI_Get_count(&status, MPI_CHAR, &length);
  std::string bytes(length, '\0');
  MPI_Recv(bytes.data(), length, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return bytes;
}

void Ranks::finish() const {
  if (size_ > 1) MPI_Finalize();
}

#else

Ranks Ranks::launched() {
  require(!launched_among_others(), "this airfilm was built without MPI; run it alone, or build it with MPI installed");
  return {};
}
std::string Ranks::broadcast(std::string bytes) const { return bytes; }
void Ranks::send_to_root(const std::string& /*bytes*/) const {}
std::optional<std::string> Ranks::poll() const { return {}; }
void Ranks::finish() const {}

#endif

}  // namespace airfilm::cli
