// These run in the page. Each judges a scene's answers, and returns counts for the test to check.

import { firstHit, holds, isNear, point, polygon, touches } from "./exact.js";

const countRows = (column, test) => column.reduce((sum, _, i) => sum + Number(test(i)), 0);

function wallsOf({ count, starts, x, y }) {
  const part = (column, w) => column.subarray(starts[w], starts[w + 1]);
  return Array.from({ length: count }, (_, w) => polygon(part(x, w), part(y, w)));
}

// Returns a function that lists the walls that may be within a radius of a point in the world.
function wallFinder(walls, radius) {
  const size = 16, cells = new Map();
  return (x, y) => {
    const column = Math.floor(x / size), row = Math.floor(y / size), key = 1000 * row + column;
    if (!cells.has(key)) {
      const isNearCell = (wall) => isNear(wall, column * size, row * size, size + radius + 1);
      cells.set(key, walls.filter(isNearCell));
    }
    return cells.get(key);
  };
}

// Returns a function that reads the [r, g, b] that the canvas shows at a point of the world.
function readCanvas({ canvas, world }) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const toScreen = (value) => Math.floor((value * width) / world.width);
  return (x, y) => {
    const at = 4 * (toScreen(y) * width + toScreen(x));
    return data.subarray(at, at + 3);
  };
}

// A hit is drawn in amber and a miss in blue, and a pixel that is wrong in red.
const colourName = ([r, g, b]) => (r <= b ? "blue" : r > 2 * g ? "red" : "amber");

// Runs a race, so that the figures are this frame's, and reads them as a visitor would.
function shownFigures(playground) {
  playground.race();
  const numbers = document.querySelectorAll("#figures strong");
  return Array.from(numbers, (number) => Number(number.textContent.replaceAll(",", "")));
}

export function lasso(playground) {
  const { x, y, inside, plainInside, vertexX, vertexY, vertexCount } = playground.scene;
  const shape = polygon(vertexX.subarray(0, vertexCount), vertexY.subarray(0, vertexCount));
  const truth = inside.map((_, i) => holds(shape, x[i], y[i]));
  const wrong = countRows(truth, (i) => inside[i] !== truth[i]);

  // Stars that are well away from the outline must have the colour of their answer.
  const colourAt = readCanvas(playground.stage);
  const miscoloured = countRows(truth.subarray(0, 5000), (i) => {
    if (shape.edges.some((edge) => isNear(edge, x[i], y[i], 6))) return false;
    const [r, , b] = colourAt(x[i], y[i]);
    return truth[i] ? r < b : r > b;
  });
  return {
    points: truth.length,
    vertices: shape.edges.map(({ a }) => [a.x, a.y]),
    inside: countRows(truth, (i) => truth[i]),
    wrong,
    miscoloured,
    shown: shownFigures(playground),
    plainWrong: countRows(plainInside, (i) => plainInside[i] !== truth[i]),
  };
}

// Takes so many steps, and judges every circle after each.
export function circles(playground, steps, seconds) {
  const { scene, stage } = playground;
  const { level, x, y, goalX, goalY, plainX, plainY, rules } = scene;
  const wallsNear = wallFinder(wallsOf(level), rules.radius);
  const room = { left: 0, top: 0, right: stage.world.width, bottom: stage.world.height };
  const [startX, startY] = [x.slice(), y.slice()];
  const isClear = (i) =>
    isNear(room, x[i], y[i], 0) &&
    !wallsNear(x[i], y[i]).some((wall) => touches(wall, x[i], y[i], rules.radius));
  const arrived = (i) => x[i] === goalX[i] && y[i] === goalY[i];
  const plainAgrees = (i) => Math.hypot(plainX[i] - x[i], plainY[i] - y[i]) < 0.25;

  let inWalls = 0, slides = 0, stoppedByNothing = 0;
  for (let step = 0; step < steps; step++) {
    scene.step(seconds);
    inWalls += countRows(x, (i) => !isClear(i));
    slides += countRows(x, (i) => !arrived(i));
    stoppedByNothing += countRows(x, (i) => !arrived(i) && scene.wall[i] < 0);
  }
  return {
    circles: x.length,
    inWalls,
    slides,
    stoppedByNothing,
    moved: countRows(x, (i) => Math.hypot(x[i] - startX[i], y[i] - startY[i]) > 20),
    shown: shownFigures(playground),
    sliding: countRows(x, (i) => scene.wall[i] >= 0),
    slidingInSample: countRows(plainX, (i) => scene.wall[i] >= 0),
    plainElsewhere: countRows(plainX, (i) => !plainAgrees(i)),
  };
}

