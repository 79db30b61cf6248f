airfilm_test(bindings_test SOURCES c_test.cpp threads_test.cpp LINK airfilm::c airfilm::solver airfilm::tridiagonal)

if(TARGET airfilm::fortran AND AIRFILM_IO)
  airfilm_program(fortran_test fortran_test.f90)
  target_link_libraries(fortran_test PRIVATE airfilm::fortran airfilm::c_io)
  add_test(NAME fortran_test COMMAND fortran_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
