# Installs the program, the libraries and their headers, with the files that find_package, pkg-config and CPack read.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/airfilm)
set(fortran_dir ${CMAKE_INSTALL_INCLUDEDIR}/airfilm/fortran)

# For pkg-config: what each library requires of the others, and what its static form needs besides.
set(requires_tridiagonal airfilm-kernels)
set(requires_solver airfilm-kernels)
set(requires_c "airfilm-solver airfilm-tridiagonal")
set(requires_io airfilm-solver)
set(requires_c_io "airfilm-c airfilm-io")
if(NOT BUILD_SHARED_LIBS)
  string(APPEND requires_io " fmt hdf5 yaml-cpp")
  set(flags_io -lhdf5_hl)
  list(TRANSFORM OpenMP_CXX_LIB_NAMES PREPEND -l OUTPUT_VARIABLE flags_kernels)
  if(AIRFILM_CUDA)
    list(APPEND flags_kernels -L${CUDAToolkit_LIBRARY_DIR} -lcudart_static -ldl -lrt)
  endif()
  list(APPEND flags_kernels -lstdc++ -lm)
endif()

# Paths are relative, so that an installed tree can be moved.
file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

foreach(name IN LISTS AIRFILM_PUBLIC_LIBRARIES)
  if(NOT TARGET airfilm_${name})
    continue()
  endif()
  set_target_properties(airfilm_${name} PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS airfilm_${name} EXPORT airfilm INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(folder airfilm_${name} SOURCE_DIR)
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE)

  list(JOIN flags_${name} " " flags)
  set(requires ${requires_${name}})
  configure_file(cmake/airfilm.pc.in airfilm-${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/airfilm-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(AIRFILM_IO)
  set_target_properties(airfilm PROPERTIES INSTALL_RPATH $ORIGIN/${lib_from_bin})
  install(TARGETS airfilm)
  install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/airfilm)
endif()
install(DIRECTORY bindings/fortran/ DESTINATION ${fortran_dir})
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)

install(EXPORT airfilm NAMESPACE airfilm:: FILE airfilmTargets.cmake DESTINATION ${package_dir})
configure_package_config_file(cmake/airfilmConfig.cmake.in airfilmConfig.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS fortran_dir)
write_basic_package_version_file(airfilmConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/airfilmConfig.cmake ${PROJECT_BINARY_DIR}/airfilmConfigVersion.cmake
              cmake/Fortran.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The airfilm project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(AIRFILM_CUDA AND NOT CMAKE_CUDA_ARCHITECTURES STREQUAL every_architecture)
    set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/NotPortable.cmake)
  endif()
  include(CPack)
endif()
