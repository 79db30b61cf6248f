airfilm_test(validation_test SOURCES known_answers_test.cpp random_sliders_test.cpp reference_test.cpp LINK airfilm::validation)
airfilm_test(transient_test SOURCES transient_test.cpp LINK airfilm::validation airfilm::io)
