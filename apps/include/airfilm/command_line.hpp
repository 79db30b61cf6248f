#pragma once

namespace airfilm {

/// The `airfilm` command. It writes to standard output and error, and returns the exit status: 0, or a Fault's value.
int run_command_line(int argc, const char* const* argv) noexcept;

}  // namespace airfilm
