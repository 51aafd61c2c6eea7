// The renderer, the keys and the loop that a game runs on.
import { type Camera, Scene, WebGLRenderer } from 'three';
import { createKeys, type Keys } from './keys.js';

/** Seconds. A longer frame slows the game down, so that nothing steps through a solid. */
const LONGEST_STEP = 0.1;

/** A part of the canvas, in fractions of it from the top left. */
export type Region = readonly [left: number, top: number, width: number, height: number];

const WHOLE: Region = [0, 0, 1, 1];

export interface Loop {
  /**
   * Moves the game on, submits the frame, and does the rest of its work while the cameras are evaluated. `dt` is
   * `realDt` times the stage's `timeScale`; both are seconds, and 0 in the first frame.
   */
  update(dt: number, realDt: number): void;
  /** Reads the pose and draws the game as it stands. It moves nothing on, except fades that depend on the pose. */
  draw(realDt: number): void;
}

export interface Stage {
  readonly canvas: HTMLCanvasElement;
  readonly renderer: WebGLRenderer;
  /** Drawing does not update its matrices. Each game does that between `submit` and `read`. */
  readonly scene: Scene;
  readonly keys: Keys;
  /** 0 pauses the game. */
  timeScale: number;
  /** Calls `listener` now and after each resize, with CSS pixels. */
  onResize(listener: (width: number, height: number) => void): void;
  render(camera: Camera, region?: Region): void;
  /** Starts the loop. `exposed` becomes `window.game`, for the browser's console and for tests. */
  run(loop: Loop, exposed: object): void;
}

/** A renderer on the page's canvas, which fills the window. */
export function createStage({ antialias = true, pixelRatio = Math.min(devicePixelRatio, 2) } = {}): Stage {
  const canvas = document.querySelector('canvas')!;
  const renderer = new WebGLRenderer({ canvas, antialias });
  renderer.shadowMap.enabled = true;
  renderer.setPixelRatio(pixelRatio);

  const stage: Stage = {
    canvas,
    renderer,
    scene: Object.assign(new Scene(), { matrixWorldAutoUpdate: false }),
    keys: createKeys(canvas),
    timeScale: 1,

    onResize(listener) {
      window.addEventListener('resize', () => listener(innerWidth, innerHeight));
      listener(innerWidth, innerHeight);
    },

    render(camera, region = WHOLE) {
      const [left, top, width, height] = region;
      const [x, y] = [left * innerWidth, (1 - top - height) * innerHeight];
      renderer.setViewport(x, y, width * innerWidth, height * innerHeight);
      renderer.setScissor(x, y, width * innerWidth, height * innerHeight);
      renderer.setScissorTest(region !== WHOLE);
      renderer.render(stage.scene, camera);
    },

    run(loop, exposed) {
      let lastTime: number | undefined;
      renderer.setAnimationLoop((time) => {
        const realDt = Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP);
        lastTime = time;
        loop.update(realDt * stage.timeScale, realDt);
        stage.keys.endFrame();
        loop.draw(realDt);
      });
      Object.assign(window, { game: Object.assign(exposed, { stage, loop }) });
    },
  };
  stage.onResize((width, height) => renderer.setSize(width, height, false));
  return stage;
}
