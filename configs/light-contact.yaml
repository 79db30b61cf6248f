# A slider on a slow disk, whose trailing pad grazes the tallest asperities. The summary lists each force apart.
slider:
  length: 850 um
  width: 700 um
  thickness: 230 um
  etches: {step: 120 nm, cavity: 1.2 um}
  base_recess: cavity
  crown: 8 nm
  camber: 2 nm
  point_unit: um
  rails:
    - name: front step
      recess: step
      points: [[0, 40], [560, 40], [560, 140], [280, 140], [280, 560], [560, 560], [560, 660], [0, 660]]
    - name: front bar
      recess: 0 nm
      points: [[120, 60], [255, 60], [255, 640], [120, 640]]
    - name: inner pad
      recess: 0 nm
      points: [[450, 55], [545, 55], [545, 125], [450, 125]]
    - name: outer pad
      recess: 0 nm
      points: [[450, 575], [545, 575], [545, 645], [450, 645]]
    - name: trailing step
      recess: step
      points: [[630, 300], [690, 250], [835, 250], [835, 450], [690, 450], [630, 400]]
    - name: trailing pad
      recess: 0 nm
      points: [[755, 270], [815, 270], [835, 310], [835, 390], [815, 430], [755, 430]]
  points_of_interest:
    - {name: transducer, at: [830 um, 350 um]}
disk:
  rotation: 5000 rpm
  radius: 13 mm
suspension:
  load: 2.5 gf
  load_point: [500 um, 350 um]
  pitch_stiffness: 0.7 uN*m/deg
  roll_stiffness: 0.7 uN*m/deg
forces:
  intermolecular: {attraction: 6e-20 J, repulsion: 0}
  voltage: 0.3 V
  contact:
    model: elastic-plastic
    roughness: 0.9 nm
    asperity_density: 100 um^-2
    asperity_radius: 500 nm
    modulus: 110 GPa
    yield_strength: 6 GPa
    friction: 0.25
