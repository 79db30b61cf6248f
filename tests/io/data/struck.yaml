# A crowned pad that flies, and rings after a blow.
slider:
  length: 1 mm
  width: 0.5 mm
  crown: 40 nm
  mass: 0.4 mg
  pitch_inertia: 3.5e-14 kg*m^2
  roll_inertia: 1e-14 kg*m^2
  points_of_interest: [{name: tip, at: [0.95 mm, 0.25 mm]}]
disk: {speed: 10 m/s}
suspension: {load: 1 gf, load_point: [0.62 mm, 0.25 mm]}
grid: {nodes: [17, 9]}
transient:
  duration: 100 us
  impulse: {z: -1 nN*s}
  snapshots: [0, 20 us]
