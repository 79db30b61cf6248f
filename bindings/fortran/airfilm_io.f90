! Case files for Fortran. A program that uses this module also links the library airfilm_c_io.
module airfilm_io
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: airfilm_case_read

contains

  ! Creates the case of a YAML file. Blanks at the end of `path` do not count.
  integer(c_int) function airfilm_case_read(problem, path) result(status)
    type(c_ptr), intent(out) :: problem
    character(*), intent(in) :: path
    interface
      integer(c_int) function c_case_read(problem, path) bind(c, name="airfilm_case_read")
        import
        type(c_ptr), intent(out) :: problem
        character(kind=c_char), intent(in) :: path(*)
      end function
    end interface
    status = c_case_read(problem, trim(path)//c_null_char)
  end function

end module
