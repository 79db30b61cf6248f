// Draws each figure of a report as SVG, from the JSON that figure.cpp writes.
"use strict";

const WIDTH = 640, MAP_WIDTH = 478, LEFT = 66, TOP = 40, INK = "#1c2733", FAINT = "#5d6b7a";
const COLOURS = ["#1f6fc2", "#e8690b", "#1a9660", "#cf2f4c", "#8351c4", "#0aa2b5", "#b58a00", "#d457ae", "#6b7d1c"];
const PALETTES = {
  metal: ["#fbfcfd", "#d3dbe4", "#9dabbb", "#66778c", "#3a4859"],
  pale: ["#fffef8", "#dff0e4", "#a8dcd8", "#6bbbd6", "#5b8fd0"],
  sequential: ["#fdf6c9", "#b5e09b", "#4dbd9c", "#2189ac", "#30559f", "#2f2c70"],
  diverging: ["#143d80", "#2c6fb7", "#69a8d6", "#b7d7ea", "#fafaf7", "#fddb8c", "#f58b3c", "#c92d39", "#540f3d"],
};

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const brief = (value, digits) => {
  const size = Math.abs(value), short = Number(value.toPrecision(digits));
  return (size !== 0 && (size < 1e-3 || size >= 1e6) ? short.toExponential() : String(short)).replace("e+", "e");
};

/** Adds an SVG element. Its words are only ever text. */
function add(parent, name, attributes, words = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = words;
  parent?.append(node);
  return node;
}

// Scales

