airfilm_test(validation_test SOURCES known_answers_test.cpp reference_test.cpp LINK airfilm::validation)
