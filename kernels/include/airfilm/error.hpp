#pragma once

#include <stdexcept>
#include <string>

namespace airfilm {

/// Why a call failed. The values are the command line's exit statuses.
enum class Fault {
  no_answer = 1,  ///< No trustworthy answer: no convergence, a crash into the disk, a failed check.
  bad_input = 2,
  system = 3,  ///< A device, memory or file-system failure.
};

/// The one exception type that airfilm throws. Its message names the cause.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace airfilm
