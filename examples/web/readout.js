// The words and figures beside the canvas.

const element = (id) => document.getElementById(id);
const rounded = (value, digits) =>
  value.toLocaleString("en", {
    minimumSignificantDigits: digits,
    maximumSignificantDigits: digits,
  });

export function showWords(scene) {
  for (const id of ["invitation", "explanation", "unit", "method"]) {
    element(id).textContent = scene[id];
  }
  element("canvas").setAttribute("aria-label", scene.explanation);
}

export function showWallCounts(levels) {
  for (const [name, level] of Object.entries(levels)) {
    element(`${name}-walls`).textContent = `${level.count.toLocaleString("en")} walls`;
  }
}

export function showFigures(figures) {
  figures.forEach(({ label, value, alarming = false }, i) => {
    const [number, caption] = element("figures").children[i].children;
    number.textContent = value.toLocaleString("en");
    number.classList.toggle("alarming", alarming);
    caption.textContent = label;
  });
}

export function showRates(bulkhit, plain) {
  for (const [id, rate] of Object.entries({ bulkhit, plain })) {
    element(`${id}-rate`).textContent = `${rounded(rate / 1e6, 3)} million`;
    element(`${id}-bar`).style.width = `${(100 * rate) / Math.max(bulkhit, plain)}%`;
  }
  const [quicker, ratio] =
    bulkhit >= plain ? ["bulkhit", bulkhit / plain] : ["The plain loop", plain / bulkhit];
  element("verdict").textContent =
    ratio < 1.1
      ? "They are about as fast here."
      : `${quicker} is ${rounded(ratio, 2)} times as fast here.`;
}
