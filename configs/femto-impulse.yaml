# The femto slider at 3,000 m, on a spring and damper suspension and with rough surfaces, is struck towards the disk and
# rings down: 30,000 steps.
slider:
  length: 850 um
  width: 700 um
  thickness: 230 um
  base_recess: 1.4 um
  crown: 12 nm
  camber: 3 nm
  mass: 5.9e-7 kg
  pitch_inertia: 3.8e-14 kg*m^2
  roll_inertia: 2.7e-14 kg*m^2
  point_unit: um
  rails:                      # a later rail lies over an earlier one
    - name: front step
      recess: 140 nm
      points: [[0, 30], [560, 30], [560, 150], [310, 150], [260, 220], [260, 480],
               [310, 550], [560, 550], [560, 670], [0, 670]]
    - name: front bar
      recess: 0 nm
      points: [[110, 50], [240, 50], [240, 650], [110, 650], [110, 600], [170, 540],
               [170, 160], [110, 100]]
    - name: inner pad
      recess: 0 nm
      points: [[400, 50], [540, 50], [540, 130], [400, 130], [400, 120], [470, 110],
               [470, 70], [400, 60]]
    - name: outer pad
      recess: 0 nm
      points: [[400, 570], [540, 570], [540, 650], [400, 650], [400, 640], [470, 630],
               [470, 590], [400, 580]]
    - name: trailing step
      recess: 140 nm
      points: [[610, 290], [680, 230], [840, 230], [840, 470], [680, 470], [610, 410]]
    - name: trailing pad
      recess: 0 nm
      points: [[700, 250], [840, 250], [840, 450], [700, 450], [700, 430], [780, 400],
               [780, 300], [700, 270]]
  points_of_interest:
    - {name: transducer, at: [835 um, 350 um]}
gas:
  altitude: 3000 m
disk:
  rotation: 5400 rpm
  radius: 14.536 mm
  skew: -14.769 deg
suspension:
  load: 2.5 gf
  load_point: [580 um, 350 um]
  stiffness: 18 N/m
  pitch_stiffness: 1.7e-5 N*m/rad
  roll_stiffness: 1.7e-5 N*m/rad
  damping: 2e-3 N*s/m
  pitch_damping: 1.6e-11 N*m*s/rad
  roll_damping: 1.4e-11 N*m*s/rad
forces:
  contact:
    model: greenwood-williamson
    roughness: 0.6 nm
    asperity_density: 100 um^-2
    asperity_radius: 500 nm
    modulus: 110 GPa
    friction: 0.3
grid:
  nodes: [402, 402]
transient:
  duration: 3 ms
  step: 0.1 us
  impulse: {z: -1.2e-9 N*s, roll: 1e-13 N*m*s}
  snapshots: [0.5 us, 10 us, 3 ms]
