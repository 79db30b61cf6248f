#include "airfilm/case_file.hpp"
#include "bindings/c/handles.hpp"

int airfilm_case_read(airfilm_case** problem, const char* path) {
  return airfilm::c::create(problem, [&] { return airfilm::read_case(&airfilm::c::given(path, "path")); });
}
