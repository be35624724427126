// The walls that the circles and the rays share, in the form that each side of the race needs.

import { Layout } from "./layout.js";
import { palette } from "./palette.js";
import { boundingBoxes } from "./plain/boxes.js";

export class Level {
  constructor(bulkhit, world, { gravel }) {
    this.layout = new Layout(world, { gravel });
    const { walls } = this.layout;

    // Wall i has the vertices from starts[i] up to starts[i + 1].
    const vertices = walls.flat();
    this.count = walls.length;
    this.starts = bulkhit.array(Int32Array, walls.length + 1);
    this.x = bulkhit.array(Float32Array, vertices.length);
    this.y = bulkhit.array(Float32Array, vertices.length);
    this.starts[0] = 0;
    walls.forEach((wall, i) => (this.starts[i + 1] = this.starts[i] + wall.length));
    this.x.set(vertices.map(([x]) => x));
    this.y.set(vertices.map(([, y]) => y));

    // Each side prepares once, and neither is timed for it.
    this.index = bulkhit.indexWalls(this.count, this.starts, this.x, this.y);
    this.boxes = boundingBoxes(this);
  }

  // Thousands of walls are slow to draw, so their picture is kept until the canvas changes size.
  draw(context) {
    const { width, height } = context.canvas;
    if (this.picture?.width !== width) {
      this.picture = this.paint(width, height, context.getTransform());
    }
    context.save();
    context.resetTransform();
    context.drawImage(this.picture, 0, 0);
    context.restore();
  }

  paint(width, height, transform) {
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    const context = picture.getContext("2d");
    context.setTransform(transform);
    context.fillStyle = palette.wall;
    context.strokeStyle = palette.outline;
    for (const wall of this.layout.walls) {
      context.beginPath();
      for (const [x, y] of wall) context.lineTo(x, y);
      context.closePath();
      context.fill();
      context.stroke();
    }
    return picture;
  }
}
