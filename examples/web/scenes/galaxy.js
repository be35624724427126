// The lasso's points, which form a spiral galaxy, and the picture of them.

import { mix, palette, toPixel } from "../palette.js";
import { Random } from "../random.js";

const MOST_PIXELS = 1.6e6; // A larger picture costs more to draw than it adds.
const SHADES = 256;

// Each point is drawn independently of the others, so the first few are a fair sample of all.
export function scatterGalaxy({ width, height }, x, y) {
  const random = new Random(1);
  // These points are [u, v], in a galaxy whose radius is about 1. Its arms are 0 and 1.
  const onArm = (radius, arm, spread) => {
    const angle = Math.PI * arm + 3.3 * Math.log(radius + 0.1) + spread * random.normal();
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  const blur = ([u, v], size) => [u + size * random.normal(), v + size * random.normal()];
  const anyArm = () => Math.floor(random.between(0, 2));
  const clusters = Array.from({ length: 500 }, () =>
    onArm(random.between(0.15, 1.15), anyArm(), 0.16),
  );

  // A star belongs to the core, the halo, a cluster, a faint spur between the arms, or an arm.
  const anyPoint = () => {
    const part = random.between(0, 1);
    if (part < 0.1) return blur([0, 0], random.between(0.02, 0.16));
    if (part < 0.24) return blur([0, 0], 0.55);
    if (part < 0.32) {
      const cluster = Math.floor(random.between(0, clusters.length));
      return blur(clusters[cluster], 0.004 + (0.025 * cluster) / clusters.length);
    }
    const radius = Math.abs(0.5 + 0.33 * random.normal());
    if (part < 0.44) return blur(onArm(radius, anyArm() + 0.5, 0.14), 0.015);
    return blur(onArm(radius, anyArm(), random.between(0.05, 0.42)), 0.012);
  };

  // Tilt the galaxy into the world, and draw again for a star that falls outside.
  for (let i = 0; i < x.length; ) {
    const [u, v] = anyPoint();
    x[i] = width * (0.5 + 0.47 * u + 0.08 * v);
    y[i] = height * (0.5 + 0.45 * v - 0.12 * u);
    if (x[i] > 0 && x[i] < width && y[i] > 0 && y[i] < height) i++;
  }
}

// Returns a table from the number of points on a pixel to its colour. That runs from dark, through
// the given colour, to a share `whitest` of the way to white.
function shades(colour, whitest, usualCount) {
  return Uint32Array.from({ length: SHADES }, (_, count) => {
    const light = count / (count + 2.2 * usualCount);
    const tinted = mix(palette.stage, colour, Math.min(1, 1.5 * light));
    return toPixel(mix(tinted, "#ffffff", whitest * Math.max(0, 3 * light - 2)));
  });
}

export class GalaxyPicture {
  constructor(world, x, y, screenWidth) {
    const scale = Math.min(
      screenWidth / world.width,
      Math.sqrt(MOST_PIXELS / (world.width * world.height)),
    );
    const [width, height] = [Math.round(scale * world.width), Math.ceil(scale * world.height)];
    this.scale = width / world.width;
    this.screenWidth = screenWidth;
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);

    this.pixelOf = new Uint32Array(x.length);
    const counts = new Uint8ClampedArray(width * height);
    for (let i = 0; i < x.length; i++) {
      this.pixelOf[i] = Math.floor(y[i] * this.scale) * width + Math.floor(x[i] * this.scale);
      counts[this.pixelOf[i]]++;
    }
    const usualCount = x.length / counts.length;
    const dim = shades(mix(palette.stage, palette.miss, 0.8), 0.5, usualCount);
    const lit = shades(palette.hit, 1, 0.6 * usualCount);
    this.unselected = new Uint32Array(counts).map((count) => dim[count]);
    this.selected = new Uint32Array(counts).map((count) => lit[count]);
  }

  // Lights the pixel of every point that is inside.
  paint(inside) {
    const { pixels, pixelOf, selected } = this;
    pixels.set(this.unselected);
    for (let i = 0; i < inside.length; i++) {
      if (inside[i]) pixels[pixelOf[i]] = selected[pixelOf[i]];
    }
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
  }

  draw(context) {
    const { canvas, scale } = this;
    context.drawImage(canvas, 0, 0, canvas.width / scale, canvas.height / scale);
  }
}
