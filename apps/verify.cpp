#include <fmt/format.h>

#include "airfilm/reference.hpp"
#include "airfilm/result_file.hpp"
#include "apps/commands.hpp"

namespace airfilm::cli {

void verify(const std::string& path) {
  const StoredResult stored = read_result(path);
  const reference::Verdict verdict = reference::verify(stored.problem, stored.result, stored.maps);
  if (!verdict.failures.empty()) {
    throw Error(Fault::no_answer, fmt::format("{} fails the check:\n  {}", path, fmt::join(verdict.failures, "\n  ")));
  }
  std::cout << fmt::format(
      "{} holds: the CPU reference finds a residual of {:.1e} (limit {:.1e}), largest at ({:.5g}, {:.5g}) um\n", path,
      verdict.residual, verdict.limit, verdict.worst.x * 1e6, verdict.worst.y * 1e6);
}

}  // namespace airfilm::cli
