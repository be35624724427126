// A swarm of circles that follows the pointer, and slides along the walls in its way.

import { countOnes } from "../count.js";
import { mix, palette } from "../palette.js";
import { slideCircles } from "../plain/circles.js";
import { Random } from "../random.js";

const CIRCLES = 4000;
const SAMPLE = 500; // The plain loop would hold up the page if it moved them all.
const AGILITY = 2.5; // How quickly a circle takes up the velocity that it wants, per second.
const GLOW_SECONDS = 0.6;
const GLOWS = Array.from({ length: 6 }, (_, i) => mix(palette.miss, palette.hit, i / 5));

export class Circles {
  static hasWalls = true;

  invitation = "Lead the swarm with your pointer.";
  explanation =
    `${CIRCLES.toLocaleString("en")} circles glow as they slide along the walls, and none ever ` +
    "gets into one.";
  unit = "Circles moved a second";
  method =
    `The plain loop is timed on ${SAMPLE} of the circles, and does not prove that they end ` +
    "clear. It checks every wall’s box, and among few walls it can win. Only bulkhit has an " +
    "index: given a grid that suits this level, the loop would win among many too.";

  // A circle may turn along a wall so many times in a step, and stops within the gap of it.
  rules = { radius: 2, turns: 4, gap: 0.01 };
  time = 0;
  pointer = null;

  constructor(bulkhit, world, level) {
    this.bulkhit = bulkhit;
    this.level = level;
    for (const column of ["fromX", "fromY", "goalX", "goalY", "x", "y"]) {
      this[column] = bulkhit.array(Float32Array, CIRCLES);
    }
    this.plainX = new Float32Array(SAMPLE);
    this.plainY = new Float32Array(SAMPLE);
    this.wall = bulkhit.array(BigInt64Array, CIRCLES);
    this.overlaps = bulkhit.array(Uint8Array, CIRCLES);

    const random = new Random(3);
    this.scatter(world, random);
    this.swarm = Array.from({ length: CIRCLES }, () => {
      const orbit = world.width * random.between(0.04, 0.36);
      return { orbit, speed: random.between(110, 220), velocityX: 0, velocityY: 0, glow: 0 };
    });
    this.step(1 / 60); // A page that opens paused needs moves to time, too.
  }

  // Drops the circles at random, and again those that land on a wall. They are in no order, so the
  // first few are a fair sample.
  scatter(world, random) {
    this.overlaps.fill(1);
    do {
      this.overlaps.forEach((overlaps, i) => {
        if (!overlaps) return;
        this.x[i] = random.between(0, world.width);
        this.y[i] = random.between(0, world.height);
      });
    } while (this.countInWalls() > 0);
  }

  // Marks the circles that touch a wall in `overlaps`, and returns their number.
  countInWalls() {
    const { bulkhit, level, x, y, rules, overlaps } = this;
    bulkhit.markOverlaps(level.index, CIRCLES, x, y, rules.radius, overlaps);
    return countOnes(overlaps);
  }

  runBulkhit() {
    const { bulkhit, level, fromX, fromY, goalX, goalY, x, y, wall } = this;
    const { radius, turns, gap } = this.rules;
    bulkhit.slideCircles(
      level.index, CIRCLES, fromX, fromY, goalX, goalY, radius, turns, gap, x, y, wall,
    );
    return CIRCLES;
  }

  runPlain() {
    const { level, fromX, fromY, goalX, goalY, rules, plainX, plainY } = this;
    slideCircles(level, SAMPLE, fromX, fromY, goalX, goalY, rules, plainX, plainY);
    return SAMPLE;
  }

  figures() {
    return [
      { label: "circles are sliding", value: this.wall.filter((wall) => wall >= 0).length },
      { label: "are in a wall", value: this.countInWalls() },
    ];
  }

  point(at) {
    this.pointer = at;
  }

  leave() {
    this.pointer = null;
  }

  // Each circle heads for its own orbit round the lure. It knows nothing of the walls.
  steer(seconds) {
    const lure = this.pointer ?? this.level.layout.road(0.25 * this.time);
    this.swarm.forEach((circle, i) => {
      const dx = lure.x - this.x[i], dy = lure.y - this.y[i];
      const offOrbit = Math.hypot(dx, dy) / circle.orbit - 1;
      // On its orbit it heads at a right angle to the lure. Off it, it veers in or out.
      const heading = Math.atan2(dy, dx) - Math.PI / 2 + Math.atan(2 * offOrbit);
      circle.velocityX += (circle.speed * Math.cos(heading) - circle.velocityX) * AGILITY * seconds;
      circle.velocityY += (circle.speed * Math.sin(heading) - circle.velocityY) * AGILITY * seconds;
      this.goalX[i] = this.x[i] + circle.velocityX * seconds;
      this.goalY[i] = this.y[i] + circle.velocityY * seconds;
    });
  }

  step(seconds) {
    if (seconds === 0) return;
    this.time += seconds;
    this.steer(seconds);
    this.fromX.set(this.x);
    this.fromY.set(this.y);
    this.runBulkhit();

    // The step that was made is the new velocity, so none builds up against a wall.
    this.swarm.forEach((circle, i) => {
      circle.velocityX = (this.x[i] - this.fromX[i]) / seconds;
      circle.velocityY = (this.y[i] - this.fromY[i]) / seconds;
      circle.glow = this.wall[i] >= 0 ? 1 : Math.max(0, circle.glow - seconds / GLOW_SECONDS);
    });
  }

  draw(context) {
    this.level.draw(context);
    GLOWS.forEach((colour, shade) => {
      context.fillStyle = colour;
      this.swarm.forEach((circle, i) => {
        if (Math.round(circle.glow * (GLOWS.length - 1)) !== shade) return;
        context.beginPath();
        context.arc(this.x[i], this.y[i], this.rules.radius, 0, 2 * Math.PI);
        context.fill();
      });
    });
  }
}
