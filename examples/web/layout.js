// Decides where a level's walls stand. A wall is a polygon, as a list of [x, y].

import { Random } from "./random.js";

const BORDER = 8; // The thickness of the four walls just outside the picture.
const PASSAGE = 15; // The least space between two obstacles.
const ROAD_HALF_WIDTH = 30;
const CELL = 12; // Each stone of the gravel has a square of this size to itself.
const STONE_GAP = 4.5; // The least space round a stone. A circle of the swarm just fits through.

const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
const series = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const rectangle = (x0, y0, x1, y1) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];

// Each of these shapes fits in the unit circle.
const regular = (sides) => series(sides, (i) => polar(1, (2 * Math.PI * i) / sides));
const star = (tips) => series(2 * tips, (i) => polar(i % 2 ? 0.55 : 1, (Math.PI * i) / tips));
const bar = rectangle(-0.98, -0.11, 0.98, 0.11);
const chevron = [[-0.9, -0.4], [0, 0.3], [0.9, -0.4], [0.9, -0.1], [0, 0.6], [-0.9, -0.1]];
const arc = (radius) => series(17, (i) => polar(radius, i * 0.22));
const crescent = [...arc(1), ...arc(0.8).reverse()];

const LARGE_SHAPES = [crescent, star(5), regular(6), chevron, crescent, bar, star(8)];
const SMALL_SHAPES = [regular(3), regular(4), regular(6), regular(12)];
const STONES = [regular(5), regular(6), regular(7)];

const keepsClearOf = (discs, x, y, radius) =>
  discs.every((disc) => (x - disc.x) ** 2 + (y - disc.y) ** 2 > (disc.radius + radius) ** 2);

export class Layout {
  footprints = []; // A disc round each wall, except those of the border.
  random = new Random(7);

  constructor(world, { gravel }) {
    this.world = world;
    const { width, height } = world;
    this.walls = [
      rectangle(-BORDER, -BORDER, width + BORDER, 0),
      rectangle(-BORDER, height, width + BORDER, height + BORDER),
      rectangle(-BORDER, 0, 0, height),
      rectangle(width, 0, width + BORDER, height),
    ];
    const roadPoints = series(120, (i) => this.road((Math.PI * i) / 60));
    const road = roadPoints.map((at) => ({ ...at, radius: ROAD_HALF_WIDTH }));
    this.scatterObstacles(road);
    if (gravel) this.scatterGravel(road);
  }

  // Returns a point of the oval road that is kept free of walls. Scenes follow it when left alone.
  road(angle) {
    const { width, height } = this.world;
    return {
      x: width * (0.5 + 0.24 * Math.cos(angle)),
      y: height * (0.5 + 0.21 * Math.sin(angle)),
    };
  }

  // Tells whether a disc lies in the world, and clear of every wall's footprint.
  hasRoom(x, y, radius) {
    const { width, height } = this.world;
    const inWorld = Math.min(x, y, width - x, height - y) > radius;
    return inWorld && keepsClearOf(this.footprints, x, y, radius);
  }

  // Adds the next of these shapes, turned at random.
  addWall(shapes, x, y, radius) {
    const shape = shapes[this.footprints.length % shapes.length];
    const [cos, sin] = polar(radius, this.random.angle());
    this.walls.push(shape.map(([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v]));
    this.footprints.push({ x, y, radius });
  }

  // Drops ever smaller shapes at random, and keeps those that land on free ground.
  scatterObstacles(road) {
    const { random, world } = this;
    const tries = (world.width * world.height) / 3000;
    for (let i = 0; i < tries; i++) {
      const radius = 7 + 62 * (1 - i / tries) ** 5;
      const x = random.between(0, world.width), y = random.between(0, world.height);
      if (keepsClearOf(road, x, y, radius) && this.hasRoom(x, y, radius + PASSAGE)) {
        this.addWall(radius > 24 ? LARGE_SHAPES : SMALL_SHAPES, x, y, radius);
      }
    }
  }

  // Lays banks of small stones, and leaves the ground between them open.
  scatterGravel(road) {
    const { random, world } = this;
    const taken = [...road, ...this.footprints];
    for (let row = 0; row < Math.floor(world.height / CELL); row++) {
      // Each row is shifted at random, so that the stones form no columns.
      const top = row * CELL;
      for (let left = random.between(0, CELL); left + CELL <= world.width; left += CELL) {
        const depth = this.gravelDepth(left, top);
        if (depth < random.between(0, 0.3)) continue;
        const radius = 1.6 + 2 * Math.min(depth, 1) * random.between(0.3, 1);
        const margin = radius + STONE_GAP / 2;
        const x = left + random.between(margin, CELL - margin);
        const y = top + random.between(margin, CELL - margin);
        if (keepsClearOf(taken, x, y, radius + STONE_GAP)) this.addWall(STONES, x, y, radius);
      }
    }
  }

  // This is positive on a bank. The banks wind, and grow towards the edges of the world.
  gravelDepth(x, y) {
    const { width, height } = this.world;
    const fromCentre = Math.hypot(x / width - 0.5, y / height - 0.5);
    const waves = Math.sin(x / 55 + 2 * Math.sin(y / 110)) * Math.cos(y / 60 + Math.sin(x / 90));
    return waves + 2.4 * (fromCentre - 0.38);
  }
}
