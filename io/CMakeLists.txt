find_package(fmt REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C HL)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)

airfilm_library(io
  case/case_file.cpp
  case/cautions.cpp
  case/height_map.cpp
  case/keys.cpp
  case/numeric_keys.cpp
  case/overrides.cpp
  case/parse_tree.cpp
  case/print_tree.cpp
  case/read_keys.cpp
  case/schema.cpp
  case/transient_keys.cpp
  case/write_keys.cpp
  cml/blocks.cpp
  cml/dynamics.cpp
  cml/geometry.cpp
  cml/import.cpp
  cml/lines.cpp
  cml/run.cpp
  cml/settings.cpp
  report/figure.cpp
  report/film.cpp
  report/page.cpp
  report/report.cpp
  report/shape.cpp
  report/spectrum.cpp
  report/steady.cpp
  report/streamlines.cpp
  report/study.cpp
  report/transient.cpp
  report/vibration.cpp
  result/datasets.cpp
  result/header.cpp
  result/json.cpp
  result/layout.cpp
  result/result_file.cpp
  result/summary.cpp
  result/tables.cpp
  result/xdmf.cpp
  storage/files.cpp
  storage/hdf5.cpp
  study/design.cpp
  study/journal.cpp
  study/keys.cpp
  study/parts.cpp
  study/print.cpp
  study/record.cpp
  study/statistics.cpp
  study/study_file.cpp
  study/study_result.cpp
  study/table.cpp
  transient/digest.cpp
  transient/layout.cpp
  transient/reader.cpp
  transient/store.cpp
  transient/writer.cpp
  units/quantity.cpp
  units/unit.cpp
  words.cpp
)
target_link_libraries(airfilm_io
  PUBLIC airfilm::solver
  PRIVATE fmt::fmt hdf5::hdf5 hdf5::hdf5_hl $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# A report's style and script become strings in the library.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.css report/figures.js)
file(READ report/page.css style_sheet)
file(READ report/figures.js script)
configure_file(report/assets.hpp.in generated/report_assets.hpp @ONLY)
set_source_files_properties(report/page.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
