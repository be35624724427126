// A lamp at the pointer, whose rays stop at the first wall that they hit.

import { countDifferences } from "../count.js";
import { palette } from "../palette.js";
import { castRays } from "../plain/rays.js";

const RAYS = 4096;
const RAYS_PER_LINE = 16; // All the rays outline the light, and a few are drawn as lines too.
const LAMP_RADIUS = 6;

// The plain loop would hold up the page if it cast them all. Its sample is 16 fans of 64
// neighbours, since scattered rays would cost it more in mispredicted branches.
const SAMPLE = Array.from({ length: RAYS }, (_, i) => i).filter((i) => i % 256 < 64);

// The light's opacity, as two hex digits, from the lamp (0) to the rim of its glow (1).
const FALLOFF = [[0, "c0"], [0.1, "70"], [0.35, "34"], [1, "10"]];

export class Rays {
  static hasWalls = true;

  invitation = "Carry the lamp with your pointer.";
  explanation =
    `In every frame, each of ${RAYS.toLocaleString("en")} rays finds the first wall in its way.`;
  unit = "Rays cast a second";
  method =
    "The plain loop is timed on a quarter of the rays, and is not exact. It checks every wall’s " +
    "box, and among few walls it can win. Only bulkhit has an index: given a grid that suits " +
    "this level, the loop would win among many too.";

  time = 0;
  carried = false;

  constructor(bulkhit, world, level) {
    this.bulkhit = bulkhit;
    this.level = level;
    this.rayLength = Math.hypot(world.width, world.height);
    this.endX = bulkhit.array(Float32Array, RAYS);
    this.endY = bulkhit.array(Float32Array, RAYS);
    this.wall = bulkhit.array(BigInt64Array, RAYS);
    this.fraction = bulkhit.array(Float32Array, RAYS);
    this.plain = {
      endX: new Float32Array(SAMPLE.length),
      endY: new Float32Array(SAMPLE.length),
      wall: new Int32Array(SAMPLE.length),
      fraction: new Float32Array(SAMPLE.length),
    };
    // These hold the one point that moveLamp() tests.
    this.probe = {
      x: bulkhit.array(Float32Array, 1),
      y: bulkhit.array(Float32Array, 1),
      overlaps: bulkhit.array(Uint8Array, 1),
    };
    this.followRoad();
  }

  runBulkhit() {
    const { level, lamp, endX, endY, wall, fraction } = this;
    this.bulkhit.castRays(level.index, lamp.x, lamp.y, RAYS, endX, endY, wall, fraction);
    return RAYS;
  }

  runPlain() {
    const { endX, endY, wall, fraction } = this.plain;
    castRays(this.level, this.lamp.x, this.lamp.y, SAMPLE.length, endX, endY, wall, fraction);
    return SAMPLE.length;
  }

  figures() {
    const lit = new Set(this.wall.filter((wall) => wall >= 0));
    const sampled = SAMPLE.map((ray) => this.wall[ray]);
    return [
      { label: `of ${this.level.count.toLocaleString("en")} walls are lit`, value: lit.size },
      { label: "differ in the sample", value: countDifferences(this.plain.wall, sampled) },
    ];
  }

  point(at) {
    this.carried = true;
    this.moveLamp(at);
  }

  // The lamp waits outside while the pointer crosses a wall.
  moveLamp(at) {
    const { x, y, overlaps } = this.probe;
    [x[0], y[0]] = [at.x, at.y];
    this.bulkhit.markOverlaps(this.level.index, 1, x, y, 0, overlaps);
    if (!overlaps[0]) this.lamp = { x: x[0], y: y[0] };
  }

  followRoad() {
    this.moveLamp(this.level.layout.road(3.6 + 0.18 * this.time));
  }

  step(seconds) {
    this.time += seconds;
    if (!this.carried) this.followRoad();
    for (let i = 0; i < RAYS; i++) {
      const angle = (2 * Math.PI * i) / RAYS + 0.04 * this.time;
      this.endX[i] = this.lamp.x + this.rayLength * Math.cos(angle);
      this.endY[i] = this.lamp.y + this.rayLength * Math.sin(angle);
    }
    SAMPLE.forEach((ray, i) => {
      this.plain.endX[i] = this.endX[ray];
      this.plain.endY[i] = this.endY[ray];
    });
    this.runBulkhit();
  }

  // Returns where a ray stops.
  tip(i) {
    const { x, y } = this.lamp;
    const fraction = this.wall[i] < 0 ? 1 : this.fraction[i];
    return [x + fraction * (this.endX[i] - x), y + fraction * (this.endY[i] - y)];
  }

  draw(context) {
    const { x, y } = this.lamp;
    const tips = Array.from({ length: RAYS }, (_, i) => this.tip(i));
    const light = context.createRadialGradient(x, y, 0, x, y, 0.6 * this.rayLength);
    for (const [offset, opacity] of FALLOFF) light.addColorStop(offset, palette.hit + opacity);
    context.fillStyle = context.strokeStyle = light;
    context.beginPath();
    for (const tip of tips) context.lineTo(...tip);
    context.fill();

    context.lineWidth = 1;
    for (let i = 0; i < RAYS; i += RAYS_PER_LINE) {
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(...tips[i]);
      context.stroke();
    }

    this.level.draw(context);
    context.fillStyle = palette.hit;
    for (const [tipX, tipY] of tips) context.fillRect(tipX - 1, tipY - 1, 2, 2);

    context.fillStyle = palette.text;
    context.beginPath();
    context.arc(x, y, LAMP_RADIUS, 0, 2 * Math.PI);
    context.fill();
  }
}
