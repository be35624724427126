// The canvas, on which scenes draw and are pointed at in the units of their world.

import { palette } from "./palette.js";

export class Stage {
  stale = true; // Whether the picture needs drawing even if time stands still.

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    addEventListener("resize", () => (this.stale = true));

    // The world is the rectangle in which scenes play. Its size suits the screen on which the page
    // opens, and after that it is only scaled.
    this.world = innerWidth < 600 ? { width: 720, height: 800 } : { width: 1200, height: 900 };
    document.documentElement.style.setProperty("--aspect", this.world.width / this.world.height);
  }

  // Passes the mouse, a pen or the first finger to the scene of the moment.
  watchPointer(currentScene) {
    const { canvas, world } = this;
    let pressed = null; // The scene in which a drag began.
    const on = (type, handle) =>
      canvas.addEventListener(type, (event) => {
        if (!event.isPrimary) return;
        this.stale = true;
        const box = canvas.getBoundingClientRect();
        const x = (world.width * (event.clientX - box.left)) / box.width;
        const y = (world.height * (event.clientY - box.top)) / box.height;
        const clamp = (value, most) => Math.min(Math.max(value, 0), most);
        handle(currentScene(), { x: clamp(x, world.width), y: clamp(y, world.height) }, event);
      });

    on("pointerdown", (scene, at, event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      pressed = scene;
      scene.point?.(at);
      scene.press?.(at);
    });
    on("pointermove", (scene, at) => {
      scene.point?.(at);
      if (pressed === scene) scene.drag?.(at);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        pressed?.release?.();
        pressed = null;
      });
    }
    on("pointerleave", (scene) => scene.leave?.());
  }

  draw(scene) {
    const { canvas, context, world } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.ceil((width * world.height) / world.width);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }

    context.resetTransform();
    context.fillStyle = palette.stage;
    context.fillRect(0, 0, width, height);
    context.scale(width / world.width, width / world.width);
    scene.draw(context);
    this.stale = false;
  }
}
