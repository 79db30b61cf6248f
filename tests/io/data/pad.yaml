# A case that solves in a millisecond, for the tests of studies.
slider:
  length: 1 mm
  width: 0.5 mm
  crown: 10 nm
  etches: {step: 100 nm}
  walls: {slope: [[0, 0], [10 um, 25 nm], [30 um, step]]}
  base_recess: step
  point_unit: mm
  rails: [{recess: 0, wall: slope, points: [[0.5, 0.1], [0.9, 0.1], [0.9, 0.4], [0.5, 0.4]]}]
  points_of_interest: [{name: tip, at: [0.85 mm, 0.25 mm]}]
disk: {rotation: 5400 rpm, radius: 20 mm}
attitude: {height: 100 nm, pitch: 100 urad}
grid: {nodes: [13, 9]}
