// Circles that slide along walls, in plain JavaScript: each wall's bounding box, and then a sweep
// against its edges and corners.

// Where the last sweep met a wall. One object serves them all, so that nothing is allocated.
// Its fields start as fractions, so that the JIT compiler stores them as doubles from the first.
const impact = { fraction: 0.5, normalX: 0.5, normalY: 0.5 };

function record(fraction, normalX, normalY) {
  impact.fraction = fraction;
  impact.normalX = normalX;
  impact.normalY = normalY;
}

// Sweeps a circle by (dx, dy) against the edge that starts at a corner and runs along (ex, ey).
// The circle starts at (px, py) from that corner.
function sweepEdge(px, py, dx, dy, radius, ex, ey) {
  // First try the flat of the edge, with the normal that faces the circle.
  const length = Math.sqrt(ex * ex + ey * ey);
  const scale = (px * ey - py * ex > 0 ? 1 : -1) / length;
  const normalX = ey * scale, normalY = -ex * scale;
  const closing = -(dx * normalX + dy * normalY), clearance = px * normalX + py * normalY - radius;
  if (clearance >= 0) {
    if (clearance >= closing * impact.fraction) return;
    const t = clearance / closing;
    const along = (px + t * dx) * ex + (py + t * dy) * ey;
    if (along >= 0 && along <= length * length) return record(t, normalX, normalY);
  }

  // Then try the corner. The next edge tries the one at the other end.
  const approach = -(px * dx + py * dy), speed2 = dx * dx + dy * dy;
  const discriminant = approach * approach - speed2 * (px * px + py * py - radius * radius);
  if (approach <= 0 || discriminant < 0) return;
  const t = Math.max(0, (approach - Math.sqrt(discriminant)) / speed2);
  if (t < impact.fraction) record(t, (px + t * dx) / radius, (py + t * dy) / radius);
}

// Leaves the first wall in a circle's way in `impact`, whose fraction is 1 if there is none.
function sweep(level, x, y, dx, dy, radius) {
  const { count, boxes, starts, x: vertexX, y: vertexY } = level;
  const left = Math.min(x, x + dx) - radius, right = Math.max(x, x + dx) + radius;
  const top = Math.min(y, y + dy) - radius, bottom = Math.max(y, y + dy) + radius;
  impact.fraction = 1;
  for (let w = 0; w < count; w++) {
    if (boxes[4 * w] > right || boxes[4 * w + 2] < left) continue;
    if (boxes[4 * w + 1] > bottom || boxes[4 * w + 3] < top) continue;
    for (let end = starts[w + 1], a = end - 1, b = starts[w]; b < end; a = b++) {
      const ax = vertexX[a], ay = vertexY[a], bx = vertexX[b], by = vertexY[b];
      if ((ax < left && bx < left) || (ax > right && bx > right)) continue;
      if ((ay < top && by < top) || (ay > bottom && by > bottom)) continue;
      sweepEdge(x - ax, y - ay, dx, dy, radius, bx - ax, by - ay);
    }
  }
}

export function slideCircles(level, count, x, y, goalX, goalY, rules, newX, newY) {
  const { radius, turns, gap } = rules;
  for (let i = 0; i < count; i++) {
    let px = x[i], py = y[i], dx = goalX[i] - px, dy = goalY[i] - py;
    for (let turn = 0; turn <= turns; turn++) {
      sweep(level, px, py, dx, dy, radius);
      const { fraction, normalX, normalY } = impact;
      px += fraction * dx;
      py += fraction * dy;
      if (fraction === 1) break;

      // Step back from the wall, and head for the point along it that is nearest to the goal.
      px += gap * normalX;
      py += gap * normalY;
      const into = Math.min(0, (goalX[i] - px) * normalX + (goalY[i] - py) * normalY);
      dx = goalX[i] - px - into * normalX;
      dy = goalY[i] - py - into * normalY;
    }
    newX[i] = px;
    newY[i] = py;
  }
}
