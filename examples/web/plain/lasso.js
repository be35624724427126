// Points in a polygon, in plain JavaScript: a bounding box, and then the winding number.

import { boundingBoxes } from "./boxes.js";

export function selectPoints(vertexCount, vertexX, vertexY, count, x, y, inside) {
  const box = boundingBoxes({ starts: [0, vertexCount], x: vertexX, y: vertexY });
  const left = box[0], top = box[1], right = box[2], bottom = box[3];
  for (let i = 0; i < count; i++) {
    const px = x[i], py = y[i];
    let winding = 0;
    if (px >= left && px <= right && py >= top && py <= bottom) {
      let ay = vertexY[vertexCount - 1];
      for (let a = vertexCount - 1, b = 0; b < vertexCount; a = b++) {
        const by = vertexY[b];
        // An edge counts if it crosses the horizontal line through the point, to its right.
        if ((ay <= py) !== (by <= py)) {
          const side = (vertexX[a] - px) * (by - py) - (ay - py) * (vertexX[b] - px);
          if ((side > 0) === (by > ay)) winding += by > ay ? 1 : -1;
        }
        ay = by;
      }
    }
    inside[i] = winding !== 0 ? 1 : 0;
  }
}
