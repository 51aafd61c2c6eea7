import type { Page } from 'playwright';

/** What a player sees at one moment. Screen positions run from -1 to 1, and angles are degrees. */
function observe() {
  const { camera, hero, quest, lodge } = (window as any).playground;
  const text = (id: string) => document.getElementById(id)!.textContent;
  const onScreen = (point: any) => {
    const { x, y, z } = point.project(camera);
    return { x, y, visible: Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1 };
  };
  const angles = (direction: any) => ({
    yaw: (Math.atan2(-direction.x, -direction.z) * 180) / Math.PI,
    pitch: (Math.asin(direction.y) * 180) / Math.PI,
  });
  const balloon = quest.balloons.object.children[0].position;
  return {
    ...angles(camera.getWorldDirection(hero.position.clone())),
    fov: camera.fov as number,
    eyeHeight: camera.position.y as number,
    eye: { ...camera.position } as { x: number; y: number; z: number },
    doorX: lodge.door.position.x as number,
    curtainOpacity: lodge.curtain.material.opacity as number,
    distance: camera.position.distanceTo(hero.position) as number,
    feet: { ...hero.position } as { x: number; y: number; z: number },
    hero: onScreen(hero.position.clone().setY(hero.position.y + 1.2)),
    balloon: angles(balloon.clone().sub(camera.position).normalize()),
    tree: text('tree'),
    transport: text('transport'),
    gems: text('gems'),
    balloons: text('balloons'),
    crosshair: !document.getElementById('crosshair')!.hidden,
    locked: document.pointerLockElement !== null,
  };
}

export type View = ReturnType<typeof observe>;

/**
 * Runs in the page. The test decides when a frame happens and how long it lasts, so a slow machine plays the same
 * game. Draw calls are dropped, because software WebGL takes far longer than the rest of a frame.
 */
function takeOverFrames(frameMs: number) {
  const waiting: FrameRequestCallback[] = [];
  let time = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  for (const name of ['clear', 'drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
    (WebGL2RenderingContext.prototype as any)[name] = () => {};
  }
  (window as any).nextFrame = async (ms = frameMs) => {
    time += ms;
    for (const callback of waiting.splice(0)) callback(time);
    // The same round trip as the page makes for its tree, which so keeps up with the frames.
    await (window as any).playground.cameras.inspect();
  };
}

const FRAME_MS = 50;
/** Frames: ten seconds of play. */
const PATIENCE = 200;

/** The colour drawn at the hero's chest in the next frame, and the colour of the top of the picture. */
export function drawnColours(page: Page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const { camera, hero } = (window as any).playground;
    const gl = document.querySelector('canvas')!.getContext('webgl2')!;
    const colourAt = ({ x, y }: { x: number; y: number }) => {
      const pixel = new Uint8Array(4);
      const [left, bottom] = [((x + 1) * gl.drawingBufferWidth) / 2, ((y + 1) * gl.drawingBufferHeight) / 2];
      gl.readPixels(left, bottom, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return { red: pixel[0], green: pixel[1], blue: pixel[2] };
    };
    const chest = hero.position.clone().setY(0.92);
    return { hero: colourAt(chest.project(camera)), top: colourAt({ x: 0.5, y: 0.95 }) };
  });
}

export async function openPlayground(page: Page, url: string) {
  await page.goto(url);
  await page.waitForFunction(`window.playground || !document.getElementById('failure').hidden`, null, { polling: 50 });
  const failure = await page.locator('#failure').textContent();
  if (failure) throw new Error(`The playground shows: ${failure}`);
}

/** Opens the playground, to be played frame by frame. */
export async function stepPlayground(page: Page, url: string) {
  await page.addInitScript(takeOverFrames, FRAME_MS);
  await openPlayground(page, url);
  // A long wait, so that a busy machine misses no frame.
  await page.evaluate('{ const { cameras } = playground; cameras.read = cameras.read.bind(cameras, 20_000); }');
  const seen: View[] = [];

  /** Plays on to the first frame that passes. */
  async function until(passes: (view: View) => boolean): Promise<View> {
    for (let frame = 0; frame < PATIENCE; frame++) {
      const view: View = await page.evaluate(`nextFrame().then(${observe})`);
      seen.push(view);
      if (passes(view)) return view;
    }
    throw new Error(`Never saw ${passes}. The last frame was ${JSON.stringify(seen.at(-1))}`);
  }

  /** The frame after that one, since a loop that draws first shows a pose one frame older than the tree beside it. */
  async function after(passes: (view: View) => boolean): Promise<View> {
    await until(passes);
    return until(() => true);
  }

  return { seen, until, after };
}
