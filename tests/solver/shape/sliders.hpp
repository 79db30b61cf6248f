#pragma once

// Sliders for the shape's tests, and a slow, literal statement of the etched recess to hold the sampler to.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "airfilm/slider.hpp"

namespace airfilm::test {

constexpr double um = 1e-6, nm = 1e-9;

/// 800 by 600 µm, and 1000 nm deep.
inline Slider blank() { return {.length = 800 * um, .width = 600 * um, .base_recess = 1000 * nm}; }

inline Rail rail_in_um(std::vector<Point> points, double recess, const std::string& wall = "") {
  for (Point& point : points) point = {point.x * um, point.y * um};
  return {"pad", points, {recess}, std::vector(wall.empty() ? 0 : points.size(), wall)};
}

inline Rail rectangle(double x0, double x1, double y0, double y1, double recess, const std::string& wall = "") {
  return rail_in_um({{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, recess, wall);
}

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  double operator()(double from, double to) { return from + (to - from) * (engine_() + 0.5) / 0x1p32; }
  bool chance(double probability) { return (*this)(0, 1) < probability; }

 private:
  std::mt19937 engine_;
};

/// Overlapping stars in both windings, some over the border: steps, pockets and ramps, with walls of every kind.
inline Slider random_slider(Random& random) {
  Slider slider = blank();
  slider.walls["outer"] = {{0, 0.0}, {4 * um, 500 * nm}, {15 * um, 1000 * nm}};
  slider.walls["astride"] = {{-8 * um, 20 * nm}, {0, 300 * nm}, {6 * um, 700 * nm}};
  slider.walls["trough"] = {{-5 * um, 60 * nm}, {5 * um, -5 * nm}, {20 * um, 30 * nm}};
  slider.walls["gentle"] = {{0, 0.0}, {30 * um, 1 * nm}};
  const std::vector<std::string> names{"outer", "astride", "", random.chance(0.3) ? "trough" : "outer", "gentle"};
  const bool has_walls = random.chance(0.7);
  for (int count = static_cast<int>(random(1, 8)); count > 0; --count) {
    const Point center{random(0, slider.length), random(0, slider.width)};
    const int corners = static_cast<int>(random(4, 12));
    const double size = random(50, 300) * um, sense = random.chance(0.5) ? 1 : -1;
    Rail rail{"star", {}, {random.chance(0.3) ? 0 : random(0, 1300) * nm}, {}};
    for (int k = 0; k < corners; ++k) {
      const double angle = sense * 2 * std::numbers::pi * (k + random(0, 0.6)) / corners, r = size * random(0.4, 1);
      rail.points.push_back({center.x + r * std::cos(angle), center.y + r * std::sin(angle)});
      if (has_walls) rail.walls.push_back(names[static_cast<int>(random(0, 5))]);
    }
    if (random.chance(0.15)) {
      const Point slope{random(0, 3e-4), random(-1e-4, 1e-4)};
      rail.recess.clear();
      for (const int k : {0, 1, 2}) rail.recess.emplace_back(slope.x * rail.points[k].x + slope.y * rail.points[k].y);
    }
    slider.rails.push_back(rail);
  }
  if (random.chance(0.3)) slider.taper = {random(50, 400) * um, random(0, 3e-3)};
  return slider;
}

namespace literal {

inline Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
inline double dot(Point p, Point q) { return p.x * q.x + p.y * q.y; }
inline double cross(Point p, Point q) { return p.x * q.y - p.y * q.x; }

inline bool encloses(const std::vector<Point>& polygon, Point p) {
  bool inside = false;
  Point a = polygon.back();
  for (const Point b : polygon) {
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
    a = b;
  }
  return inside;
}

inline double top(const Rail& rail, Point p) {
  if (rail.recess.size() == 1) return rail.recess[0].metres;
  const Point a = rail.points[0] - p, b = rail.points[1] - p, c = rail.points[2] - p;
  return (cross(b, c) * rail.recess[0].metres + cross(c, a) * rail.recess[1].metres +
          cross(a, b) * rail.recess[2].metres) /
         cross(b - a, c - a);
}

struct Edge {
  Point from, tangent, normal;
  std::vector<WallPoint> profile;
};

inline Edge edge(const Slider& slider, const Rail& rail, std::size_t k) {
  const std::size_t n = rail.points.size();
  const Point from = rail.points[k % n], step = rail.points[(k + 1) % n] - from;
  const Point t{step.x / std::hypot(step.x, step.y), step.y / std::hypot(step.x, step.y)};
  const double out = encloses(rail.points, {from.x + step.x / 2 + nm * t.y, from.y + step.y / 2 - nm * t.x}) ? -1 : 1;
  const std::string& wall = rail.walls[k % n];
  return {from, t, {out * t.y, -out * t.x}, wall.empty() ? std::vector<WallPoint>(1) : slider.walls.at(wall)};
}

/// Where two edges' offset lines meet. Edges that are almost in line both take the offset of `own`.
inline Point meeting(const Edge& own, const Edge& other, bool outer) {
  const auto offset = [&](const Edge& e) { return (outer ? e.profile.back() : e.profile.front()).distance; };
  const double sine = cross(own.normal, other.normal);
  const double c = dot(own.normal, own.from) + offset(own);
  const double d = dot(other.normal, other.from) + offset(std::abs(sine) < 0.01 ? own : other);
  return {(c * other.normal.y - d * own.normal.y) / sine, (d * own.normal.x - c * other.normal.x) / sine};
}

inline double with_wall(double recess, const Edge& before, const Edge& own, const Edge& after, Point p) {
  const Point a = meeting(own, before, false), b = meeting(own, after, false);
  const Point c = meeting(own, after, true), d = meeting(own, before, true);
  const double winding = cross(own.tangent, own.normal), across = dot(p - own.from, own.normal);
  if (!encloses({a, b, c, d}, p) || winding * cross(c - b, p - b) < 0) return recess;
  double distance = across;
  const auto round = [&](Point corner) { return own.profile[0].distance + std::sqrt(dot(p - corner, p - corner)); };
  if (dot(after.normal, own.tangent) > 0 && dot(p - b, own.tangent) > 0) distance = round(b);
  if (dot(before.normal, own.tangent) < 0 && dot(p - a, own.tangent) < 0) distance = round(a);
  double wall = own.profile.back().recess.metres;
  for (std::size_t k = own.profile.size() - 1; k > 0; --k) {
    const WallPoint &low = own.profile[k - 1], &high = own.profile[k];
    const double t = (distance - low.distance) / (high.distance - low.distance);
    if (t < 1) wall = std::lerp(low.recess.metres, high.recess.metres, t);
  }
  return across < 0 ? wall : std::min(wall, recess);
}

inline double etched(const Slider& slider, Point p) {
  double recess = slider.base_recess.metres;
  for (const Rail& rail : slider.rails) {
    if (encloses(rail.points, p)) recess = top(rail, p);
  }
  for (auto rail = slider.rails.rbegin(); rail != slider.rails.rend(); ++rail) {
    if (rail->recess.size() > 1 || rail->recess[0].metres >= slider.base_recess.metres) continue;
    const std::size_t n = rail->walls.size();
    for (std::size_t k = 0; k < n; ++k) {
      if (rail->walls[k].empty()) continue;
      recess = with_wall(recess, edge(slider, *rail, k + n - 1), edge(slider, *rail, k), edge(slider, *rail, k + 1), p);
    }
  }
  return p.x < slider.taper.length ? std::max(recess, slider.taper.angle * (slider.taper.length - p.x)) : recess;
}

}  // namespace literal
}  // namespace airfilm::test