function extent(lists, log = false) {
  let low = Infinity, high = -Infinity;
  for (const list of lists) {
    for (const value of list) {
      if (value === null || (log && value <= 0)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  if (low > high) return [1, 10];
  const pad = high - low > 1e-9 * Math.abs(high) ? 0 : Math.abs(high) / 20 || 1;
  return [low - pad, high + pad];
}

function evenTicks(low, high, count) {
  const rough = (high - low) / count, decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * [1, 2, 5, 10].find((factor) => factor * decade >= rough * 0.999);
  const first = Math.ceil(low / step - 1e-6);
  return Array.from({ length: Math.floor(high / step + 1e-6) - first + 1 }, (_, k) => (first + k) * step);
}

/** Zero, then powers of ten, then their doubles and halves, as far as there is room. */
function decadeTicks(low, high, smallest, place, room) {
  const ticks = [], top = Math.ceil(Math.log10(Math.max(-low, high)));
  const offer = (value) => {
    if (value >= low && value <= high && ticks.every((tick) => Math.abs(place(tick) - place(value)) >= room)) {
      ticks.push(value);
    }
  };
  offer(0);
  for (const factor of [1, 2, 5]) {
    for (let power = top; power >= Math.floor(Math.log10(smallest)); --power) {
      for (const sign of [1, -1]) offer(sign * factor * 10 ** power);
    }
  }
  return ticks;
}

/** Maps values to pixels. It is logarithmic with `log`, or beyond a `knee`. */
function makeScale([low, high], from, to, { log, knee }) {
  const warp = log ? Math.log : knee ? (value) => Math.asinh(value / knee) : (value) => value;
  const unwarp = log ? Math.exp : knee ? (value) => knee * Math.sinh(value) : (value) => value;
  const start = warp(low), slope = (to - from) / (warp(high) - start);
  const scale = (value) => from + (warp(value) - start) * slope;
  scale.warp = warp;
  scale.value = (pixel) => unwarp(start + (pixel - from) / slope);
  scale.ticks = (room) => {
    const bent = (log || knee) && warp(high) - start > 2.5;
    return bent ? decadeTicks(low, high, log ? low : knee, scale, room * 0.7)
                : evenTicks(low, high, Math.max(4, Math.abs(to - from) / room));
  };
  return scale;
}

// Colour maps

/** The inverse of `packed` in figure.cpp. */
function unpack({ packed, x, y }) {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  let next = 0;
  const count = () => {
    const digit = letters.indexOf(packed[next++]);
    return digit < 32 ? digit : digit - 32 + 32 * count();
  };
  const whole = new Int32Array(x.length * y.length);
  for (let k = 0; k < whole.length; ++k) {
    const miss = count();
    if (miss === 0) k += count();
    else whole[k] = miss % 2 ? -(miss + 1) / 2 : miss / 2;
  }
  for (const step of [1, x.length]) for (let k = step; k < whole.length; ++k) whole[k] += whole[k - step];
  return new Float32Array(whole.map((each) => (each < 0 ? (-each << 12) | (1 << 31) : each << 12)).buffer);
}

/** The cell that holds a position and how far across it that lies, or null beyond the nodes. */
function locate(nodes, position) {
  if (!(position >= nodes[0] && position <= nodes.at(-1))) return null;
  let low = 0, high = nodes.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (nodes[middle] <= position) low = middle;
    else high = middle;
  }
  return [low, (position - nodes[low]) / (nodes[high] - nodes[low]) || 0];
}

function interpolate(values, nx, column, row) {
  const k = row[0] * nx + column[0], s = column[1], t = row[1];
  return (1 - t) * ((1 - s) * values[k] + s * values[k + 1]) + t * ((1 - s) * values[k + nx] + s * values[k + nx + 1]);
}

/** Gives the field its values, and each value's shade: a place among 1024 colours. */
function prepare(field) {
  field.values = unpack(field);
  field.range = extent([field.values]);
  const { warp } = makeScale(field.range, 0, 1, field), [low, high] = field.range.map(warp);
  // A weak side of a diverging map gets more colour than its share, so that it shows.
  const reach = (side, other) => Math.max(side, other / 4);
  const share = field.palette !== "diverging"
    ? (level) => (level - low) / (high - low)
    : (level) => 0.5 + (0.5 * level) / (level < 0 ? reach(-low, high) : reach(high, -low));
  field.shade = (value) => clamp(share(warp(value)), 0, 1) * 1023;
  field.shades = field.values.map(field.shade);
  const stops = PALETTES[field.palette].map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  field.colours = new Uint32Array(Uint8Array.from({ length: 4096 }, (_, k) => {
    const place = ((k >> 2) / 1024) * (stops.length - 1), stop = Math.floor(place), channel = k % 4;
    const from = stops[stop][channel], to = stops[stop + 1][channel];
    return channel === 3 ? 255 : from + (place - stop) * (to - from);
  }).buffer);
}

/** Fills a box with `shadeAt(column, row)`, at two dots a pixel; null leaves a dot clear. */
function addImage(parent, box, colours, shadeAt) {
  const canvas = document.createElement("canvas");
  const width = (canvas.width = 2 * box.width), height = (canvas.height = 2 * box.height);
  const image = new ImageData(width, height), dots = new Uint32Array(image.data.buffer);
  for (let row = 0; row < height; ++row) {
    for (let column = 0; column < width; ++column) {
      const shade = shadeAt(column, row);
      if (shade !== null) dots[row * width + column] = colours[Math.round(shade)];
    }
  }
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  add(parent, "image", box).setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", canvas.toDataURL());
}

function drawField(svg, field, { box, x, y }) {
  const cells = (nodes, scale, start, size) =>
    Array.from({ length: 2 * size }, (_, dot) => locate(nodes, scale.value(start + (dot + 0.5) / 2)));
  const columns = cells(field.x, x, box.x, box.width), rows = cells(field.y, y, box.y, box.height);
  addImage(svg, box, field.colours, (column, row) =>
    columns[column] && rows[row] && interpolate(field.shades, field.x.length, columns[column], rows[row]));

  const bar = { x: box.x + box.width + 14, y: box.y, width: 14, height: box.height }, right = bar.x + bar.width;
  const scale = makeScale(field.range, bar.y + bar.height, bar.y, field);
  addImage(svg, bar, field.colours, (_, row) => field.shade(scale.value(bar.y + (row + 0.5) / 2)));
  add(svg, "rect", { ...bar, fill: "none", stroke: FAINT });
  for (const tick of scale.ticks(40)) {
    add(svg, "path", { d: `M${right} ${scale(tick)}h4`, stroke: FAINT });
    add(svg, "text", { x: right + 7, y: scale(tick) + 4, fill: FAINT }, brief(tick, 6));
  }
  addUpright(svg, right + 62, bar.y + bar.height / 2, field.label);
}

// Axes and series

function addUpright(svg, x, y, words) {
  add(svg, "text", { transform: `translate(${x} ${y}) rotate(-90)`, "text-anchor": "middle", "font-size": 13 }, words);
}

function drawAxes(svg, figure, { box, x, y }) {
  const bottom = box.y + box.height;
  const rule = (d) => figure.plan || add(svg, "path", { d, stroke: "#e9edf1" });
  for (const tick of x.ticks(62)) {
    rule(`M${x(tick)} ${box.y}V${bottom}`);
    add(svg, "path", { d: `M${x(tick)} ${bottom}v4`, stroke: FAINT });
    add(svg, "text", { x: x(tick), y: bottom + 18, "text-anchor": "middle", fill: FAINT }, brief(tick, 8));
  }
  for (const tick of y.ticks(38)) {
    rule(`M${box.x} ${y(tick)}h${box.width}`);
    add(svg, "path", { d: `M${box.x} ${y(tick)}h-4`, stroke: FAINT });
    add(svg, "text", { x: box.x - 7, y: y(tick) + 4, "text-anchor": "end", fill: FAINT }, brief(tick, 8));
  }
  add(svg, "rect", { ...box, fill: "none", stroke: FAINT });
  const below = { x: box.x + box.width / 2, y: bottom + 38 };
  add(svg, "text", { ...below, "text-anchor": "middle", "font-size": 13 }, figure.x.label);
  addUpright(svg, box.x - LEFT + 12, box.y + box.height / 2, figure.y.label);
}

/** The series in pixels, as its unbroken runs of points. */
function runsOf(series, { x, y }) {
  const runs = [[]];
  series.y.forEach((value, k) => {
    const point = [x(series.x[k] ?? NaN), y(value ?? NaN)];
    if (point.every(Number.isFinite)) runs.at(-1).push(point);
    else runs.push([]);
  });
  return runs.filter((run) => run.length > 0);
}

function arrowheads(run) {
  let travelled = 45, path = "";
  for (let k = 1; k < run.length; ++k) {
    const dx = run[k][0] - run[k - 1][0], dy = run[k][1] - run[k - 1][1], length = Math.hypot(dx, dy);
    if ((travelled += length) < 70) continue;
    travelled = 0;
    const u = dx / length, v = dy / length;
    path += `M${run[k]}l${2.4 * v - 6 * u} ${-2.4 * u - 6 * v}l${-4.8 * v} ${4.8 * u}z`;
  }
  return path;
}

function drawSeries(layer, series, view) {
  const runs = runsOf(series, view), { colour } = series;
  const spelled = (point) => point.map((each) => each.toFixed(1)).join(" ");
  const line = (stroke, width, more = {}, end = "") => add(layer, "path", {
    d: runs.map((run) => `M${run.map(spelled).join("L")}${end}`).join(""), stroke, "stroke-width": width, ...more });
  const dots = (stroke, width, more = {}) => add(layer, "path", {
    d: runs.flat().map((point) => `M${spelled(point)}h0.01`).join(""), stroke, "stroke-width": width, ...more });
  const crowded = series.y.length > 400;
  ({
    line: () => line(colour, crowded ? 1.2 : 1.8),
    marked: () => [line(colour, 1.8), crowded || dots(colour, 6)],
    dots: () => (crowded ? dots(colour, 2.5, { opacity: 0.6 }) : dots(colour, 6)),
    rail: () => [line(colour, 1.6, {}, "z"), dots("#fff", 7), dots(colour, 5)],
    outline: () => line(INK, 0.6, { opacity: 0.6 }, "z"),
    limit: () => line(colour, 1.8, { "stroke-dasharray": "6 5" }),
    mesh: () => line("#33597f", 0.35),
    arrows: () => [line(INK, 0.8), add(layer, "path", { d: runs.map(arrowheads).join(""), fill: INK })],
    bars: () => series.y.forEach((count, k) => add(layer, "rect", {
      x: view.x(series.x[k]), width: view.x(series.x[k + 1]) - view.x(series.x[k]), y: view.y(count),
      height: view.y(0) - view.y(count), fill: colour, stroke: "#fff", "stroke-width": 0.6 })),
    mark: () => {
      dots("#fff", 9);
      dots(INK, 6);
      for (const [x, y] of runs.flat()) {
        // Of labels that would overlap, the first shows until zooming parts them.
        if (view.labelled.some(([u, v]) => Math.abs(u - x) < 70 && Math.abs(v - y) < 13)) continue;
        view.labelled.push([x, y]);
        const [shift, anchor] = x > view.box.x + view.box.width / 2 ? [-8, "end"] : [8, "start"];
        const place = { x: x + shift, y: Math.max(y + 4, view.box.y + 12), "text-anchor": anchor };
        add(layer, "text", { ...place, stroke: "#fff", "stroke-width": 4.5 }, series.name);
        add(layer, "text", { ...place, fill: INK }, series.name);
      }
    },
  })[series.style]();
}

/** Returns the height that it reaches. */
function drawLegend(svg, named, top) {
  const most = 12;
  let x = LEFT, y = top;
  for (const [k, series] of named.slice(0, most + 1).entries()) {
    const words = k < most ? series.name.slice(0, 70) : `and ${named.length - most} more`;
    const width = 30 + 6.2 * words.length;
    if (x > LEFT && x + width > WIDTH) [x, y] = [LEFT, y + 18];
    if (k < most) add(svg, "rect", { x, y: y + 4, width: 12, height: 4, rx: 2, fill: series.colour });
    add(svg, "text", { x: x + 17, y: y + 10 }, words);
    x += width;
  }
  return named.length > 0 ? y + 18 : top;
}

// Figures

/** The ranges that show everything. */
function wholeRanges(figure) {
  const bars = figure.series.some((series) => series.style === "bars");
  return ["x", "y"].map((axis) => {
    const lists = [...figure.series.map((series) => series[axis]), figure.field?.[axis] ?? []];
    const range = extent(lists, figure[axis].log), scale = makeScale(range, 0, 1, figure[axis]);
    const lines = figure.series.every((series) => series.style === "line");
    const margin = figure.plan || figure.field || (axis === "x" && lines) ? 0 : 0.04;
    const [low, high] = margin ? [scale.value(-margin), scale.value(1 + margin)] : range;
    return [bars && axis === "y" ? 0 : low, high];
  });
}

function frame(figure, [across, up]) {
  if (!figure.plan) return { x: LEFT, y: TOP, width: figure.field ? MAP_WIDTH : 560, height: 270 };
  const shape = clamp((up[1] - up[0]) / (across[1] - across[0]), 0.36, 3);
  const width = Math.round(Math.min(MAP_WIDTH, 420 / shape));
  return { x: LEFT + Math.round((MAP_WIDTH - width) / 2), y: TOP, width, height: Math.round(width * shape) };
}

/** Replaces the content of `svg`, and returns the frame and scales that it used. */
function draw(svg, figure, box, ranges) {
  const view = {
    box,
    labelled: [],
    x: makeScale(ranges[0], box.x, box.x + box.width, figure.x),
    y: makeScale(ranges[1], box.y + box.height, box.y, figure.y),
  };
  svg.replaceChildren();
  add(svg, "rect", { width: "100%", height: "100%", fill: "#fff" });
  add(svg, "text", { x: 2, y: 18, "font-size": 15, "font-weight": "bold" }, figure.title);
  if (figure.field) drawField(svg, figure.field, view);
  drawAxes(svg, figure, view);
  // An inner svg clips. It is a little larger than the frame, so that a corner on the frame shows whole.
  const clip = { x: box.x - 3, y: box.y - 3, width: box.width + 6, height: box.height + 6 };
  const layer = add(svg, "svg", { ...clip, viewBox: Object.values(clip).join(" "), fill: "none",
                                  "stroke-linecap": "round", "stroke-linejoin": "round" });
  for (const series of figure.series) drawSeries(layer, series, view);
  const named = figure.series.filter((series) => series.colour && series.name);
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${drawLegend(svg, named, box.y + box.height + 48)}`);
  return view;
}

/** What lies under the pointer: a point of a series if one is near, or else the field. */
function readout(figure, view, pointer) {
  let best = null, distance = figure.plan || figure.field ? 7 : 40;
  for (const series of figure.series.filter((each) => each.colour || each.style === "mark")) {
    series.y.forEach((value, k) => {
      const away = Math.hypot(view.x(series.x[k] ?? NaN) - pointer.x, view.y(value ?? NaN) - pointer.y);
      if (away < distance) [best, distance] = [{ series, k }, away];
    });
  }
  const [x, y] = ["x", "y"].map((axis) => (best ? best.series[axis][best.k] : view[axis].value(pointer[axis])));
  const lines = [`${figure.x.label}: ${brief(x, best ? 7 : 4)}`, `${figure.y.label}: ${brief(y, best ? 7 : 4)}`];
  if (best?.series.style === "rail") lines.unshift(`${best.series.name}, point ${best.k + 1}`);
  else if (best?.series.name) lines.unshift(best.series.name);
  const { field } = figure, column = field && locate(field.x, x), row = field && locate(field.y, y);
  if (column && row) lines.push(`${field.label}: ${brief(interpolate(field.values, field.x.length, column, row), 3)}`);
  return lines.join("\n");
}

/** The ranges within a dragged box. A plan keeps its proportions. */
function zoomed(figure, { box, x, y }, from, to) {
  let across = Math.abs(to.x - from.x) / box.width, up = Math.abs(to.y - from.y) / box.height;
  if (figure.plan) across = up = Math.max(across, up);
  if (Math.min(across, up) < 0.015) return null;
  const around = (scale, middle, reach) => [scale.value(middle - reach / 2), scale.value(middle + reach / 2)];
  const ranges = [around(x, (from.x + to.x) / 2, across * box.width), around(y, (from.y + to.y) / 2, -up * box.height)];
  return ranges.every(([low, high]) => high - low > 1e-8 * Math.abs(high)) ? ranges : null;
}

async function save(svg, title, format) {
  const copy = svg.cloneNode(true), { width, height } = svg.viewBox.baseVal;
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const source = new XMLSerializer().serializeToString(copy);
  let blob = new Blob([source], { type: "image/svg+xml" });
  if (format === "png") {
    const image = new Image(), canvas = new OffscreenCanvas(3 * width, 3 * height);
    image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
    await image.decode();
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    blob = await canvas.convertToBlob();
  }
  const download = `${title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.${format}`;
  Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(blob) }).click();
}

function show(holder) {
  const figure = JSON.parse(holder.querySelector("script").textContent);
  figure.series.filter((series) => ["line", "marked", "dots", "bars", "limit", "rail"].includes(series.style))
    .forEach((series, k) => (series.colour = COLOURS[k % COLOURS.length]));
  if (figure.field) prepare(figure.field);
  const svg = add(null, "svg", { role: "img", "aria-label": figure.title, fill: INK, "font-size": 12,
                                 "font-family": "Helvetica, Arial, sans-serif" });
  const menu = document.createElement("menu"), output = document.createElement("output");
  holder.prepend(svg, menu, output);
  for (const format of ["png", "svg"]) {
    menu.append(Object.assign(document.createElement("button"), {
      textContent: format.toUpperCase(), title: "Save this figure", onclick: () => save(svg, figure.title, format) }));
  }

  const whole = wholeRanges(figure), box = frame(figure, whole);
  let view = draw(svg, figure, box, whole), drag = null;
  const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const inside = ({ x, y }) =>
    x >= box.x - 4 && x <= box.x + box.width + 4 && y >= box.y - 4 && y <= box.y + box.height + 4;
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || !inside(place(event))) return;
    svg.setPointerCapture(event.pointerId);
    drag = { from: place(event), outline: add(svg, "path", { fill: "#1f6fc233", stroke: "#1f6fc2" }) };
  };
  svg.onpointermove = (event) => {
    const at = place(event), corner = holder.getBoundingClientRect();
    drag?.outline.setAttribute("d", `M${drag.from.x} ${drag.from.y}H${at.x}V${at.y}H${drag.from.x}z`);
    output.textContent = inside(at) && !drag ? readout(figure, view, at) : "";
    output.style.left = `${event.clientX - corner.left + (at.x > WIDTH / 2 ? -14 - output.offsetWidth : 14)}px`;
    output.style.top = `${event.clientY - corner.top + 14}px`;
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    const ranges = drag && event.type === "pointerup" && zoomed(figure, view, drag.from, place(event));
    drag?.outline.remove();
    drag = null;
    if (ranges) view = draw(svg, figure, box, ranges);
  };
  svg.onpointerleave = () => (output.textContent = "");
  svg.ondblclick = () => (view = draw(svg, figure, box, whole));
}

document.querySelectorAll("figure").forEach(show);
