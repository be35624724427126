// Runs the page: one scene at a time, with a race between bulkhit and a plain loop now and then.
//
// A scene is made from bulkhit, the world's size and a level. It has the words that readout.js
// shows, `hasWalls` if it uses the level, and these methods:
//   step(seconds), draw(context)    advance it and draw it
//   runBulkhit(), runPlain()        answer the frame's queries again, and return their number
//   figures()                       return two counts, just after both of those have run
// It may also have these, to follow the pointer:
//   point(at), leave()              the pointer is over the canvas, or has left it
//   press(at), drag(at), release()  it goes down, moves while down, and comes up

import { loadBulkhit } from "./bulkhit.js";
import { Level } from "./level.js";
import { Meter } from "./meter.js";
import { showFigures, showRates, showWallCounts, showWords } from "./readout.js";
import { Circles } from "./scenes/circles.js";
import { Edge } from "./scenes/edge.js";
import { Lasso } from "./scenes/lasso.js";
import { Rays } from "./scenes/rays.js";
import { Stage } from "./stage.js";
import { watchTabs } from "./tabs.js";

const SCENES = { lasso: Lasso, circles: Circles, rays: Rays, edge: Edge };
const RACE_EVERY_MS = 400;
const LONGEST_STEP_MS = 50; // After a longer wait, as in a hidden tab, the scene does not catch up.

class Playground {
  scenes = new Map(); // Each is made once for a level, since the module's memory is never freed.
  lastFrame = Infinity; // So no time passes in the first frame.

  constructor(bulkhit) {
    this.bulkhit = bulkhit;
    this.stage = new Stage(document.getElementById("canvas"));
    this.levels = {
      few: new Level(bulkhit, this.stage.world, { gravel: false }),
      many: new Level(bulkhit, this.stage.world, { gravel: true }),
    };
    this.wallSwitch = document.getElementById("walls");
    this.wallSwitch.addEventListener("change", () => this.open(this.sceneName));
    showWallCounts(this.levels);
    this.pause = document.getElementById("pause");
    this.pause.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
    watchTabs((name) => this.open(name));
    this.stage.watchPointer(() => this.scene);
    this.requestFrame();
  }

  open(name) {
    const Scene = SCENES[name];
    const levelName = this.wallSwitch.querySelector(":checked").value;
    const key = Scene.hasWalls ? `${name} among ${levelName}` : name;
    if (!this.scenes.has(key)) {
      this.scenes.set(key, new Scene(this.bulkhit, this.stage.world, this.levels[levelName]));
    }
    this.sceneName = name;
    this.scene = this.scenes.get(key);
    this.wallSwitch.hidden = !Scene.hasWalls;
    this.meters = { bulkhit: new Meter(), plain: new Meter() };
    this.nextRace = 0;
    this.stage.stale = true;
    showWords(this.scene);
  }

  requestFrame() {
    requestAnimationFrame((now) => {
      try {
        this.runFrame(now);
        this.requestFrame();
      } catch (error) {
        showFailure(error);
      }
    });
  }

  runFrame(now) {
    const elapsed = Math.min(Math.max(now - this.lastFrame, 0), LONGEST_STEP_MS);
    this.lastFrame = now;
    const paused = this.pause.checked;
    const changing = !paused || this.stage.stale;
    if (changing) this.scene.step(paused ? 0 : elapsed / 1000);
    if (now >= this.nextRace) {
      this.race();
      this.nextRace = now + RACE_EVERY_MS;
    }
    if (changing) this.stage.draw(this.scene);
  }

  // Both sides get this frame's queries, and nothing is drawn while either is timed.
  race() {
    const { scene, meters } = this;
    meters.bulkhit.measure(() => scene.runBulkhit());
    meters.plain.measure(() => scene.runPlain());
    showRates(meters.bulkhit.rate, meters.plain.rate);
    showFigures(scene.figures());
  }
}

function showFailure(error) {
  document.getElementById("notice").textContent = error.message;
  document.body.dataset.state = "failed";
  console.error(error);
}

async function start() {
  const playground = new Playground(await loadBulkhit());
  document.body.dataset.state = "running";
  return playground;
}

// The tests reach the page through this promise.
export const started = start().catch(showFailure);
