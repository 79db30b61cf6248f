#pragma once

#include <filesystem>

namespace airfilm::io {

/// The file that `write_xdmf` writes for a result.
std::filesystem::path xdmf_beside(std::filesystem::path result);

}  // namespace airfilm::io
