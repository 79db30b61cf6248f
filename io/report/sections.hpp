#pragma once

// The parts of a report. Each adds its figures and tables to the page.

#include <map>
#include <string>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"
#include "io/report/page.hpp"

namespace airfilm {
class TransientReader;
struct StudyResult;
}  // namespace airfilm

namespace airfilm::io::report {

/// A plan view with the outline of each rail, in their order, and then that of the body.
Figure plan(const Slider& slider, std::string title, std::string caption);
Field plan_field(const Lattice& si, const std::string& quantity, const Shown& unit, Field::Palette palette);
Series mark(std::string name, Point at);

/// The slider need not have passed `check`; if it does not, only its outlines are drawn.
void add_shape(Page& page, const Case& problem);
void add_conditions(Page& page, const Case& problem);

/// Maps by the names of their datasets, at some of the nodes.
using Lattices = std::map<std::string, Lattice>;

Figure pressure_figure(const Case& problem, Lattice pressure);
void add_film(Page& page, const Case& problem, const Result& result, const Lattices& maps);

void add_headlines(Page& page, const Case& problem, const Result& result);
void add_tables(Page& page, const Case& problem, const Result& result);
/// The film's impedance and the slider's modes, if the result has them.
void add_vibration(Page& page, const Result& result);
void add_numerics(Page& page, const Case& problem, const Result& result);

void add_transient(Page& page, const Case& problem, const TransientReader& run);
void add_study(Page& page, const StudyResult& study);

}  // namespace airfilm::io::report
