#include "airfilm/command_line.hpp"

#include <CLI/CLI.hpp>

#include "apps/commands.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace cli {
namespace {

/// Adds a command that calls `action` with its options, and returns both so that the caller can declare them.
template <class Options>
std::pair<CLI::App*, Options*> add_command(CLI::App& app, const char* name, const char* purpose,
                                           void (*action)(const Options&)) {
  const auto options = std::make_shared<Options>();
  return {app.add_subcommand(name, purpose)->callback([options, action] { action(*options); }), options.get()};
}

/// Elsewhere "-" often means standard output, so a file of that name would come as a surprise.
std::string names_a_file(const std::string& path) {
  return path == "-" ? "this cannot go to standard output, so name a file" : "";
}

void add_device_options(CLI::App& command, DeviceOptions& options) {
  command
      .add_option("--backend", options.backend,
                  "auto (the default) takes a GPU if one is usable; cuda never falls back")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  command.add_option("--device", options.device, "cpu, or a GPU as N or cuda:N (default: $AIRFILM_DEVICE)");
  command.add_option("--threads", options.threads, "CPU threads (default: $OMP_NUM_THREADS, or all)")
      ->check(CLI::Range(1, most_threads));
}

void add_input_options(CLI::App& command, InputOptions& options, const char* name, const char* purpose) {
  command.add_option(name, options.path, purpose)->required();
  command.add_option("--set", options.overrides, "Override one key with a YAML value, as in 'grid.nodes=[801, 801]'")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_flag("--skip-unknown", options.skip_unknown, "Leave out the CMLAir blocks that airfilm does not know");
}

void add_import(CLI::App& app) {
  const auto [command, options] = add_command(app, "import", "Convert CMLAir's input files to a case", import_case);
  add_input_options(*command, options->input, "folder", "The folder with rail.dat and run.dat");
  command->add_option("-o,--output", options->output, "The YAML case file to write")->required()->check(names_a_file);
}

void add_run(CLI::App& app) {
  const auto [command, options] = add_command(app, "run", "Solve a case, or a study of many", run);
  add_input_options(*command, options->input, "case", "A YAML case file, or a folder of CMLAir's input files");
  command->add_option("-o,--output", options->output, "Write the result to this HDF5 file")->check(names_a_file);
  command->add_flag("--json", options->json, "Print one JSON object, in SI units, in place of the summary");
  command->add_option("--csv", options->csv, "Write a study's table of cases to this file")->check(names_a_file);
  command->add_flag("--fields", options->fields, "Also store the pressure and gap of each of a study's cases")
      ->needs("--output");
  command->add_flag("--resume", options->resume, "Go on with the run that was stopped while writing the output")
      ->needs("--output");
  command
      ->add_option("--checkpoint-seconds", options->checkpoint_seconds,
                   "Wall-clock time between a transient's checkpoints (default: 5)")
      ->check(CLI::NonNegativeNumber);
  add_device_options(*command, options->device);
  options->device.own_thread = true;
}

void add_verify(CLI::App& app) {
  const auto [command, path] = add_command(app, "verify", "Check a result with the CPU reference", verify);
  command->add_option("result", *path, "An HDF5 result")->required();
}

void add_compare(CLI::App& app) {
  const auto [command, options] = add_command(app, "compare", "Compare two results within tolerances", compare);
  command->add_option("first", options->first, "An HDF5 result")->required();
  command->add_option("second", options->second, "Another")->required();
  command->add_option("--tolerance", options->tolerance,
                      "Relative, as 1e-3 or 0.1%; for all that the next two do not set");
  command->add_option("--pressure-tolerance", options->pressure_tolerance, "For the pressure map and its extremes");
  command->add_option("--stiffness-tolerance", options->stiffness_tolerance, "For stiffness, impedance and modes");
  command->footer(
      "By default 0.01% if the grids have the same counts of nodes; else 1%, and 5% for pressure and stiffness.");
}

void add_report(CLI::App& app) {
  const auto [command, options] = add_command(app, "report", "Draw a result or a case, as one HTML page", report);
  add_input_options(*command, options->input, "input",
                    "An HDF5 result; or a case or CMLAir folder, which is not solved");
  command->add_option("-o,--output", options->output, "The page to write (default: the input's name, with .html)")
      ->check(names_a_file);
}

void add_init(CLI::App& app) {
  const auto [command, path] = add_command(app, "init", "Write a commented starter case", init);
  *path = "case.yaml";
  command->add_option("file,-o,--output", *path, "Its name, or - for standard output (default: case.yaml)");
}

/// CLI11 would only say that a command is required.
void refuse_unknown_command(CLI::App& app, std::string_view word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || std::ranges::count(names, word) > 0) return;
  io::refuse("unknown command ", io::cited(word), "; the nearest is '", io::nearest(word, names),
             "', and --help lists all");
}

void dispatch(int argc, const char* const* argv) {
  CLI::App app("Slider air bearings on the GPU and the CPU.", "airfilm");
  app.footer("Exit status: 0 success, 1 no trustworthy answer, 2 bad input, 3 a device or file-system failure.");
  app.set_version_flag("--version", text("airfilm ", version()));
  app.require_subcommand(1);
  add_run(app);
  add_import(app);
  add_verify(app);
  add_compare(app);
  add_report(app);
  add_init(app);
  app.add_subcommand("devices", "List what airfilm can run on, and why not")->callback(devices);
  app.add_subcommand("schema", "Print the JSON Schema of case files")->callback([] { std::cout << case_schema(); });
  app.add_subcommand("keys", "Print the keys of case files, as Markdown")->callback([] {
    std::cout << case_key_reference();
  });
  if (argc > 1) refuse_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    io::refuse(io::printable(error.what()), "; see --help");
  }
  if (!std::cout.flush()) throw Error(Fault::system, "cannot write to standard output");
}

int failed(Fault fault, const char* message) {
  std::cout.flush();
  std::cerr << "airfilm: error: " << message << '\n';
  return static_cast<int>(fault);
}

}  // namespace
}  // namespace cli

int run_command_line(int argc, const char* const* argv) noexcept {
  try {
    cli::dispatch(argc, argv);
    return 0;
  } catch (const Error& error) {
    return cli::failed(error.fault(), error.what());
  } catch (const std::bad_alloc&) {
    return cli::failed(Fault::system, "out of memory; use fewer nodes, or a machine with more");
  } catch (const std::exception& error) {
    return cli::failed(Fault::system, error.what());
  }
}

}  // namespace airfilm
