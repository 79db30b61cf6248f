# The femto slider's flying height from the inner to the outer radius, at sea level and at altitude.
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
  arm: {length: 32 mm, pivot_distance: 39 mm}   # sets the skew at each radius
suspension:
  load: 2.5 gf
  load_point: [530 um, 350 um]
grid:
  nodes: [402, 402]
sweep:
  gas.altitude: [0 m, 1500 m, 3000 m]
  disk.radius: {from: 15 mm, to: 30 mm, step: 1 mm}
