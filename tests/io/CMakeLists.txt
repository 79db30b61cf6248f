airfilm_test(cml_test SOURCES cml/import_test.cpp LINK airfilm::io)

find_package(HDF5 REQUIRED COMPONENTS C)
find_package(nlohmann_json REQUIRED)
airfilm_test(io_test SOURCES case_file_test.cpp result_file_test.cpp LINK airfilm::io hdf5::hdf5 nlohmann_json::nlohmann_json)
airfilm_test(transient_file_test SOURCES transient_file_test.cpp LINK airfilm::io)
airfilm_test(study_file_test SOURCES study/study_test.cpp LINK airfilm::io)
