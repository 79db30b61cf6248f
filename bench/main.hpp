#pragma once

namespace airfilm::bench {

/// Each benchmark defines this, and main.cpp calls it. It returns 0 if the answers that it timed are right.
int run(int argc, char** argv);

}  // namespace airfilm::bench
