import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { createCameraCrew } from './camera-crew.js';
import { createHero } from './hero.js';
import { createHud, showFailure } from './hud.js';
import { createInput } from './input.js';
import { createLevel } from './level.js';
import { createQuest } from './quest.js';
import { createRandom } from './random.js';
import { addSky } from './sky.js';

/** Degrees of turn a pixel, for each degree of field of view: zooming in slows the mouse. */
const SENSITIVITY = 0.0025;
/** Seconds. A longer frame slows the game down, so that the hero cannot step through a solid. */
const LONGEST_STEP = 0.1;

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const scene = new Scene();
  const camera = new PerspectiveCamera();

  const random = createRandom(20_240_611);
  const level = createLevel(random);
  const hero = createHero(level.solids);
  const transport = new URLSearchParams(location.search).get('transport') ?? 'auto';
  const crew = await createCameraCrew(camera, hero.object, transport);
  const quest = createQuest(level, hero, crew, random);
  const updateHud = createHud(crew, quest);
  const input = createInput(canvas, (x, y) => {
    crew.cameras.look(-x * SENSITIVITY * camera.fov, -y * SENSITIVITY * camera.fov);
  });
  addSky(scene, random);
  scene.add(level.object, hero.object, quest.object);

  function resize(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    crew.cameras.setViewport(innerWidth, innerHeight);
  }
  window.addEventListener('resize', resize);
  resize();

  const sight = new Vector3();
  let aimToggled = false;
  let lastTime: number | undefined;

  renderer.setAnimationLoop((time) => {
    const dt = Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP);
    lastTime = time;

    if (input.pressed('toggleAim')) aimToggled = !aimToggled;
    if (input.pressed('cutscene')) {
      if (crew.inCutscene) crew.endCutscene();
      else crew.play({ subject: hero.object, radius: 13, height: 7.5 });
    }
    hero.update(dt, input, crew.heading, crew.aiming ? Math.asin(camera.getWorldDirection(sight).y) : undefined);
    crew.submit(dt, aimToggled || input.held('aim'), hero.sprinting);

    if (crew.aiming && input.pressed('shoot')) quest.shoot(camera);
    quest.update(dt);
    updateHud(dt);
    input.endFrame();

    crew.apply();
    renderer.render(scene, camera);
  });

  // For the browser's console, and for the tests.
  Object.assign(window, { playground: { cameras: crew.cameras, camera, hero: hero.object, quest } });
}

start(document.querySelector('canvas')!).catch(showFailure);
