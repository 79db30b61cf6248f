airfilm_test(gas_test SOURCES gas/gas_test.cpp LINK airfilm::solver)
