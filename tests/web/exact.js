// Exact geometry in BigInt, which shares no code with the page or the library.

// Every double that the page uses is a whole number of these steps. BigInt() throws if one is not.
const STEPS_PER_UNIT = 2 ** 80;
export const exact = (value) => BigInt(value * STEPS_PER_UNIT);

// A point keeps its doubles, which compare exactly, beside the integers for its arithmetic.
export const point = (x, y) => ({ x, y, X: exact(x), Y: exact(y) });

// The cross and dot products of the vectors from o to a and from o to b.
const cross = (o, a, b) => (a.X - o.X) * (b.Y - o.Y) - (a.Y - o.Y) * (b.X - o.X);
const dot = (o, a, b) => (a.X - o.X) * (b.X - o.X) + (a.Y - o.Y) * (b.Y - o.Y);

export function polygon(xs, ys) {
  const vertices = Array.from(xs, (x, k) => point(x, ys[k]));
  const edges = vertices.map((a, k) => {
    const b = vertices[(k + 1) % vertices.length];
    return { a, b, ...boxOf([a, b]) };
  });
  const box = boxOf(vertices);
  return { edges, disc: discRound(box), ...box };
}

const discRound = ({ left, right, top, bottom }) => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
  radius: Math.hypot(right - left, bottom - top) / 2,
});

function boxOf(points) {
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const { min, max } = Math;
  return { left: min(...xs), right: max(...xs), top: min(...ys), bottom: max(...ys) };
}

export const isNear = (box, x, y, reach) =>
  x >= box.left - reach && x <= box.right + reach && y >= box.top - reach && y <= box.bottom + reach;

// Tells whether a point is on the outline, or the outline winds round it.
export function holds(shape, x, y) {
  if (!isNear(shape, x, y, 0)) return false;
  let winding = 0;
  for (const edge of shape.edges) {
    if (y < edge.top || y > edge.bottom || x > edge.right) continue;
    const direction = edge.b.y > edge.a.y ? 1 : -1;
    if (x >= edge.left) {
      const side = cross(edge.a, edge.b, point(x, y));
      if (side === 0n) return true;
      if (side > 0n !== direction > 0) continue;
    }
    if (y < edge.bottom) winding += direction;
  }
  return winding !== 0;
}

// Tells whether a circle overlaps or touches a shape.
export function touches(shape, x, y, radius) {
  const reach = radius + 1; // This is far more than rounding could hide.
  if (!isNear(shape, x, y, reach)) return false;
  const touchesEdge = ({ a, b }) => {
    const centre = point(x, y), radius2 = exact(radius) ** 2n;
    if (dot(a, b, centre) <= 0n) return dot(a, centre, centre) <= radius2;
    if (dot(b, a, centre) <= 0n) return dot(b, centre, centre) <= radius2;
    return cross(a, b, centre) ** 2n <= radius2 * dot(a, b, b);
  };
  return holds(shape, x, y) || shape.edges.some((e) => isNear(e, x, y, reach) && touchesEdge(e));
}

// Returns the first shape that a ray from outside them all hits, with the fraction as a ratio.
export function firstHit(shapes, from, to) {
  let first = { shape: -1, over: 2n, under: 1n };
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const offset = (p) => ((to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x)) / length;
  shapes.forEach(({ edges, disc }, shape) => {
    // A shape or an edge that is a whole unit off to one side needs no exact test.
    if (Math.abs(offset(disc)) > disc.radius + 1) return;
    for (const { a, b } of edges) {
      if (Math.min(offset(a), offset(b)) > 1 || Math.max(offset(a), offset(b)) < -1) continue;
      const sideA = cross(from, to, a), sideB = cross(from, to, b);
      // A ray along an edge meets the edge before or after it first, at their shared vertex.
      if (sideA * sideB > 0n || sideA === sideB) continue;
      const sign = sideB > sideA ? 1n : -1n;
      const over = sign * cross(from, a, b), under = sign * (sideB - sideA);
      if (over >= 0n && over <= under && over * first.under < first.over * under) {
        first = { shape, over, under };
      }
    }
  });
  return first;
}