export function rays(playground) {
  const { level, lamp, endX, endY, wall, fraction, plain, rayLength } = playground.scene;
  const walls = wallsOf(level);
  const from = point(lamp.x, lamp.y);
  const truth = Array.from(endX, (_, i) => firstHit(walls, from, point(endX[i], endY[i])));
  const errors = truth.map(({ over, under }, i) => fraction[i] - Number(over) / Number(under));
  const truthOfSample = (i) =>
    truth.find((_, ray) => endX[ray] === plain.endX[i] && endY[ray] === plain.endY[i]).shape;
  return {
    walls: walls.length,
    lamp: [lamp.x, lamp.y],
    lampInWall: walls.some((shape) => holds(shape, lamp.x, lamp.y)),
    wrong: countRows(truth, (i) => Number(wall[i]) !== truth[i].shape),
    misplaced: countRows(truth, (i) => !(Math.abs(errors[i]) * rayLength < 0.1)),
    lit: new Set(truth.map(({ shape }) => shape)).size,
    shown: shownFigures(playground),
    plainWrong: countRows(plain.wall, (i) => plain.wall[i] !== truthOfSample(i)),
  };
}

export function edge(playground) {
  const { scene } = playground;
  const { x, y, inside, cornerX, cornerY, columns, pixelSize, top } = scene;
  const triangle = polygon(cornerX, cornerY);
  const truth = inside.map((_, i) => holds(triangle, x[i], y[i]));
  const rounded = inside.map((_, i) =>
    triangle.edges.every(({ a, b }) => (a.x - x[i]) * (b.y - y[i]) >= (a.y - y[i]) * (b.x - x[i])),
  );

  // Positive doubles are neighbours if their bits, as integers, are.
  const [bitsX, bitsY] = [x, y].map((column) => new BigInt64Array(column.slice().buffer));
  const isInGrid = (i) =>
    bitsX[i] - bitsX[0] === BigInt(i % columns) &&
    bitsY[0] - bitsY[i] === BigInt(Math.floor(i / columns));

  const colourAt = readCanvas(playground.stage);
  const drawn = (left, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    return colourName(colourAt(left + (column + 0.4) * pixelSize, top + (row + 0.4) * pixelSize));
  };
  const trueColour = (i) => (truth[i] ? "amber" : "blue");
  const plainColour = (i) => (rounded[i] === truth[i] ? trueColour(i) : "red");
  return {
    corners: [...cornerX, ...cornerY],
    pixels: truth.length,
    inside: countRows(truth, (i) => truth[i]),
    offGrid: countRows(truth, (i) => !isInGrid(i)),
    wrong: countRows(truth, (i) => inside[i] !== truth[i]),
    plainWrong: countRows(truth, (i) => rounded[i] !== truth[i]),
    miscoloured:
      countRows(truth, (i) => drawn(scene.bulkhitLeft, i) !== trueColour(i)) +
      countRows(truth, (i) => drawn(scene.plainLeft, i) !== plainColour(i)),
    shown: shownFigures(playground),
  };
}

// Returns the rate that a meter finds for a job of a million tests a second. The clock is a mock,
// which shows only whole milliseconds and is about to tick.
export function meter(Meter) {
  let microseconds = 900;
  performance.now = () => Math.floor(microseconds++ / 1000);
  const measured = new Meter();
  measured.measure(() => {
    microseconds += 110;
    return 110;
  });
  delete performance.now;
  return measured.rate;
}
