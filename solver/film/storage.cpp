#include "solver/film/storage.hpp"

#include "kernels/launch.hpp"
#include "solver/film/film.hpp"

namespace airfilm {

Storage::Storage(Executor& executor, const Film& film)
    : executor_(executor),
      film_(film),
      etched_(executor, film.pressure().extent().with_planes(4 * film.pressure().extent().planes)),
      carried_(executor, film.view().face_recess.extent) {}

StorageView Storage::view() const { return {film_.view(), etched_, carried_}; }

void Storage::measure() { for_each(executor_, film_.pressure().extent(), MeasureEtch{view()}); }

void Storage::share() { for_each(executor_, film_.pressure().extent(), ShareStorage{view()}); }

template <class T>
void Storage::add(const Shift<T>* shifts, Systems<float> steady, Systems<T> shifted) {
  for_each(executor_, film_.unknowns().extent.with_planes(shifted.matrices.entries.extent.planes / 5),
           AddStorage<T>{view(), film_.unknowns(), shifts, steady, shifted});
}

template void Storage::add(const Shift<float>*, Systems<float>, Systems<float>);
template void Storage::add(const Shift<Complex<float>>*, Systems<float>, Systems<Complex<float>>);

}  // namespace airfilm
