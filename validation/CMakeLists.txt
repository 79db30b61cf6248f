airfilm_library(validation
  adi.cpp
  film.cpp
  random_sliders.cpp
  verify.cpp
  verify_step.cpp
)
target_link_libraries(airfilm_validation PUBLIC airfilm::solver)
