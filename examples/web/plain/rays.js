// Rays against walls, in plain JavaScript: each wall's bounding box, and then its edges.

export function castRays(level, x, y, count, endX, endY, wall, fraction) {
  const { count: wallCount, boxes, starts, x: vertexX, y: vertexY } = level;
  for (let i = 0; i < count; i++) {
    const dx = endX[i] - x, dy = endY[i] - y;
    const perX = 1 / dx, perY = 1 / dy;
    // The ray enters every box by the same two sides, and leaves by the others.
    const nearX = dx < 0 ? 2 : 0, nearY = dy < 0 ? 3 : 1, farX = 2 - nearX, farY = 4 - nearY;
    let first = -1, least = 1;

    for (let w = 0; w < wallCount; w++) {
      // Skip a box that is behind the ray, beyond its best hit so far, or off to one side.
      const enterX = (boxes[4 * w + nearX] - x) * perX, leaveX = (boxes[4 * w + farX] - x) * perX;
      if (leaveX < 0 || enterX > least) continue;
      const enterY = (boxes[4 * w + nearY] - y) * perY, leaveY = (boxes[4 * w + farY] - y) * perY;
      if (leaveY < 0 || enterY > least || enterX > leaveY || enterY > leaveX) continue;

      for (let end = starts[w + 1], a = end - 1, b = starts[w]; b < end; a = b++) {
        const ax = vertexX[a] - x, ay = vertexY[a] - y, bx = vertexX[b] - x, by = vertexY[b] - y;
        // The ray's line crosses the edge unless both ends are on one side of it.
        const sideA = dx * ay - dy * ax, sideB = dx * by - dy * bx;
        if (sideA * sideB > 0) continue;
        const t = (ax * by - ay * bx) / (sideB - sideA);
        if (t >= 0 && t < least) {
          least = t;
          first = w;
        }
      }
    }
    wall[i] = first;
    fraction[i] = first < 0 ? NaN : least;
  }
}
