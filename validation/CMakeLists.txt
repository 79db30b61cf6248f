airfilm_library(validation
  adi.cpp
  film.cpp
  verify.cpp
)
target_link_libraries(airfilm_validation PUBLIC airfilm::solver)
