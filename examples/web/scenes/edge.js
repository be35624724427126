// One edge of a triangle, magnified until neighbouring pixels are neighbouring doubles.

import { countDifferences } from "../count.js";
import { palette } from "../palette.js";
import { fillTriangle } from "../plain/triangle.js";

// The edge runs through (CENTRE, CENTRE). The doubles from 0.5 to 1 are all one ULP apart.
const CENTRE = 0.75;
const ULP = 2 ** -53;

// The corners, as distances from that centre along the edge and across it.
const CORNERS = [[-11, 0], [13, 0], [3, 9]];

const COLUMNS = 64;
const MARGIN = 28;
const CAPTION_HEIGHT = 64;
const PIXELS_A_SECOND = 5; // How quickly the view travels along the edge.

function drawCaption(context, text, x, y, colour) {
  context.font = `500 24px ${getComputedStyle(context.canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

export class Edge {
  invitation = "Drag to turn the edge.";
  explanation =
    "Neighbouring pixels are neighbouring doubles, and rounding puts the red ones on the " +
    "wrong side.";
  unit = "Pixels tested a second";
  method =
    "The plain loop takes the sign of the usual cross product, in doubles as bulkhit does. Every " +
    "pixel here is too near the edge for bulkhit’s quick test, so it works each one out exactly. " +
    "That is its slow path, which ordinary points seldom take.";

  angle = 0.6;
  travel = 0;

  constructor(bulkhit, world) {
    this.bulkhit = bulkhit;
    this.world = world;
    this.columns = COLUMNS;
    this.pixelSize = (world.width - 3 * MARGIN) / 2 / COLUMNS;
    this.rows = Math.floor((0.58 * world.height) / this.pixelSize);
    this.top = world.height - CAPTION_HEIGHT - this.rows * this.pixelSize;
    this.plainLeft = MARGIN;
    this.bulkhitLeft = (world.width + MARGIN) / 2;

    this.count = COLUMNS * this.rows;
    this.cornerX = bulkhit.array(Float64Array, 3);
    this.cornerY = bulkhit.array(Float64Array, 3);
    this.x = bulkhit.array(Float64Array, this.count);
    this.y = bulkhit.array(Float64Array, this.count);
    this.inside = bulkhit.array(Uint8Array, this.count);
    this.plainInside = new Uint8Array(this.count);
  }

  runBulkhit() {
    this.bulkhit.fillTriangle(this.cornerX, this.cornerY, this.count, this.x, this.y, this.inside);
    return this.count;
  }

  runPlain() {
    fillTriangle(this.cornerX, this.cornerY, this.count, this.x, this.y, this.plainInside);
    return this.count;
  }

  figures() {
    const wrong = countDifferences(this.plainInside, this.inside);
    return [
      { label: "pixels in each view", value: this.count },
      { label: "are on the wrong side", value: wrong, alarming: true },
    ];
  }

  press(at) {
    this.grip = { ...at, angle: this.angle };
  }

  drag(at) {
    const { x, y, angle } = this.grip;
    this.angle = angle + (Math.PI * (x - at.x + y - at.y)) / this.world.width;
  }

  step(seconds) {
    // The direction is cut to 44 bits, so that the corners are computed without rounding. The edge
    // then runs exactly through the centre, and stays in view.
    const cut = (value) => Math.round(value * 2 ** 44) / 2 ** 44;
    const cos = cut(Math.cos(this.angle)), sin = cut(Math.sin(this.angle));
    CORNERS.forEach(([along, across], k) => {
      this.cornerX[k] = CENTRE + along * cos - across * sin;
      this.cornerY[k] = CENTRE + along * sin + across * cos;
    });

    this.travel += PIXELS_A_SECOND * seconds;
    const left = Math.round(this.travel * cos - COLUMNS / 2);
    const top = Math.round(this.travel * sin + this.rows / 2);
    for (let i = 0; i < this.count; i++) {
      this.x[i] = CENTRE + (left + (i % COLUMNS)) * ULP;
      this.y[i] = CENTRE + (top - Math.floor(i / COLUMNS)) * ULP;
    }
    this.runBulkhit();
    this.runPlain();
  }

  draw(context) {
    this.drawOverview(context);
    this.drawView(context, this.plainLeft, "Plain doubles", this.plainInside);
    this.drawView(context, this.bulkhitLeft, "bulkhit", this.inside);
  }

  // Draws the whole triangle, and a beam from the spot that is magnified to the two views.
  drawOverview(context) {
    const { width } = this.world;
    const x = width / 2, y = 0.44 * this.top, scale = this.top / 32;
    const beam = context.createLinearGradient(0, y, 0, this.top);
    beam.addColorStop(0, palette.outline);
    beam.addColorStop(1, palette.stage);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(MARGIN, this.top);
    context.lineTo(width - MARGIN, this.top);
    context.fillStyle = beam;
    context.fill();

    context.beginPath();
    this.cornerX.forEach((cornerX, k) => {
      context.lineTo(x + scale * (cornerX - CENTRE), y - scale * (this.cornerY[k] - CENTRE));
    });
    context.fillStyle = palette.hit;
    context.fill();

    context.beginPath();
    context.arc(x, y, 8, 0, 2 * Math.PI);
    context.strokeStyle = palette.text;
    context.lineWidth = 2.5;
    context.stroke();

    const quadrillions = Math.round(this.pixelSize / ULP / scale / 1e15);
    drawCaption(context, `magnified ${quadrillions} × 10¹⁵ times`, x, this.top - 24, palette.quiet);
  }

  drawView(context, left, title, inside) {
    const { pixelSize, top } = this;
    const middle = left + (COLUMNS * pixelSize) / 2;
    drawCaption(context, title, middle, this.world.height - CAPTION_HEIGHT / 2, palette.text);

    // The pixels are drawn on whole pixels of the screen, so that they stay sharp.
    const scale = context.getTransform().a;
    const snap = (value) => Math.round(value * scale);
    const seam = pixelSize * scale >= 5 * devicePixelRatio ? 1 : 0;
    const colours = [palette.wall, palette.hit];
    context.save();
    context.resetTransform();
    for (let i = 0; i < this.count; i++) {
      const x = left + (i % COLUMNS) * pixelSize, y = top + Math.floor(i / COLUMNS) * pixelSize;
      const width = snap(x + pixelSize) - snap(x), height = snap(y + pixelSize) - snap(y);
      context.fillStyle = inside[i] === this.inside[i] ? colours[inside[i]] : palette.wrong;
      context.fillRect(snap(x), snap(y), width - seam, height - seam);
    }
    context.restore();
  }
}
