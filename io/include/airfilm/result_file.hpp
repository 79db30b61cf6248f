#pragma once

// A result as an HDF5 file, as JSON, and as a summary for people. docs/results.md describes them.

#include <filesystem>
#include <memory>
#include <string>

#include "airfilm/case.hpp"
#include "airfilm/device.hpp"
#include "airfilm/error.hpp"
#include "airfilm/result.hpp"

namespace airfilm {

namespace io {
class OutputClaim;
}

inline constexpr int result_format_version = 1;

/// What computed a result.
struct Provenance {
  std::string backend;  ///< "cpu" or "cuda".
  std::string device;
  std::string version;  ///< Of airfilm.

  static Provenance of(const Device& device);
};

struct StoredResult {
  Case problem;
  Result result;
  Maps maps;
  Provenance provenance;
};

/// Make one before the solve: it throws Fault::system at once if the file cannot be written, or if another run is about
/// to write it. An earlier file of that name stays whole until the new one is complete.
class ResultWriter {
 public:
  explicit ResultWriter(const std::filesystem::path& path);
  ~ResultWriter();

  void write(const StoredResult& stored) const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<io::OutputClaim> claim_;
};

inline void write_result(const std::filesystem::path& path, const StoredResult& stored) {
  ResultWriter(path).write(stored);
}

/// Whether the path is an HDF5 file, as a result is and a case file is not.
bool looks_like_result(const std::filesystem::path& path);

enum class WithMaps { no, yes };

/// Throws Fault::bad_input for a missing, damaged or foreign file. The maps that it gives have one value for each node.
StoredResult read_result(const std::filesystem::path& path, WithMaps maps = WithMaps::yes);

/// Writes NAME.xdmf beside NAME.h5, through which ParaView reads the maps.
void write_xdmf(const std::filesystem::path& result);

/// One JSON object, in SI units.
std::string result_json(const Result& result, const Provenance& provenance, double total_seconds);
/// The object for a run that has no answer.
std::string failure_json(const Error& error);

/// A few lines: the device, the grid and its error, the attitude, the balance of forces, and the stiffness.
std::string result_summary(const Case& problem, const Result& result, const Provenance& provenance);

}  // namespace airfilm
