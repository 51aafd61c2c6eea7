/**
 * Runs in the page, before a game made with `examples/kit`. The test then decides when a frame happens and how long it
 * lasts. Nothing is rendered unless it asks, because software WebGL takes far longer than the rest of a frame.
 */
export function takeOverLoop({ pointerLock = true } = {}) {
  const page = window as any;
  const nextRealFrame = window.requestAnimationFrame.bind(window);
  const waiting = new Map<number, FrameRequestCallback>();
  let requests = 0;
  let time = 0;
  let started = false;
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (request) => void waiting.delete(request);
  if (!pointerLock) Element.prototype.requestPointerLock = () => Promise.reject(new Error('refused'));

  /** What the game's last `read` gave, of any view. */
  let pose: any;

  /** Lengthens the default wait of every view's `read`, so that a busy machine misses no frame and plays the same game. */
  function lengthenWait(cameras: any) {
    let view = cameras;
    while (!Object.hasOwn(view, 'read')) view = Object.getPrototypeOf(view);
    const { read } = view;
    view.read = function (maxWaitMs = 20_000) {
      return (pose = read.call(this, maxWaitMs));
    };
  }

  function playFrame(dt: number) {
    time += dt * 1000;
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(time);
  }

  /** The objects whose world matrix is not where they now stand, and which would so be drawn a frame behind. */
  function countStale(scene: any) {
    const drawn: [any, any][] = [];
    scene.traverseVisible((object: any) => drawn.push([object, object.matrixWorld.clone()]));
    scene.updateMatrixWorld();
    return drawn.filter(([object, matrix]) => !object.matrixWorld.equals(matrix)).length;
  }

  /** Stands in for the renderer: it updates the same matrices, and adds the picture to `stepper.film` if there is one. */
  function skipRendering(scene: any, camera: any) {
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    if (camera.parent === null) camera.updateMatrixWorld();
    page.stepper.film?.push({
      matrices: [...camera.matrixWorld.elements, ...camera.projectionMatrix.elements],
      cut: pose.cut,
      framesBehind: page.game.cameras.stats.frames - pose.frame,
      stale: countStale(scene),
    });
  }

  page.stepper = {
    async step(frames: number, dt: number, probe?: () => unknown, passes?: () => unknown) {
      // The browser holds moves back until its next frame.
      await new Promise(nextRealFrame);
      const { renderer } = page.game.stage;
      const { render } = renderer;
      const seen: unknown[] = [];
      renderer.render = skipRendering;
      if (!started) lengthenWait(page.game.cameras);
      started = true;
      try {
        for (let frame = 0; frame < frames; frame++) {
          playFrame(dt);
          // Copied, since poses and vectors are reused.
          seen.push(structuredClone(probe?.()));
          const passed = passes?.();
          await page.game.cameras.settled();
          if (passed) return seen;
        }
      } finally {
        renderer.render = render;
      }
      if (passes) throw new Error(`In ${frames} frames, never: ${passes}. Last seen: ${JSON.stringify(seen.at(-1))}`);
      return seen;
    },

    draw(points: [number, number][]) {
      const { loop, stage } = page.game;
      loop.draw(0);
      const gl: WebGL2RenderingContext = stage.renderer.getContext();
      const scale = gl.drawingBufferHeight / innerHeight;
      return points.map(([x, y]) => {
        const pixel = new Uint8Array(4);
        const row = gl.drawingBufferHeight - 1 - Math.floor(y * scale);
        gl.readPixels(Math.floor(x * scale), row, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [pixel[0], pixel[1], pixel[2]];
      });
    },

    expect(type: string) {
      this.expected = new Promise<void>((resolve) => {
        window.addEventListener(type, () => resolve(), { capture: true, once: true });
      });
    },
  };
}
