airfilm_test(gas_test SOURCES gas/gas_test.cpp LINK airfilm::solver)
airfilm_test(shape_test SOURCES shape/shape_test.cpp case/check_test.cpp forces/laws_test.cpp LINK airfilm::solver)
set_source_files_properties(shape/shape_test.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
airfilm_test(studies_test SOURCES studies/study_test.cpp LINK airfilm::solver)
