# Sets every key that can stand beside the others, each to a value of its own.
slider:
  length: 850 um
  width: 0.7 mm
  thickness: 230 um
  etches: {step: 140 nm, "2nd: deep": 1.4 um}
  base_recess: "2nd: deep"
  crown: 12 nm
  camber: 3 nm
  twist: -1 nm
  taper: {length: 50 um, angle: 10 mrad}
  mass: 0.59 mg
  pitch_inertia: 3.8e-14 kg*m^2
  roll_inertia: 2.7e-14 kg*m^2
  mass_center: [420 um, 351 um]
  walls:
    steep: [[0, 0], [0.5 um, step], [2 um, 1.4 um]]
  point_unit: um
  rails:
    - {name: front step, recess: step, wall: steep, points: [[10, 30], [300, 30], [300, 670], [10, 670]]}
    - {name: "<pad> #1.5", recess: 0, wall: [steep, null, steep], points: [[700, 250], [840, 350.5], [700, 450]]}
    - {recess: [1 nm, 2 nm, step], points: [[400, 50], [540, 50], [0.54 mm, 130 um]]}
  height_maps:
    - {x: [800 um, 840 um], y: [300 um, 400 um], unit: nm, values: [[1, 2, 3], [4, 5, 6.5]]}
  bulge: {height: 4 nm, center: [830 um, 350 um], sigma_x: 11 um, sigma_y: 22 um}
  points_of_interest:
    - {name: "tête \"A\"", at: [835 um, 349 um]}
    - {name: "null", at: [100 um, 100 um]}
gas:
  ambient_pressure: 0.9 bar
  temperature: 40 °C
  helium: 90 %
  humidity: 0.3
  viscosity: 18 uPa*s
  mean_free_path: 63.5 nm
  rarefaction: second-order
  accommodation: 0.95
disk: {rotation: 5400 rpm, radius: 14.536 mm, skew: -14.769 deg, seek_velocity: 0.5 m/s}
edges: {leading: 2 atm, trailing: 80 kPa, inner: closed, outer: ambient}
suspension:
  load: 2.5 gf
  load_point: [580 um, 352 um]
  pitch_torque: 0.1 uN*m
  roll_torque: -0.2 uN*m
  pitch_stiffness: 30 uN*m/rad
  roll_stiffness: 40 uN*m/rad
  static_pitch: 7 mrad
  static_roll: 8 mrad
attitude: {height: 20 nm, pitch: 150 urad, roll: -5 urad}
forces:
  shear: {model: cmlair, accommodation: 0.8}
  intermolecular: {attraction: 2e-19 J, repulsion: 3e-76 J*m^6}
  voltage: 500 mV
  contact: {model: elastic-plastic, roughness: 0.6 nm, asperity_density: 9 um^-2, asperity_radius: 20 nm,
            modulus: 100 GPa, yield_strength: 1 GPa, poisson_ratio: 0.25, friction: 0.35}
grid:
  nodes: [65, 33]
  spacing: uniform
  refine_x: [{from: 700 um, to: 850 um, factor: 3}]
  refine_y: [{from: 200 um, to: 500 um}]
solver: {method: adi, tolerance: 1e-8, max_iterations: 77}
analysis: {stiffness: true, frequencies: [100 kHz, 2 MHz], modes: true}
