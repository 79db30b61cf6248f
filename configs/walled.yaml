# A femto slider whose etched walls slope, as ion milling leaves them. Each depth is named once.
slider:
  length: 850 um
  width: 700 um
  thickness: 230 um
  etches: {step: 170 nm, cavity: 1.6 um}
  base_recess: cavity
  crown: 10 nm
  camber: 2 nm
  walls:                      # [distance outwards from a rail's edge, recess]
    shallow: [[0 um, 0 nm], [1.5 um, 130 nm], [4 um, step]]
    deep: [[0 um, step], [3 um, 1.1 um], [12 um, cavity]]
  point_unit: um
  rails:
    - name: horseshoe
      recess: step
      wall: deep
      points: [[15, 40], [520, 40], [580, 90], [520, 160], [330, 160], [270, 260], [270, 440], [330, 540],
               [520, 540], [580, 610], [520, 660], [15, 660]]
    - name: inner front pad
      recess: 0 nm
      wall: shallow
      points: [[100, 65], [250, 65], [250, 325], [100, 325], [160, 195]]
    - name: outer front pad
      recess: 0 nm
      wall: shallow
      points: [[100, 375], [250, 375], [250, 635], [100, 635], [160, 505]]
    - name: inner side pad
      recess: 0 nm
      wall: shallow
      points: [[410, 60], [510, 60], [545, 92], [510, 140], [410, 140], [450, 100]]
    - name: outer side pad
      recess: 0 nm
      wall: shallow
      points: [[410, 560], [510, 560], [545, 608], [510, 640], [410, 640], [450, 600]]
    - name: trailing step
      recess: step
      wall: [deep, deep, null, deep, deep]      # one for the edge from each point; null is vertical
      points: [[590, 350], [670, 235], [835, 235], [835, 465], [670, 465]]
    - name: trailing pad
      recess: 0 nm
      wall: [shallow, shallow, null, shallow, shallow, shallow, shallow]
      points: [[710, 260], [805, 260], [835, 295], [835, 405], [805, 440], [710, 440], [770, 350]]
  points_of_interest:
    - {name: transducer, at: [830 um, 350 um]}
disk:
  rotation: 7200 rpm
  radius: 24 mm
  skew: 3 deg
suspension:
  load: 2.5 gf
  load_point: [480 um, 350 um]
