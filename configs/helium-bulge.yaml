# A slider in a drive that is filled with helium, with its heater on: the bulge lowers the transducer.
# `--set slider.bulge=null` shows how much of the bulge the film pushes back.
slider:
  length: 1235 um
  width: 700 um
  thickness: 180 um
  etches: {step: 180 nm, cavity: 1.8 um}
  base_recess: cavity
  crown: 12 nm
  bulge: {height: 8 nm, center: [1205 um, 350 um], sigma_x: 12 um, sigma_y: 20 um}
  point_unit: um
  rails:
    - name: front step
      recess: step
      points: [[0, 35], [820, 35], [820, 145], [400, 145], [340, 220], [340, 480], [400, 555], [820, 555],
               [820, 665], [0, 665]]
    - name: front bar
      recess: 0 nm
      points: [[130, 60], [310, 60], [310, 640], [130, 640], [200, 560], [200, 140]]
    - name: inner pad
      recess: 0 nm
      points: [[680, 50], [800, 50], [800, 130], [680, 130], [740, 90]]
    - name: outer pad
      recess: 0 nm
      points: [[680, 570], [800, 570], [800, 650], [680, 650], [740, 610]]
    - name: trailing step
      recess: step
      points: [[930, 300], [1010, 240], [1220, 240], [1220, 460], [1010, 460], [930, 400]]
    - name: trailing pad
      recess: 0 nm
      points: [[1080, 260], [1190, 260], [1220, 310], [1220, 390], [1190, 440], [1080, 440], [1150, 390],
               [1150, 310]]
  points_of_interest:
    - {name: transducer, at: [1205 um, 350 um]}
gas:
  helium: 95 %
  ambient_pressure: 80 kPa
  temperature: 45 degC
disk:
  rotation: 7200 rpm
  radius: 32 mm
  skew: -2 deg
suspension:
  load: 2.2 gf
  load_point: [600 um, 350 um]
