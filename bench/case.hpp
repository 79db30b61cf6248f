#pragma once

#include <CLI/CLI.hpp>

#include "airfilm/cml.hpp"
#include "airfilm/device.hpp"

namespace airfilm::bench {

/// The options that say which case to time, and where.
struct CaseOptions {
  std::string path;
  Overrides overrides;
  bool gpu = false;
  int threads = 1;

  /// Leaves out the threads, since some benchmarks always use one.
  void add_to(CLI::App& app) {
    app.add_option("case", path, "A case file or a CMLAir folder")->required();
    app.add_option("--set", overrides, "KEY=VALUE");
    app.add_flag("--cuda", gpu, "Use the GPU");
  }

  CaseFile file() const {
    if (std::filesystem::is_directory(path)) return cml::import_folder(path, {.overrides = overrides}).file;
    return CaseFile::read(path, overrides);
  }

  Device device() const {
    Device chosen = gpu ? Device::cuda() : Device::cpu();
    chosen.threads = threads;
    return chosen;
  }
};

}  // namespace airfilm::bench
