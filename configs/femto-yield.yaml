# The yield of the femto slider over its manufacturing tolerances: 1,000 sliders, each solved in full.
slider:
  length: 850 um
  width: 700 um
  etches: {deep: 1.4 um, shallow: 140 nm}
  base_recess: deep
  crown: 12 nm
  camber: 3 nm
  point_unit: um
  rails:                      # a later rail lies over an earlier one
    - name: front step
      recess: shallow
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
      recess: shallow
      points: [[610, 290], [680, 230], [840, 230], [840, 470], [680, 470], [610, 410]]
    - name: trailing pad
      recess: 0 nm
      points: [[700, 250], [840, 250], [840, 450], [700, 450], [700, 430], [780, 400],
               [780, 300], [700, 270]]
  points_of_interest:
    - {name: reader, at: [835 um, 350 um]}
disk:
  rotation: 5400 rpm
  radius: 22 mm
  skew: -2 deg
suspension:
  load: 2.5 gf
  load_point: [530 um, 350 um]
grid:
  nodes: [402, 402]
tolerance:
  samples: 1000
  seed: 1
  vary:
    slider.etches.deep: {sigma: 3 %}
    slider.etches.shallow: {sigma: 4 nm}
    slider.crown: {sigma: 2 nm}
    slider.camber: {sigma: 1 nm}
    slider.twist: {sigma: 1 nm}
    suspension.load: {plus_minus: 0.15 gf}
    suspension.pitch_torque: {sigma: 0.1 uN*m}
    suspension.roll_torque: {sigma: 0.1 uN*m}
  limits:
    min_gap: {min: 5 nm}
    point_gap.reader: {min: 6.5 nm, max: 8.5 nm}
