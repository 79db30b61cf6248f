find_package(fmt REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C HL)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)

airfilm_library(io
  case/case_file.cpp
  case/height_map.cpp
  case/keys.cpp
  case/numeric_keys.cpp
  case/overrides.cpp
  case/parse_tree.cpp
  case/print_tree.cpp
  case/read_keys.cpp
  case/schema.cpp
  case/write_keys.cpp
  cml/blocks.cpp
  cml/geometry.cpp
  cml/import.cpp
  cml/lines.cpp
  cml/run.cpp
  result/json.cpp
  result/layout.cpp
  result/result_file.cpp
  result/summary.cpp
  storage/files.cpp
  storage/hdf5.cpp
  units/quantity.cpp
  units/unit.cpp
  words.cpp
)
target_link_libraries(airfilm_io
  PUBLIC airfilm::solver
  PRIVATE fmt::fmt hdf5::hdf5 hdf5::hdf5_hl nlohmann_json::nlohmann_json
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
