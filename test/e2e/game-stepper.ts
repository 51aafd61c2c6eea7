/**
 * Runs in the page, before a game made with `examples/kit`. The test then decides when a frame happens and how long it
 * lasts. Nothing is rendered unless it asks, because software WebGL takes far longer than the rest of a frame.
 */
export function takeOverLoop({ late, pointerLock }: { late: boolean; pointerLock: boolean }) {
  const page = window as any;
  const nextRealFrame = window.requestAnimationFrame.bind(window);
  const waiting = new Map<number, FrameRequestCallback>();
  let requests = 0;
  let time = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (request) => void waiting.delete(request);
  if (late) Object.defineProperty(window, 'crossOriginIsolated', { value: false });
  if (!pointerLock) Element.prototype.requestPointerLock = () => Promise.reject(new Error('refused'));

  async function playFrame(dt: number) {
    const { loop, cameras } = page.game;
    const { draw } = loop;
    time += dt * 1000;
    if (!late) loop.draw = () => {};
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(time);
    if (late) return;
    loop.draw = draw;
    await cameras.settled();
    loop.draw();
  }

  function updateMatrices(scene: any, camera: any) {
    scene.updateMatrixWorld();
    if (camera.parent === null) camera.updateMatrixWorld();
  }

  page.stepper = {
    async step(frames: number, dt: number, probe?: () => unknown, passes?: () => unknown) {
      // The browser holds moves back until its next frame.
      await new Promise(nextRealFrame);
      const { renderer } = page.game.stage;
      const { render } = renderer;
      const seen: unknown[] = [];
      renderer.render = updateMatrices;
      try {
        for (let frame = 0; frame < frames; frame++) {
          await playFrame(dt);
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
      loop.draw();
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
