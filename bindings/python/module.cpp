#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "airfilm/command_line.hpp"
#include "airfilm/result_file.hpp"
#include "apps/commands.hpp"
#include "bindings/python/support.hpp"
#include "io/case/cautions.hpp"

namespace airfilm::python {
namespace {

using Notes = std::vector<std::string>;

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const char* kind = error.fault() == Fault::no_answer   ? "NoAnswer"
                       : error.fault() == Fault::bad_input ? "BadInput"
                                                           : "SystemFailure";
    // Unlike PyErr_SetString, this takes a file's name that is not UTF-8.
    PyErr_Format(nb::module_::import_("airfilm.errors").attr(kind).ptr(), "%s", error.what());
  }
}

std::pair<CheckedCase, Notes> read_input(const std::filesystem::path& path, const Overrides& overrides) {
  cml::Import input = cli::read_input_and_notes({path.string(), overrides});
  return {CheckedCase{std::move(input.file)}, std::move(input.notes)};
}

std::pair<CheckedCase, Notes> parse_input(std::string_view yaml, const Overrides& overrides) {
  CheckedCase checked{CaseFile::parse(yaml, overrides)};
  Notes notes = io::cautions(checked.file, overrides);
  return {std::move(checked), std::move(notes)};
}

CheckedCase replaced(const CheckedCase& checked, const std::vector<std::pair<std::string, double>>& values) {
  CaseFile file = checked.file;
  for (const auto& [key, value] : values) file.set(key, value);
  return {std::move(file)};
}

cli::DeviceOptions device_options(const std::string& spelling, int threads) {
  require(threads >= 0 && threads <= cli::most_threads, "threads must be from 0 to ", cli::most_threads);
  return {.device = spelling, .threads = threads};
}

std::pair<Device, Notes> choose_device(const std::string& spelling, int threads, std::uintptr_t stream) {
  Notes notes;
  Device device = cli::find_device(device_options(spelling, threads), notes);
  if (device.backend == Backend::cuda) device.stream = stream_from(stream);
  return {device, notes};
}

/// Returns what --json prints, and why the answer is incomplete if the run has stored one that is.
std::pair<std::string, std::string> run(const CheckedCase& checked, const std::filesystem::path& output,
                                        const std::string& device, int threads, bool resume) {
  Interruptible work;
  std::ostringstream json;
  const cli::RunOptions options{.input = {.given = &checked.file},
                                .output = output.string(),
                                .device = device_options(device, threads),
                                .json = true,
                                .resume = resume,
                                .caller = {&json, [&] { return !work.go_on(); }}};
  const std::string shortfall = work.run([&]() -> std::string {
    try {
      cli::run(options);
      return {};
    } catch (const cli::Printed& error) {
      if (error.fault() != Fault::no_answer) throw;
      return error.what();
    }
  });
  return {json.str(), shortfall};
}

int run_command(const std::vector<nb::bytes>& words) {
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const nb::bytes& word : words) arguments.push_back(word.c_str());
  return run_command_line(static_cast<int>(arguments.size()), arguments.data());
}

void add_all(nb::module_& module) {
  const auto without_gil = nb::call_guard<nb::gil_scoped_release>();
  nb::set_leak_warnings(false);  // Other libraries may hold a solver until the interpreter ends.
  nb::register_exception_translator(raise_in_python);
  nb::class_<Device>(module, "Device").def("name", &Device::name);
  nb::class_<CheckedCase>(module, "Case")
      .def_static("read", read_input, without_gil)
      .def_static("parse", parse_input)
      .def("get", [](const CheckedCase& self, std::string_view key) { return self.file.get(key); })
      .def("replaced", replaced)
      .def("yaml", [](const CheckedCase& self) { return self.file.yaml(); });
  module.attr("result_format_version") = result_format_version;
  module.def("version", version);
  module.def("choose_device", choose_device);
  module.def("run", run);
  module.def("run_command_line", run_command);
  add_solvers(module);
  add_tridiagonal(module);
}

}  // namespace
}  // namespace airfilm::python

NB_MODULE(_core, module) { airfilm::python::add_all(module); }
