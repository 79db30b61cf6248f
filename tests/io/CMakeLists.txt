airfilm_test(cml_test SOURCES cml/import_test.cpp LINK airfilm::io)
