#include <csignal>

#include "airfilm/command_line.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error with a message, as a full disk is.
  return airfilm::run_command_line(argc, argv);
}
