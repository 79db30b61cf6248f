#pragma once

#include "io/study/journal.hpp"

namespace airfilm::io {

/// For a caller that holds the path's OutputClaim. Unless `fields` is null, it copies each case's fields from there.
void write_study(const std::filesystem::path& path, const StudyResult& result, Journal* fields);

}  // namespace airfilm::io
